'use server';

import { formFields, type FormFields } from '@/app/_server/form-fields';
import type { AgentAnswer } from '@/components/agent/suggestion-form';
import { bridge } from '@/lib/bridge';
import { newId } from '@/lib/kernel/ids';
import { echo } from '@/lib/kernel/parse';
import { describeProblem, ok, refuse, type Result } from '@/lib/kernel/problem';
import { maskSecrets } from '@/lib/kernel/secrets';

const FIELDS = [
  'idempotencyKey',
  'ticketKey',
  'ticketVersion',
  'category',
  'recommendation',
  'confidenceNote',
  'evidence',
];

type Input = Parameters<ReturnType<typeof bridge>['verbs']['postSuggestion']>[1];

function readInput(data: FormData, form: FormFields): Result<Input> {
  const unknown = [...data.keys()].find(
    (name) => name !== 'token' && !FIELDS.includes(name) && !name.startsWith('$ACTION'),
  );
  if (unknown !== undefined) return refuse('invalid_input', 'input.unknownField', { field: echo(unknown) });
  if (!form.text('ticketKey')) return refuse('invalid_input', 'input.missing', { field: 'ticketKey' });
  let evidence: unknown;
  try {
    const text = form.text('evidence');
    evidence = text && JSON.parse(text);
  } catch {
    return refuse('invalid_input', 'input.notJsonText', { field: 'evidence' });
  }
  const input = {
    idempotencyKey: form.text('idempotencyKey'),
    key: form.text('ticketKey'),
    ticketVersion: form.number('ticketVersion'),
    category: form.text('category'),
    recommendation: form.text('recommendation'),
    confidenceNote: form.text('confidenceNote'),
    evidence,
  };
  // The verb checks the values.
  return ok(input as Input);
}

/** An agent's way in. The token in the form is all that counts; a browser's sign-in is never looked at. */
export async function postSuggestion(_previous: AgentAnswer, data: FormData): Promise<AgentAnswer> {
  const { core, verbs } = bridge();
  const form = formFields(data);
  const token = form.text('token')?.trim();
  const caller = await verbs.authenticateToken(core, token);
  const input = readInput(data, form);
  const result = !caller.ok
    ? caller
    : input.ok
      ? await verbs.postSuggestion(caller.value, input.value)
      : await verbs.postSuggestion.refuse(caller.value, input);
  const answer = result.ok
    ? result.value.submission
    : describeProblem(result.problem, caller.ok ? caller.value.traceId : newId('tr'));
  const sent = FIELDS.map((name) => [name, maskSecrets(form.text(name) ?? '').text]);
  return { json: JSON.stringify(answer, null, 2), sent: Object.fromEntries(sent) };
}
