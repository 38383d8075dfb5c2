import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { decodeText } from './decode';
import { readDelimited } from './delimited';
import { readJson } from './json';
import type { Sheet } from './row';
import { readWorkbook } from './workbook';

const ZIP = '504b0304';
/** The first bytes, in hex, of what people pick by mistake. A workbook with a password starts as an old one does. */
const SIGNATURES = { xls: 'd0cf11e0', gzip: '1f8b', pdf: '255044462d' };

// A bracket alone is not enough: a title such as "[Export] Open tickets" starts with one too.
const JSON_START = /^\s*(\{\s*["'}]|\[\s*["[{\]])/;
/** The fence around JSON that was copied from a chat, or a comment above it. */
const LEAD = /^\s*(?:```[a-z]*|\/\/.*)/;
/** Several helpdesks export HTML under the name `.xls`. */
const MARKUP_START = /^\s*<(\?xml|!doctype|html|table|meta)\b/i;

export interface Sheets {
  format: 'csv' | 'xlsx' | 'json';
  /** A workbook has none. */
  encoding?: string;
  sheets: Sheet[];
}

function labelled(sheets: Result<Sheet[]>, label: Omit<Sheets, 'sheets'>): Result<Sheets> {
  return sheets.ok ? ok({ ...label, sheets: sheets.value }) : sheets;
}

/** The content tells the format, since a file's name often does not. */
export async function readSheets(bytes: Buffer, namedEncoding?: string): Promise<Result<Sheets>> {
  const start = bytes.toString('hex', 0, 8);
  if (start.startsWith(ZIP)) return labelled(await readWorkbook(bytes), { format: 'xlsx' });
  const format = Object.entries(SIGNATURES).find(([, signature]) => start.startsWith(signature))?.[0];
  if (format) return refuse('invalid_input', 'import.otherFormat', { format });

  const decoded = decodeText(bytes, namedEncoding);
  if (!decoded.ok) return decoded;
  const { encoding } = decoded.value;
  // DOS tools end a file with Ctrl-Z.
  const text = decoded.value.text.replace(/\x1a$/, '');
  if (MARKUP_START.test(text)) return refuse('invalid_input', 'import.otherFormat', { format: 'markup' });
  const bare = LEAD.test(text) ? text.replace(LEAD, '').trimEnd().replace(/```$/, '') : text;
  return JSON_START.test(bare)
    ? labelled(await readJson(bare), { format: 'json', encoding })
    : labelled(await readDelimited(text), { format: 'csv', encoding });
}
