const SEPARATOR = /[,，、\r\n]/;
/** A phrase in double quotes, in which a quote is doubled, or else all that comes before the next separator. */
const PHRASE = /[^\S\r\n]*"((?:[^"\r\n]|"")*)"[^\S\r\n]*(?=[,，、\r\n]|$)|[^,，、\r\n]+/g;

/** Phrases as a person types them: one on a line or between commas, and in quotes if one holds a comma itself. */
export function readPhrases(typed: string): string[] {
  const phrases = [...typed.matchAll(PHRASE)].map(([bare, quoted]) => (quoted?.replaceAll('""', '"') ?? bare).trim());
  return [...new Set(phrases)].filter(Boolean);
}

export function writePhrases(phrases: string[]): string {
  return phrases
    .map((phrase) => phrase.replace(/[\r\n]+/g, ' '))
    .map((phrase) => (SEPARATOR.test(phrase) || phrase.includes('"') ? `"${phrase.replaceAll('"', '""')}"` : phrase))
    .join(', ');
}
