// The package's converter works on whole words and would lose offsets, so only its character tables are loaded.
import hongKongToStandard from 'opencc-js/dict/HKVariantsRev';
import standardToSimplified from 'opencc-js/dict/TSCharacters';
import taiwanToStandard from 'opencc-js/dict/TWVariantsRev';

function readTable(pairs: string): Map<string, string> {
  return new Map(pairs.split('|').map((pair) => pair.split(' ') as [string, string]));
}

const STANDARD = readTable(`${hongKongToStandard}|${taiwanToStandard}`);
const SIMPLIFIED = readTable(standardToSimplified);

function convert(character: string): string {
  const standard = SIMPLIFIED.has(character) ? character : (STANDARD.get(character) ?? character);
  return SIMPLIFIED.get(standard) ?? standard;
}

/** The one form that a Chinese character shares with its Traditional, Simplified and regional spellings. */
export function simplify(character: string): string {
  // A Simplified character can itself be listed as a regional one (麼, 么, 幺), and both must end in the same place.
  return convert(convert(character));
}
