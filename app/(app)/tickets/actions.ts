'use server';

import { redirect } from 'next/navigation';
import { formAction } from '@/app/_server/form-action';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { submissionHref } from '@/app/_server/submission-href';
import { translateProblem } from '@/app/_server/translate-problem';
import { hrefOf, ticketHref } from '@/components/links';
import type { Batch } from '@/components/tickets/run-all';
import type { FormState } from '@/components/ui/form-state';
import { bridge } from '@/lib/bridge';
import { LIMITS } from '@/lib/kernel/limits';
import { can } from '@/lib/kernel/roles';

export const saveTicket = formAction(
  'saveTicket',
  (form) => ({
    key: form.text('key')?.trim(),
    title: form.text('title')?.trim(),
    description: form.text('description'),
    risk: form.text('risk'),
    source: form.text('source'),
    basedOn: form.number('basedOn'),
  }),
  {
    after({ ticket }, form) {
      if (form.number('basedOn') === 0) redirect(ticketHref(ticket.key));
    },
  },
);

export const runTicket = formAction(
  'runTicket',
  (form) => ({ key: form.text('key'), idempotencyKey: form.text('idempotencyKey') }),
  {
    async after({ submission }) {
      if (can((await signedIn()).actor, 'audit')) redirect(submissionHref(submission));
    },
  },
);

export const removeSamples = formAction('removeSamples', () => ({}), {
  // The inbox may be showing one of them.
  after: (_removed, form) => (form.text('from') === 'inbox' ? redirect('/inbox') : undefined),
});

export async function countToRun(file: string): Promise<{ count: number; more: boolean }> {
  const context = await signedIn();
  return show(await bridge().verbs.countTicketsToRun(context, { file }));
}

export async function runBatch(file?: string, cursor?: string): Promise<FormState<Batch>> {
  const context = await signedIn();
  const ran = await bridge().verbs.runNewTickets(context, { file, cursor, limit: LIMITS.pageItems });
  if (!ran.ok) return { problem: await translateProblem(ran.problem, context.traceId) };
  const { outcomes, nextCursor } = ran.value;
  const refused = await Promise.all(
    ran.value.refused.map(async ({ key, problem }) => ({ key, detail: (await translateProblem(problem)).detail })),
  );
  return {
    value: { cards: outcomes.approval_required, stops: outcomes.stopped, written: outcomes.done, refused, nextCursor },
  };
}

export const eraseTicket = formAction(
  'eraseTicket',
  (form) => ({ key: form.text('key'), reason: form.text('reason'), keepFiles: form.checked('keepFiles') }),
  {
    after: () => redirect(hrefOf('/tickets', { done: 'erased' })),
  },
);
