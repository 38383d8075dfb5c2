import 'server-only';
import { parseAccept } from 'hono/utils/accept';
import { cookies, headers } from 'next/headers';
import type { Language } from '@/lib/skills/language';
import { isLocale, LOCALES, type Locale } from '@/messages/locales';

export const LOCALE_COOKIE = 'countersign-locale';

function languageOf(tag: string): string | undefined {
  return tag.toLowerCase().split('-')[0];
}

/** The viewer's own choice, else the first language of their browser's that the pages speak. */
export async function viewerLocale(): Promise<Locale> {
  const chosen = (await cookies()).get(LOCALE_COOKIE)?.value;
  if (isLocale(chosen)) return chosen;
  const spoken = parseAccept((await headers()).get('accept-language') ?? '')
    .filter(({ q }) => q > 0)
    .flatMap(({ type }) => LOCALES.filter((locale) => languageOf(locale) === languageOf(type)));
  return spoken[0] ?? 'en';
}

/** For text that is stored in two languages, not looked up in a catalogue. */
export async function viewerLanguage(): Promise<Language> {
  return (await viewerLocale()) === 'en' ? 'en' : 'zh';
}
