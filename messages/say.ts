import { createTranslator } from 'use-intl/core';
import { messages as english } from './en';
import type { Locale } from './locales';
import { messages as chinese } from './zh-CN';

export type Say = (key: string, values?: Record<string, string | number>) => string;

const CATALOGUES = { en: english, 'zh-CN': chinese };

/** A download or a notification says what the pages say, from the same catalogue. */
export function wordsIn(locale: Locale): Say {
  return createTranslator({ locale, messages: CATALOGUES[locale] }) as unknown as Say;
}
