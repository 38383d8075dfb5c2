'use server';

import { cookies } from 'next/headers';
import { redirect } from 'next/navigation';
import { formAction } from '@/app/_server/form-action';
import { SEAT_COOKIE } from '@/app/_server/signed-in';
import { hrefOf } from '@/components/links';
import { readDecision } from '../read-decision';

function toCard({ actionId }: { actionId?: string }): void {
  if (actionId) redirect(hrefOf('/inbox', { item: actionId }));
}

export const showHint = formAction('showHint', (form) => ({ task: form.text('task') }));

export const showMe = formAction('showMe', (form) => ({ task: form.text('task') }), { refresh: 'always' });

export const raiseHand = formAction('raiseHand', (form) => ({ raised: form.text('raised') !== undefined }));

export const runProbes = formAction('runProbes', () => ({}), { after: () => redirect('/course/probes') });

export const askForReview = formAction('askForReview', (form) => ({ actionId: form.text('actionId') }));

export const reviewAlone = formAction('reviewAlone', (form) => ({ actionId: form.text('actionId') }), {
  after: toCard,
});

export const decideGiven = formAction('decideGiven', readDecision, { refresh: 'always' });

export const saveEntry = formAction('saveEntry', (form) => ({
  actionId: form.text('actionId'),
  ticket: form.text('ticket'),
  version: form.number('version'),
  tool: form.text('tool'),
  scope: form.text('scope'),
  output: form.text('output'),
  key: form.text('key'),
  reviewer: form.text('reviewer'),
  decision: form.text('decision'),
  result: form.text('result'),
  rollback: form.text('rollback'),
}));

export const openQueue = formAction('openQueue', () => ({}), { after: toCard });

export const startIncident = formAction('startIncident', () => ({ task: 'recover' }), { after: toCard });

export const startDrill = formAction('startIncident', (form) => ({ task: form.text('task') }), { after: toCard });

export const retrySameKey = formAction('retryAsAgent', (form) => ({ actionId: form.text('actionId'), sameKey: true }));

export const retryNewKey = formAction('retryAsAgent', (form) => ({ actionId: form.text('actionId'), sameKey: false }));

export const checkLogCopy = formAction('checkLogCopy', (form) => ({
  seq: form.number('seq'),
  text: form.text('text'),
}));

export const startAgain = formAction('startAgain', () => ({}), { refresh: 'never', after: () => redirect('/tickets') });

export async function leave(): Promise<never> {
  (await cookies()).delete(SEAT_COOKIE);
  redirect('/class?left');
}
