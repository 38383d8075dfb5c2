'use server';

import { redirect } from 'next/navigation';
import { THEMES } from '@/components/shell/themes';
import { LOCALES } from '@/messages/locales';
import { keepCookie } from './_server/cookies';
import { LOCALE_COOKIE } from './_server/locale';
import { currentPath, isPlainPost } from './_server/request';
import { THEME_COOKIE } from './_server/theme';

async function keepChoice(name: string, choices: readonly string[], chosen: unknown): Promise<void> {
  const value = choices.find((choice) => choice === chosen);
  if (value) await keepCookie({ name, value });
  // Otherwise a reload would ask to post the form again.
  if (await isPlainPost()) redirect(await currentPath());
}

export async function chooseLocale(data: FormData): Promise<void> {
  await keepChoice(LOCALE_COOKIE, LOCALES, data.get('locale'));
}

export async function chooseTheme(data: FormData): Promise<void> {
  await keepChoice(THEME_COOKIE, THEMES, data.get('theme'));
}
