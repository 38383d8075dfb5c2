'use server';

import { refresh } from 'next/cache';
import { formAction } from '@/app/_server/form-action';
import { refuseSensitive } from '@/app/_server/sensitive-warning';
import { viewer } from '@/app/_server/signed-in';
import { translateProblem } from '@/app/_server/translate-problem';
import type { SaveOutcome } from '@/components/rules/rules-actions';
import type { FormState } from '@/components/ui/form-state';
import { bridge } from '@/lib/bridge';
import type { Context } from '@/lib/kernel/context';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { can } from '@/lib/kernel/roles';
import type { Ticket } from '@/lib/kernel/ticket';
import type { Classification } from '@/lib/skills/classify';
import { CONTRACT_PARTS } from '@/lib/skills/contract';
import type { RulePack } from '@/lib/skills/pack';
import type { LabelColumn } from '@/lib/views/file-labels';
import type { Fit } from '@/lib/views/fit-rules';

/** Someone whose sign-in has lapsed is told so. A redirect to the sign-in page would throw their draft away. */
async function answer<Value>(call: (context: Context) => Promise<Result<Value>>): Promise<FormState<Value>> {
  const context = await viewer();
  const result = context ? await call(context) : refuse('unauthenticated', 'people.notSignedIn');
  return result.ok ? { value: result.value } : { problem: await translateProblem(result.problem, context?.traceId) };
}

export const saveContract = formAction('saveContract', (form) => ({
  language: form.text('language'),
  ...Object.fromEntries(CONTRACT_PARTS.map((part) => [part, form.text(part)])),
}));

export async function saveRules(pack: RulePack, basedOn: number): Promise<FormState<SaveOutcome>> {
  return answer<SaveOutcome>(async (context) => {
    const { verbs } = bridge();
    const suspect = refuseSensitive(context, pack);
    if (suspect) return suspect;
    const saved = await verbs.saveRules(context, { pack, basedOn });
    if (saved.ok) {
      // Otherwise the Back button would return to the page as it was before the save.
      refresh();
      return ok({ version: saved.value.rulesVersion });
    }
    if (saved.problem.code !== 'stale') return saved;
    const current = await verbs.getSkill(context, {});
    if (!current.ok) return current;
    const { rulesVersion: version, minLength, categories, rules } = current.value;
    const author = String(saved.problem.values?.name);
    return ok({ overtakenBy: { version, author, pack: { minLength, categories, rules } } });
  });
}

export async function tryRules(description: string, pack?: RulePack): Promise<FormState<Classification>> {
  return answer((context) => bridge().verbs.tryRules(context, { description, pack }));
}

export async function fitRules(pack?: RulePack): Promise<FormState<Fit>> {
  return answer((context) => bridge().verbs.tryRulesOnTickets(context, { pack }));
}

export async function readLabels(): Promise<FormState<LabelColumn[]>> {
  return answer((context) => bridge().verbs.listLabelColumns(context, {}));
}

export async function readShippedRules(): Promise<FormState<RulePack>> {
  return answer((context) =>
    bridge().verbs[can(context.actor, 'learn') ? 'getStarterRules' : 'getShippedRules'](context, {}),
  );
}

export async function readTicket(key: string): Promise<FormState<Ticket>> {
  return answer((context) => bridge().verbs.getTicket(context, { key }));
}
