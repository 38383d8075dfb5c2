import { randomInt } from 'node:crypto';

/** No vowels, and nothing that looks like something else on a projector. Eight of them make 10^11 codes. */
const ALPHABET = '2346789BCDFGHJKMPQRTVWXY';
const CODE_CHARS = 8;

/** The form in which a code is shown and stored, however it was typed. */
export function tidyCode(typed: string): string {
  const plain = typed
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[^A-Z\d]/g, '');
  return `${plain.slice(0, CODE_CHARS / 2)}-${plain.slice(CODE_CHARS / 2)}`;
}

export function newCode(): string {
  return tidyCode(Array.from({ length: CODE_CHARS }, () => ALPHABET[randomInt(ALPHABET.length)]).join(''));
}
