'use server';

import { formAction } from '@/app/_server/form-action';

export const applyPolicy = formAction('applyPolicy', (form) => ({
  yaml: form.text('yaml'),
  basedOn: form.number('basedOn'),
}));
