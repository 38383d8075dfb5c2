import { LIMITS } from '@/lib/kernel/limits';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { countFields, findHeader, HEADER_SEARCH_ROWS } from './header';
import { lineAt } from './lines';
import { parseRecords, type Dialect } from './records';
import { refuseTooManyRows, usualWidth, type Sheet } from './row';

const SEPARATORS = [',', '\t', ';', '|', '，'];
/** A noncharacter, so that a file of one column keeps the commas in its sentences. */
const NO_SEPARATOR = '\uffff';
/** Excel's hint. Excel does not show it as a row, so it takes no row number. */
const SEPARATOR_LINE = /^"?sep=([^"\n])"?[,;\t ]*\n/i;

const LINE_FEED = 0x0a;
const PREVIEW_BYTES = 64 * 1024;

/** Splits delimited text into the rows that hold something. */
export async function readDelimited(text: string): Promise<Result<Sheet[]>> {
  const plain = text.replace(/\r\n?/g, '\n');
  const [hint = '', declared] = SEPARATOR_LINE.exec(plain) ?? [];
  const bytes = Buffer.from(plain.slice(hint.length));

  const dialect = await chooseDialect(bytes.subarray(0, PREVIEW_BYTES), declared ? [declared] : SEPARATORS);
  const { rows, fault } = await parseRecords(bytes, dialect, LIMITS.importRows + 1);
  if (fault) {
    let rowStart = fault.offset;
    while (bytes[rowStart] === LINE_FEED) rowStart += 1;
    const before = hint + bytes.toString('utf8', 0, rowStart);
    return refuse('invalid_input', fault.id, { line: lineAt(before, before.length), limit: LIMITS.importRowBytes });
  }
  return rows.length > LIMITS.importRows ? refuseTooManyRows() : ok([{ name: '', rows, delimited: true }]);
}

/** The separator is the one that yields the best header. Counting separators would be misled by commas in prose. */
async function chooseDialect(preview: Buffer, separators: string[]): Promise<Dialect> {
  const candidates = [];
  for (const separator of separators) {
    const { rows } = await parseRecords(preview, { separator, width: 1 }, HEADER_SEARCH_ROWS);
    const header = findHeader(rows) ?? { number: 0, cells: [] };
    candidates.push({ separator, width: usualWidth(rows), fields: countFields(header), columns: header.cells.length });
  }
  const [best] = candidates.sort((a, b) => b.fields - a.fields || b.columns - a.columns);
  return best && best.columns > 1 ? best : { separator: NO_SEPARATOR, width: 1 };
}
