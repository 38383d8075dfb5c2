export interface HiddenCharacter {
  start: number;
  end: number;
  /** Such as `U+200B`. */
  codePoint: string;
}

const INVISIBLE = String.raw`[[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Zl}\p{Zp}\u{FFF9}-\u{FFFB}\u{2800}]--[\t\n\r]]`;
const ANY_INVISIBLE = new RegExp(INVISIBLE, 'v');
// Joiners, selectors and tags are part of what one sees inside a known emoji, so those are matched first and passed over.
const EMOJI_OR_INVISIBLE = new RegExp(String.raw`\p{RGI_Emoji}|(${INVISIBLE})`, 'gv');

/** Finds the characters that a reader cannot see, or that change the direction of the text around them. */
export function findHiddenCharacters(value: string): HiddenCharacter[] {
  if (!ANY_INVISIBLE.test(value)) return [];
  const found: HiddenCharacter[] = [];
  for (const { 1: character, index } of value.matchAll(EMOJI_OR_INVISIBLE)) {
    if (character === undefined) continue;
    const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
    found.push({ start: index, end: index + character.length, codePoint: `U+${hex}` });
  }
  return found;
}
