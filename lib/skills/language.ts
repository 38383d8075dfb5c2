export const LANGUAGES = ['en', 'zh'] as const;

export type Language = (typeof LANGUAGES)[number];

/** One text in English, in Simplified Chinese, or in both. */
export type Bilingual = Partial<Record<Language, string>>;

/** The text in this language, or in the other if it was written in only one. */
export function inLanguage({ en, zh }: Bilingual, language: Language): string {
  const [wanted, other] = language === 'en' ? [en, zh] : [zh, en];
  return wanted?.trim() || other?.trim() || '';
}
