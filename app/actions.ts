'use server';

import { redirect } from 'next/navigation';
import { isLocale } from '@/messages/locales';
import { keepCookie } from './_server/cookies';
import { LOCALE_COOKIE } from './_server/locale';
import { currentPath, isPlainPost } from './_server/request';

export async function chooseLocale(data: FormData): Promise<void> {
  const locale = data.get('locale');
  if (isLocale(locale)) await keepCookie({ name: LOCALE_COOKIE, value: locale });
  // Otherwise a reload would ask to post the form again.
  if (await isPlainPost()) redirect(await currentPath());
}
