'use server';

import { redirect } from 'next/navigation';
import { keepCookie } from '@/app/_server/cookies';
import { formAction } from '@/app/_server/form-action';
import type { FormFields } from '@/app/_server/form-fields';
import { viewerLanguage } from '@/app/_server/locale';
import { SEAT_COOKIE } from '@/app/_server/signed-in';
import { readDecision } from '../read-decision';

const ofClass = (form: FormFields): { classId: unknown } => ({ classId: form.text('classId') });
const ofSeat = (form: FormFields): { seatId: unknown } => ({ seatId: form.text('seatId') });

export const createClass = formAction(
  'createClass',
  (form) => ({ name: form.text('name'), seatLimit: form.number('seatLimit'), drills: form.checked('drills') }),
  {
    after: ({ classId }) => redirect(`/lab/${classId}`),
  },
);

export const takeLabAlone = formAction('takeLabAlone', async () => ({ language: await viewerLanguage() }), {
  refresh: 'never',
  async after({ secret }) {
    await keepCookie({ name: SEAT_COOKIE, value: secret });
    redirect('/tickets');
  },
});

export const setClock = formAction('setClock', (form) => ({ ...ofClass(form), change: form.text('change') }));

export const announce = formAction('announce', (form) => ({ ...ofClass(form), text: form.text('text') }));

export const closeJoining = formAction('setJoining', (form) => ({ ...ofClass(form), open: false }));

export const openJoining = formAction('setJoining', (form) => ({
  ...ofClass(form),
  open: true,
  seatLimit: form.number('seatLimit'),
}));

export const addClassTicket = formAction('addClassTicket', (form) => ({
  ...ofClass(form),
  key: form.text('key')?.trim(),
  description: form.text('description'),
  risk: form.text('risk'),
  source: form.text('source'),
}));

export const injectFault = formAction('injectFault', (form) => ({
  ...ofClass(form),
  ...ofSeat(form),
  fault: form.text('fault'),
}));

export const deleteClass = formAction('deleteClass', ofClass, { refresh: 'never', after: () => redirect('/lab') });

export const lowerHand = formAction('lowerHand', ofSeat);

export const comment = formAction('commentOnSeat', (form) => ({ ...ofSeat(form), text: form.text('text') }));

export const restoreSignIn = formAction('restoreSignIn', ofSeat);

export const newAttempt = formAction('newAttemptForSeat', ofSeat);

export const overrule = formAction('overruleAlarm', (form) => ({
  ...ofSeat(form),
  alarm: form.text('alarm'),
  reason: form.text('reason'),
}));

export const decideForSeat = formAction('decideForSeat', readDecision, { refresh: 'always' });
