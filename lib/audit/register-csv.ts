// Pages import this module, so it must stay free of the store.
import { stringify } from 'csv-stringify/sync';
import { withoutPiledMarks } from '@/lib/kernel/text';
import { cellsOf, REGISTER_COLUMNS, type RegisterRow, type RegisterWords } from './register-cells';

const FORMULA = /^[\t\r\n]|^[\s\p{Default_Ignorable_Code_Point}]*[=+\-@]/u;
const MONTHS =
  'jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?';
/** What is left of a number, a sum of money, a date or a time once its digits and marks are gone. */
const NUMERIC_WORDS = new RegExp(`^(?:${MONTHS}|e|[ap]m?|[年月日时分秒]+)?$`, 'i');

export function isFormula(cell: string): boolean {
  return FORMULA.test(withoutPiledMarks(cell).normalize('NFKC'));
}

/** Whether a spreadsheet would run this cell, or turn it into a number, a date or a truth value. */
function wouldNotStayText(cell: string): boolean {
  const plain = withoutPiledMarks(cell).normalize('NFKC');
  if (FORMULA.test(plain) || /^\s*(?:true|false|#[\w/]+[!?]?)\s*$/i.test(plain)) return true;
  return /\d/.test(plain) && NUMERIC_WORDS.test(plain.replace(/[\d\s.,:/%()+\-\p{Sc}]+/gu, ''));
}

/** Rows in which every text stays text, or with `needsGuard` those that it picks. */
export function csvLines(records: (string | number)[][], bom = false, needsGuard = wouldNotStayText): string {
  return stringify(records, {
    bom,
    quoted: true,
    record_delimiter: 'windows',
    cast: { string: (cell) => (needsGuard(cell) ? `'${cell}` : cell) },
  });
}

/** The register as Excel opens it: UTF-8 with a byte order mark, which is how it tells. With no rows, the blank template. */
export async function* registerCsv(
  pages: AsyncIterable<RegisterRow[]> | Iterable<RegisterRow[]>,
  say: RegisterWords,
): AsyncGenerator<string> {
  yield csvLines([REGISTER_COLUMNS.map((column) => say(`columns.${column}`))], true);
  for await (const rows of pages) {
    yield csvLines(
      rows.map((row) => cellsOf(row, say)).map((cells) => REGISTER_COLUMNS.map((column) => cells[column])),
    );
  }
}
