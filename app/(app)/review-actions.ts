'use server';

import { redirect } from 'next/navigation';
import { getTranslations } from 'next-intl/server';
import { formAction } from '@/app/_server/form-action';
import type { FormFields } from '@/app/_server/form-fields';
import { show } from '@/app/_server/show';
import { submissionHref } from '@/app/_server/submission-href';
import { bridge } from '@/lib/bridge';
import type { Context } from '@/lib/kernel/context';
import { newId } from '@/lib/kernel/ids';
import { claimOf, type CheckedSuggestion, type Evidence } from '@/lib/kernel/suggestion';
import { readDecision } from './read-decision';

function ofCard(form: FormFields): { actionId: string | undefined; fingerprint: string | undefined } {
  return { actionId: form.text('actionId'), fingerprint: form.text('fingerprint') };
}

function ofSession(form: FormFields): { sessionId: string | undefined; reason: string | undefined } {
  return { sessionId: form.text('sessionId'), reason: form.text('reason') };
}

/** A person's category keeps the earlier evidence that was found, less any rule that argues for another category. */
async function correctedSuggestion(form: FormFields, { actor }: Context, earlier?: CheckedSuggestion): Promise<object> {
  const category = form.text('category');
  const quote = form.text('quote')?.trim();
  const kept =
    earlier?.evidence
      .filter(({ status, gives }) => status === 'verified' && (gives ?? category) === category)
      .map(claimOf) ?? [];
  const evidence: Evidence[] = [...kept, ...(quote ? [{ kind: 'quote' as const, text: quote }] : [])];
  const chosen = (await getTranslations('review'))('chosenBy', { name: actor.name });
  return {
    category,
    recommendation: form.text('recommendation'),
    confidenceNote: earlier && earlier.category === category ? earlier.confidenceNote : chosen,
    evidence: evidence.length > 0 ? evidence : [{ kind: 'none' }],
  };
}

export const decide = formAction(
  'decideAction',
  readDecision,
  // A refusal can mean that the card went stale or was changed, and the reviewer has to see that.
  { refresh: 'always' },
);

export const edit = formAction('reviseAction', async (form, context) => {
  const revision = { ...ofCard(form), note: form.text('note') };
  const { card } = show(await bridge().verbs.getReview(context, { actionId: revision.actionId ?? '' }));
  if (card.suggestion) return { ...revision, suggestion: await correctedSuggestion(form, context, card.suggestion) };
  if (card.changes.length === 0) return { ...revision, input: form.json('arguments') };
  // A text area forgets which line ends it was given, so a file that used CRLF gets them back.
  const typed = form.text('content') ?? '';
  const content = card.changes[0]?.after?.includes('\r\n') ? typed.replaceAll('\n', '\r\n') : typed;
  return { ...revision, input: { path: form.text('path'), content } };
});

export const renew = formAction('reviseAction', ofCard);

export const release = formAction(
  'releaseStop',
  async (form, context) => {
    if (!form.checked('recommendation')) return ofSession(form);
    const { stop } = show(await bridge().verbs.getStop(context, { stopId: form.text('stopId') ?? '' }));
    return { ...ofSession(form), suggestion: await correctedSuggestion(form, context, stop.held?.suggestion) };
  },
  { after: (submission) => redirect(submissionHref(submission)) },
);

export const runAgain = formAction(
  'runAgain',
  async (form) => ({ sessionId: form.text('sessionId'), reason: (await getTranslations('review'))('ranAgain') }),
  {
    after: ({ submission }) => redirect(submissionHref(submission)),
  },
);

export const resume = formAction('resumeSession', ofSession);

export const close = formAction('closeSession', ofSession);

export const recordFinding = formAction('recordFinding', (form) => ({
  actionId: form.text('actionId'),
  state: form.text('state'),
  reason: form.text('reason'),
}));

export const rollBack = formAction(
  'rollBackAction',
  (form) => ({ actionId: form.text('actionId'), reason: form.text('reason'), idempotencyKey: newId('page') }),
  {
    after: ({ submission }) => redirect(submissionHref(submission)),
  },
);
