import { stringify } from 'csv-stringify/sync';
import { workbook } from '@/test/workbook';
import { makeTickets } from '../cycle/tickets';

export const FORMATS = ['csv', 'xlsx', 'json', 'jsonl'] as const;

export type Format = (typeof FORMATS)[number];

/** A helpdesk's export, in English and Chinese, with columns of its own beside the ticket's. */
export function makeFile(count: number, format: Format): Buffer {
  const records = makeTickets(0, count).map(({ description, risk }, index) => ({
    'Issue key': `SUP-${index + 1}`,
    Description: description,
    Priority: risk,
    Status: index % 3 ? 'Open' : 'Waiting for customer',
    Reporter: `customer${(index * 7919) % 50_000}@example.com`,
    Created: new Date(1_700_000_000_000 + index * 61_000).toISOString(),
  }));
  if (format === 'csv') return Buffer.from(stringify(records, { header: true }));
  if (format === 'xlsx') return workbook({ Tickets: [Object.keys(records[0] ?? {}), ...records.map(Object.values)] });
  return Buffer.from(
    format === 'json' ? JSON.stringify(records) : records.map((each) => JSON.stringify(each)).join('\n'),
  );
}
