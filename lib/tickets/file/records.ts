import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { CsvError, parse } from 'csv-parse';
import { LIMITS } from '@/lib/kernel/limits';
import type { Row } from './row';

const CHUNK_BYTES = 16 * 1024;

export interface Dialect {
  separator: string;
  /** How many cells most rows have. It affects speed only. */
  width: number;
}

export interface Records {
  /** The rows that hold something. */
  rows: Row[];
  /** Why parsing stopped early, and the byte offset at which the last good row ended. */
  fault?: { id: 'import.unclosedQuote' | 'import.rowTooLong'; offset: number };
}

/** Splits UTF-8 with LF line ends into at most `maxRows` rows, letting other work run between chunks. */
export async function parseRecords(bytes: Buffer, { separator, width }: Dialect, maxRows: number): Promise<Records> {
  // csv-parse builds an Error for each row that is not as wide as the first. Under a title that is every row,
  // which takes several times as long, so a row of the usual width goes first.
  const lead = Buffer.from(`""${separator.repeat(width - 1)}\n`);
  const rows: Row[] = [];
  let rowStart = 0;
  let fault: Records['fault'];
  const isDone = (): boolean => fault !== undefined || rows.length >= maxRows;

  const parser = parse({
    delimiter: separator,
    record_delimiter: '\n',
    ltrim: true,
    relax_quotes: true,
    relax_column_count: true,
    skip_empty_lines: true,
    on_record: (record: string[], info): null => {
      if (isDone()) return null;
      const rowEnd = info.bytes - lead.length;
      const cells = record.some(startsWithQuote)
        ? settleQuotes(record, bytes.toString('utf8', rowStart, rowEnd))
        : record;
      if (cells === undefined) fault = { id: 'import.unclosedQuote', offset: rowStart };
      else if (cells.some((cell) => cell.trim() !== '')) {
        rows.push({ number: info.records - 1 + info.empty_lines, cells: cells.map((cell) => cell.trim()) });
      }
      rowStart = rowEnd;
      return null;
    },
  });

  async function* chunks(): AsyncGenerator<Buffer> {
    yield lead;
    for (let start = 0; start < bytes.length && !isDone(); start += CHUNK_BYTES) {
      yield bytes.subarray(start, start + CHUNK_BYTES);
      await setImmediate();
      if (start - rowStart > LIMITS.importRowBytes) fault ??= { id: 'import.rowTooLong', offset: rowStart };
    }
  }

  try {
    await pipeline(chunks, parser.resume());
  } catch (error) {
    if (!(error instanceof CsvError && error.code === 'CSV_QUOTE_NOT_CLOSED')) throw error;
    if (!isDone()) fault = { id: 'import.unclosedQuote', offset: rowStart };
  }
  return { rows, fault };
}

function startsWithQuote(cell: string): boolean {
  return cell.startsWith('"');
}

/**
 * csv-parse keeps a cell's quotes when anything follows the closing one. That is right for `"Sale" price is wrong`,
 * but not for padding, and over several lines it means that a quote left open has swallowed the rows below it.
 */
function settleQuotes(record: string[], written: string): string[] | undefined {
  const isQuoted = (value: string): boolean => written.includes(`"${value.replaceAll('"', '""')}"`);
  const cells: string[] = [];
  for (const cell of record) {
    const inner = cell.trimEnd().slice(1, -1);
    if (!startsWithQuote(cell) || isQuoted(cell)) cells.push(cell);
    else if (cell.trimEnd().endsWith('"') && isQuoted(inner)) cells.push(inner);
    else if (cell.includes('\n')) return undefined;
    else cells.push(cell);
  }
  return cells;
}
