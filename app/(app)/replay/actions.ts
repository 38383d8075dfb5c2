'use server';

import { refusedForm } from '@/app/_server/form-action';
import { formFields } from '@/app/_server/form-fields';
import { signedIn } from '@/app/_server/signed-in';
import { translateProblem } from '@/app/_server/translate-problem';
import type { ShownReplay } from '@/components/replay/replay-bench';
import type { FormState } from '@/components/ui/form-state';
import { bridge } from '@/lib/bridge';
import { describeProblem, refuse } from '@/lib/kernel/problem';
import type { Json } from '@/lib/kernel/tool';

export async function replay(_previous: unknown, data: FormData): Promise<FormState<ShownReplay>> {
  const context = await signedIn();
  const form = formFields(data);
  let request: Json | undefined;
  try {
    request = form.checked('changed') ? (JSON.parse(form.text('request') ?? '') as Json) : undefined;
  } catch {
    return refusedForm(refuse('invalid_input', 'input.notJsonText', { field: 'request' }).problem, data);
  }
  const replayed = await bridge().verbs.replayKey(context, {
    key: form.text('key') ?? '',
    actorId: form.text('actorId') ?? '',
    request,
  });
  if (!replayed.ok) return refusedForm(replayed.problem, data, context.traceId);
  const { before, after, answer } = replayed.value;
  if ('submission' in answer) return { value: { before, after, ...answer } };
  return {
    value: {
      before,
      after,
      refusal: {
        shown: await translateProblem(answer.problem),
        document: describeProblem(answer.problem, context.traceId),
      },
    },
  };
}
