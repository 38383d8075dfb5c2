'use server';

import { getTranslations } from 'next-intl/server';
import { formAction } from '@/app/_server/form-action';
import { signedIn } from '@/app/_server/signed-in';
import { translateProblem } from '@/app/_server/translate-problem';
import type { ShownOutcome } from '@/components/inbox/batch';
import type { BulkAction } from '@/components/inbox/bulk-dialog';
import type { FormAction } from '@/components/ui/form-state';
import { bridge } from '@/lib/bridge';

const decideAll = formAction(
  'decideBatch',
  (form) => ({ verdict: form.text('verdict'), reason: form.text('reason'), cards: form.json('cards') }),
  { refresh: 'never' },
);

export const decideBatch: FormAction<ShownOutcome[]> = async (previous, data) => {
  const { value, ...rest } = await decideAll(previous, data);
  const shown = value?.outcomes.map(async ({ problem, ...outcome }) => ({
    ...outcome,
    problem: problem && (await translateProblem(problem)),
  }));
  return { ...rest, value: shown && (await Promise.all(shown)) };
};

export const actInBulk: BulkAction = async (order) => {
  const context = await signedIn();
  const reason = order.act === 'close' ? (order.reason ?? '') : (await getTranslations('review'))('ranAgain');
  const result = await bridge().verbs.actInBulk(context, { ...order, reason });
  if (!result.ok) return { problem: await translateProblem(result.problem, context.traceId) };
  const { refused, ended, ...step } = result.value;
  const shown = refused.map(async ({ problem, ...item }) => ({ ...item, problem: await translateProblem(problem) }));
  return { value: { ...step, refused: await Promise.all(shown), ended: ended && (await translateProblem(ended)) } };
};
