'use server';

import { redirect } from 'next/navigation';
import { keepCookie } from '@/app/_server/cookies';
import { refusedForm } from '@/app/_server/form-action';
import { formFields } from '@/app/_server/form-fields';
import { peerAddress } from '@/app/_server/join-address';
import { viewerLanguage } from '@/app/_server/locale';
import { SEAT_COOKIE } from '@/app/_server/signed-in';
import type { FormState } from '@/components/ui/form-state';
import { bridge } from '@/lib/bridge';

export async function joinClass(_previous: unknown, data: FormData): Promise<FormState<never>> {
  const { core, verbs } = bridge();
  const { text } = formFields(data);
  const joined = await verbs.joinClass(core, {
    code: text('code'),
    name: text('name'),
    language: await viewerLanguage(),
    address: await peerAddress(),
  });
  if (!joined.ok) return refusedForm(joined.problem, data);
  await keepCookie({ name: SEAT_COOKIE, value: joined.value.secret });
  redirect('/tickets');
}
