import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import confusables from 'unhomoglyph/data.json';
import { isJsonObject } from '@/lib/kernel/json';
import { fold, withoutPiledMarks } from '@/lib/kernel/text';

// How a restriction compares text. Whatever receives a value may tidy it in ways that the harness cannot know, so a
// value has several forms, and a restriction holds if it holds for any of them.

const NOT_ASCII = /[^\p{ASCII}]/gu;
const PLAIN_ASCII = /^[\t\n\r -~]*$/;
const UNSEEN = /(?![\t\n\r])[\p{Default_Ignorable_Code_Point}\p{Cc}\u2800]/gu;
/** In other scripts a mark makes another letter. */
const ACCENTS = /(?<=[\p{ASCII}\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}])\p{M}+/gu;
/** Text with none of these is the same once it is resolved. */
const PATH_TRICKS = /\\|[./ ]\/|^\s|\s\s|[^\S ]|[./\s]$/;
/** Windows drops these from the end of a name, and DNS drops a last dot. */
const TRAILING_DOTS = /(?<=[^./ ])[. ]+(?=\/|$)/g;

/** Unicode's confusables (UTS 39) that pass for ASCII. ASCII itself is left alone, or "mail" would be "mall". */
const LOOK_ALIKES = new Map<string, string>([['。', '.']]);
for (const [character, target] of Object.entries(confusables as Record<string, string>)) {
  const plain = target.replace(ACCENTS, '');
  if (plain && PLAIN_ASCII.test(plain)) LOOK_ALIKES.set(character, plain === 'rn' ? 'm' : plain);
}

/** For a handful of texts, which a set would have to hash first. */
function distinct(texts: string[]): string[] {
  return texts.filter((text, index) => texts.indexOf(text) === index);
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
  const seen = withoutPiledMarks(text.replace(UNSEEN, ''));
  const bare = withoutAccents(seen);
  const spellings = [
    fold(seen),
    fold(inAscii(bare, 'l')),
    fold(inAscii(bare, 'i')),
    fold(withoutAccents(inAscii(seen, 'l'))),
    fold(inAscii(fold(bare), 'l')),
  ];
  return distinct(spellings);
}

function withOneSlash(text: string): string {
  return text.replace(/[/\\]{2,}|\\/g, '/');
}

/** As a file system or a web server would take it, with and without a closing slash. */
function resolved(text: string): string[] {
  if (!PATH_TRICKS.test(text)) return [];
  const tidy = withOneSlash(text.trim().replace(/\s{2,}|[^\S ]/g, ' '));
  const path = (tidy.includes('/') ? posix.normalize(tidy) : tidy).replace(TRAILING_DOTS, '');
  return path.length > 1 && path.endsWith('/') ? [path, path.slice(0, -1)] : [path];
}

const CACHED_CHARS = 4_000_000;
/** A few hundred short texts at most, so that they are collected while they are young. */
const CHARS_AN_ENTRY = 10_000;

/** A hundred rules ask for the forms of the same few texts. */
function cached(work: (text: string) => string[]): (text: string) => string[] {
  let known = new Map<string, string[]>();
  let chars = 0;
  return (text) => {
    let forms = known.get(text);
    if (forms) return forms;
    if (chars > CACHED_CHARS) {
      // V8 chains a cleared map's tables together, which would carry every entry into the old generation.
      known = new Map();
      chars = 0;
    }
    chars += text.length + CHARS_AN_ENTRY;
    known.set(text, (forms = distinct([text].concat(work(text)))));
    return forms;
  };
}

/** The text itself first, and its most normalised form last. */
const formsOf = cached((text) => {
  const forms = spellingsOf(text);
  for (const spelling of forms.filter((each) => each.includes('%')))
    forms.push(...spellingsOf(unescape(spelling.replace(/%(?:25)+(?=[\da-f]{2})/g, '%'))));
  for (const spelling of distinct(forms)) forms.push(...resolved(spelling));
  return forms;
});

/** A piece that is looked for is not resolved: a rule that looks for `..` or a backslash means just that. */
const formsOfPiece = cached((piece) =>
  spellingsOf(piece)
    .flatMap((spelling) => (/[\p{L}\p{N}]/u.test(spelling) ? [spelling, withOneSlash(spelling)] : spelling))
    .filter(Boolean),
);

export type TextTest = (text: string) => boolean;

/** Holds for a text that could be taken for one of these. */
export function isLikeAny(texts: string[]): TextTest {
  const sought = new Set(texts.flatMap(formsOf));
  return (text) => {
    for (const form of formsOf(text)) if (sought.has(form)) return true;
    return false;
  };
}

/** Whether two values could be taken for the same. */
export function isAlike(one: unknown, other: unknown): boolean {
  if (typeof one === 'string' && typeof other === 'string') return isLikeAny([other])(one);
  if (Array.isArray(one) && Array.isArray(other))
    return one.length === other.length && one.every((item, index) => isAlike(item, other[index]));
  if (isJsonObject(one) && isJsonObject(other)) return isAlike(Object.entries(one), Object.entries(other));
  return one === other;
}

function findPiece(has: (form: string, piece: string) => boolean): (piece: string) => TextTest {
  return (piece) => {
    const pieces = formsOfPiece(piece);
    return (text) => {
      for (const form of formsOf(text)) for (const each of pieces) if (has(form, each)) return true;
      return false;
    };
  };
}

function findPattern(pattern: string): TextTest {
  const [exact, anyCase] = [new RegExp(pattern), new RegExp(pattern, 'i')];
  // Ignoring case makes a negated class such as [^a-z] match less.
  return (text) => exact.test(text) || formsOf(text).some((form) => anyCase.test(form));
}

/** CEL's tests on text, by name. Each is given what it looks for, and holds if it finds that in any form. */
export const LOOSE_TESTS = new Map<string, (sought: string) => TextTest>([
  ['startsWith', findPiece((form, piece) => form.startsWith(piece))],
  ['endsWith', findPiece((form, piece) => form.endsWith(piece))],
  ['contains', findPiece((form, piece) => form.includes(piece))],
  ['matches', findPattern],
]);

export function mostNormalised(text: string): string {
  return formsOf(text).at(-1) ?? text;
}

export function mostNormalisedPiece(piece: string): string {
  return formsOfPiece(piece).at(-1) ?? piece;
}
