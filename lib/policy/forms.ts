import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import confusables from 'unhomoglyph/data.json';
import { isJsonObject } from '@/lib/kernel/json';
import { fold } from '@/lib/kernel/text';

// How a restriction compares text. Whatever receives a value may tidy it in ways that the harness cannot know, so a
// value has several forms, and a restriction holds if it holds for any of them.

const NOT_ASCII = /[^\p{ASCII}]/gu;
const PLAIN_ASCII = /^[\t\n\r -~]*$/;
const UNSEEN = /(?![\t\n\r])[\p{Default_Ignorable_Code_Point}\p{Cc}\u2800]/gu;
/** In other scripts a mark makes another letter. */
const ACCENTS = /(?<=[\p{ASCII}\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}])\p{M}+/gu;
const PATH_TRICKS = /[/\\\s]|\.$/;
/** Windows drops these from the end of a name, and DNS drops a last dot. */
const TRAILING_DOTS = /(?<=[^./ ])[. ]+(?=\/|$)/g;

/** Unicode's confusables (UTS 39) that pass for ASCII. ASCII itself is left alone, or "mail" would be "mall". */
const LOOK_ALIKES = new Map<string, string>([['。', '.']]);
for (const [character, target] of Object.entries(confusables as Record<string, string>)) {
  const plain = target.replace(ACCENTS, '');
  if (plain && PLAIN_ASCII.test(plain)) LOOK_ALIKES.set(character, plain === 'rn' ? 'm' : plain);
}

function withoutAccents(text: string): string {
  return text.normalize('NFKD').replace(ACCENTS, '').normalize('NFC');
}

/** The standard gives `l` for every upright stroke, which passes for a capital I as well. */
function inAscii(text: string, stroke: 'l' | 'i'): string {
  return text.replace(NOT_ASCII, (character) => {
    const plain = LOOK_ALIKES.get(character) ?? character;
    return plain === 'l' ? stroke : plain;
  });
}

/** Without case, width, accents, invisible characters and look-alikes. Some letters pass for Latin in only one case. */
function spellingsOf(text: string): string[] {
  if (PLAIN_ASCII.test(text)) return [text.toLowerCase()];
  const seen = text.replace(UNSEEN, '');
  const bare = withoutAccents(seen);
  return [
    fold(seen),
    fold(inAscii(bare, 'l')),
    fold(inAscii(bare, 'i')),
    fold(withoutAccents(inAscii(seen, 'l'))),
    fold(inAscii(fold(bare), 'l')),
  ];
}

function withOneSlash(text: string): string {
  return text.replace(/[/\\]+/g, '/');
}

/** As a file system or a web server would take it, with and without a closing slash. */
function resolved(text: string): string[] {
  if (!PATH_TRICKS.test(text)) return [];
  const tidy = withOneSlash(text.trim().replace(/\s+/g, ' '));
  const path = tidy && posix.normalize(tidy).replace(TRAILING_DOTS, '');
  return path.length > 1 && path.endsWith('/') ? [path, path.slice(0, -1)] : [path];
}

const CACHED_CHARS = 4_000_000;
const CHARS_AN_ENTRY = 400;

/** A hundred rules ask for the forms of the same few texts. */
function cached(work: (text: string) => string[]): (text: string) => string[] {
  const known = new Map<string, string[]>();
  let chars = 0;
  return (text) => {
    let forms = known.get(text);
    if (forms) return forms;
    if (chars > CACHED_CHARS) {
      known.clear();
      chars = 0;
    }
    chars += text.length + CHARS_AN_ENTRY;
    known.set(text, (forms = [...new Set([text, ...work(text)])]));
    return forms;
  };
}

/** The text itself first, and its most normalised form last. */
const formsOf = cached((text) => {
  const spellings = new Set(spellingsOf(text));
  for (const spelling of [...spellings].filter((each) => each.includes('%'))) {
    const decoded = unescape(spelling.replace(/%(?:25)+(?=[\da-f]{2})/g, '%'));
    for (const each of spellingsOf(decoded)) spellings.add(each);
  }
  return [...spellings, ...[...spellings].flatMap(resolved)];
});

/** A piece that is looked for is not resolved: a rule that looks for `..` or a backslash means just that. */
const formsOfPiece = cached((piece) =>
  spellingsOf(piece)
    .flatMap((spelling) => (/[\p{L}\p{N}]/u.test(spelling) ? [spelling, withOneSlash(spelling)] : spelling))
    .filter(Boolean),
);

function anyPair(texts: string[], others: string[], test: (text: string, other: string) => boolean): boolean {
  for (const text of texts) for (const other of others) if (test(text, other)) return true;
  return false;
}

/** Whether two values could be taken for the same. */
export function isAlike(one: unknown, other: unknown): boolean {
  if (typeof one === 'string' && typeof other === 'string')
    return anyPair(formsOf(one), formsOf(other), (text, sought) => text === sought);
  if (Array.isArray(one) && Array.isArray(other))
    return one.length === other.length && one.every((item, index) => isAlike(item, other[index]));
  if (isJsonObject(one) && isJsonObject(other)) return isAlike(Object.entries(one), Object.entries(other));
  return one === other;
}

/** CEL's tests on text, each holding if it does for any form. */
export const LOOSE_TESTS = {
  startsWith: (text, piece) => anyPair(formsOf(text), formsOfPiece(piece), (form, sought) => form.startsWith(sought)),
  endsWith: (text, piece) => anyPair(formsOf(text), formsOfPiece(piece), (form, sought) => form.endsWith(sought)),
  contains: (text, piece) => anyPair(formsOf(text), formsOfPiece(piece), (form, sought) => form.includes(sought)),
  matches(text, pattern) {
    const [exact, anyCase] = [new RegExp(pattern), new RegExp(pattern, 'i')];
    // Ignoring case makes a negated class such as [^a-z] match less.
    return exact.test(text) || formsOf(text).some((form) => anyCase.test(form));
  },
} satisfies Record<string, (text: string, sought: string) => boolean>;

export function mostNormalised(text: string): string {
  return formsOf(text).at(-1) ?? text;
}

export function mostNormalisedPiece(piece: string): string {
  return formsOfPiece(piece).at(-1) ?? piece;
}
