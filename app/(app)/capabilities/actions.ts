'use server';

import { formAction } from '@/app/_server/form-action';

export const clearExposure = formAction('clearExposure', (form) => ({
  agent: form.text('agent'),
  reason: form.text('reason'),
}));
