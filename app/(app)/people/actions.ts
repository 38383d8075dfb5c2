'use server';

import { formAction } from '@/app/_server/form-action';

export const invite = formAction('createInvitation', (form) => ({ role: form.text('role') }));

export const revokeInvitation = formAction('revokeInvitation', (form) => ({ id: form.text('id') }));

export const changeRole = formAction('changeRole', (form) => ({ id: form.text('id'), role: form.text('role') }));

export const removeMember = formAction('removeMember', (form) => ({ id: form.text('id') }));

export const createProgramToken = formAction('createToken', (form) => ({
  name: form.text('name'),
  role: form.text('role'),
}));

export const createOwnToken = formAction('createToken', (_form, { actor }) => ({ name: actor.name, role: actor.role }));

export const revokeToken = formAction('revokeToken', (form) => ({ id: form.text('id') }));
