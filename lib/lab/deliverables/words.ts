import { createTranslator } from 'use-intl/core';
import type { PhraseValues } from '@/lib/kernel/phrase';
import { messages as english } from '@/messages/en';
import type { Locale } from '@/messages/locales';
import { messages as chinese } from '@/messages/zh-CN';

export type Say = (key: string, values?: PhraseValues) => string;

const CATALOGUES = { en: english, 'zh-CN': chinese };

/** A download says what the pages say, from the same catalogue. */
export function wordsIn(locale: Locale): Say {
  return createTranslator({ locale, messages: CATALOGUES[locale] }) as unknown as Say;
}
