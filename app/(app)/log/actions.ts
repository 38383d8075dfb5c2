'use server';

import { formAction } from '@/app/_server/form-action';

export const acknowledge = formAction('acknowledgeFile', (form) => ({
  path: form.text('path'),
  digest: form.text('digest') ?? null,
  reason: form.text('reason'),
}));

export const verifyAgain = formAction('getVerification', () => ({ again: true }));
