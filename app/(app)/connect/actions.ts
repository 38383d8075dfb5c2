'use server';

import { formAction } from '@/app/_server/form-action';

export const createAgentToken = formAction('createToken', (form) => ({ name: form.text('name'), role: 'agent' }));
