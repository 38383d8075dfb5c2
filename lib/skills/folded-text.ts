import { foldCharacter, isInWord, kindOf, type CharacterKind } from './characters';
import { simplify } from './simplify';

export interface FoldedCharacter {
  code: number;
  kind: CharacterKind;
  inWord: boolean;
}

/** A text in the form that phrases are compared in, with the place in the original of each character. */
export interface FoldedText {
  characters: FoldedCharacter[];
  starts: number[];
  ends: number[];
}

/** Folding a character takes a hundred times as long as looking it up, and all languages together use about this many. */
const CACHED_CHARACTERS = 65_536;
const LAST_SINGLE_UNIT = 0xffff;

const cache = new Map<number, FoldedCharacter[]>();

function describe(character: string): FoldedCharacter {
  const kind = kindOf(character);
  return { code: simplify(character).codePointAt(0) as number, kind, inWord: isInWord(kind) };
}

function foldCodePoint(codePoint: number): FoldedCharacter[] {
  let folded = cache.get(codePoint);
  if (!folded) {
    if (cache.size >= CACHED_CHARACTERS) cache.clear();
    cache.set(codePoint, (folded = foldCharacter(String.fromCodePoint(codePoint)).map(describe)));
  }
  return folded;
}

const SPACE = describe(' ');
const [N, APOSTROPHE, T] = [..."n't"].map((character) => describe(character).code);

/** Folds a description or a phrase. A gap is kept, as one space, only where it parts two words. */
export function foldText(original: string): FoldedText {
  const characters: FoldedCharacter[] = [];
  const starts: number[] = [];
  const ends: number[] = [];
  let afterGap = false;
  let previous: FoldedCharacter | undefined;

  for (let start = 0, end: number; start < original.length; start = end) {
    const codePoint = original.codePointAt(start) as number;
    end = start + (codePoint > LAST_SINGLE_UNIT ? 2 : 1);
    for (const character of foldCodePoint(codePoint)) {
      if (character.kind === 'gap') {
        afterGap = true;
        continue;
      }
      let at = characters.length;
      if (afterGap) {
        if (character.inWord && previous?.inWord) {
          characters[at] = SPACE;
          starts[at] = ends[at] = start;
          at += 1;
        }
      } else if (character.code === T && previous?.code === APOSTROPHE && characters[at - 2]?.code === N) {
        // "can't" is one word, the same as "cant", and "can" is not in it. Any other apostrophe ends a word.
        at -= 1;
      }
      characters[at] = previous = character;
      starts[at] = start;
      ends[at] = end;
      afterGap = false;
    }
  }
  return { characters, starts, ends };
}
