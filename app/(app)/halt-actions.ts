'use server';

import { formAction } from '@/app/_server/form-action';

export const halt = formAction('halt', (form) => ({ reason: form.text('reason'), agent: form.text('agent') }));

export const liftHalt = formAction('liftHalt', (form) => ({ reason: form.text('reason'), agent: form.text('agent') }));
