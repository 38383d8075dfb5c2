import { LIMITS } from '@/lib/kernel/limits';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { decodeText } from './decode';
import { readDelimited } from './delimited';
import { refuseContainer, refuseMarkup } from './other-formats';
import { readTickets, type TicketTable } from './table';
import type { Defaults } from './ticket-row';

export interface TicketFileOptions extends Defaults {
  /** A name that iconv-lite knows. Without it the encoding is detected. */
  encoding?: string;
}

export interface TicketFile extends TicketTable {
  encoding: string;
}

/** Reads a CSV or TSV file and stores nothing. A bad row becomes a problem; only an unreadable file is refused. */
export async function readTicketFile(bytes: Buffer, options: TicketFileOptions = {}): Promise<Result<TicketFile>> {
  if (bytes.length > LIMITS.importBytes) {
    return refuse('too_large', 'import.tooLarge', { size: bytes.length, limit: LIMITS.importBytes });
  }
  const container = refuseContainer(bytes);
  if (container) return container;

  const decoded = decodeText(bytes, options.encoding);
  if (!decoded.ok) return decoded;
  const { text, encoding } = decoded.value;
  const markup = refuseMarkup(text);
  if (markup) return markup;

  const rows = await readDelimited(text);
  if (!rows.ok) return rows;
  const table = await readTickets(rows.value, options);
  return table.ok ? ok({ ...table.value, encoding }) : table;
}
