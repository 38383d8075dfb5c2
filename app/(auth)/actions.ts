'use server';

import { cookies } from 'next/headers';
import { redirect } from 'next/navigation';
import { keepCookie } from '@/app/_server/cookies';
import { refusedForm } from '@/app/_server/form-action';
import { formFields } from '@/app/_server/form-fields';
import { sameSitePath } from '@/app/_server/same-site-path';
import { show } from '@/app/_server/show';
import type { FormState } from '@/components/ui/form-state';
import type { SessionCookie } from '@/lib/access/better-auth';
import { bridge } from '@/lib/bridge';
import type { Result } from '@/lib/kernel/problem';

async function enter(result: Result<SessionCookie>, data: FormData): Promise<FormState<never>> {
  if (!result.ok) return refusedForm(result.problem, data);
  await keepCookie(result.value);
  redirect(sameSitePath(data.get('next')));
}

export async function signIn(_previous: unknown, data: FormData): Promise<FormState<never>> {
  const { core, verbs } = bridge();
  const { text } = formFields(data);
  return enter(await verbs.signIn(core, { email: text('email'), password: text('password') }), data);
}

export async function join(_previous: unknown, data: FormData): Promise<FormState<never>> {
  const { core, verbs } = bridge();
  const { text } = formFields(data);
  const input = { secret: text('secret'), name: text('name'), email: text('email'), password: text('password') };
  return enter(await verbs.join(core, input), data);
}

export async function resetPassword(_previous: unknown, data: FormData): Promise<FormState<never>> {
  const { core, verbs } = bridge();
  const { text } = formFields(data);
  return enter(await verbs.resetPassword(core, { secret: text('secret'), password: text('password') }), data);
}

export async function signOut(): Promise<void> {
  const { core, verbs } = bridge();
  const jar = await cookies();
  jar.delete(show(await verbs.signOut(core, { cookieHeader: jar.toString() })).cookieName);
  redirect('/sign-in');
}
