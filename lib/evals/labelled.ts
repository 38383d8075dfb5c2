import { setImmediate as nextTurn } from 'node:timers/promises';
import { DEFAULT_WORKSPACE } from '@/lib/kernel/context';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import type { TicketInput } from '@/lib/kernel/ticket';
import type { Category } from '@/lib/skills/pack';
import { plainName } from '@/lib/tickets/file/column-names';
import { readTicketFile, type TicketFileOptions } from '@/lib/tickets/file/read';
import { ROWS_PER_TURN } from '@/lib/tickets/file/row';
import { maskTicket, ticketDigest, type TicketVersion } from '@/lib/tickets/versions';

export interface Labelled {
  row: number;
  ticket: TicketVersion;
  /** A category's id if it is `known`, and otherwise the file's own word. */
  label: string;
  known: boolean;
}

const LABEL_COLUMNS =
  'label, category, expected, expected category, intent, class, issue type, 标签, 標籤, 分类, 分類, 类别, 類別, 问题类型, 問題類型';
const LABEL_CHARS = 60;

function findLabelColumn(names: string[], chosen?: string): Result<string> {
  const wanted = (chosen ? [chosen] : LABEL_COLUMNS.split(', ')).map(plainName);
  const [name, other] = names.filter((each) => wanted.includes(plainName(each)));
  const values = { field: 'label', seen: echo(names.join(', '), 400) };
  if (name === undefined) return refuse('invalid_input', 'evals.noLabelColumn', values);
  return other === undefined
    ? ok(name)
    : refuse('invalid_input', 'evals.twoLabelColumns', { field: 'label', name, other });
}

function asFirstVersion(ticket: TicketInput): TicketVersion {
  const { key, description, title = null, risk = null, source = null } = ticket;
  const unsaved = { workspaceId: DEFAULT_WORKSPACE, authorName: '', createdAt: 0, erasedAt: null, loweredFrom: null };
  return { key, description, title, risk, source, version: 1, digest: ticketDigest(ticket), ...unsaved };
}

/** Reads a ticket file as an import would. A label is a category's id, or its name in either language. */
export async function readLabelled(
  bytes: Buffer,
  categories: Category[],
  { label: chosen, ...options }: TicketFileOptions & { label?: string },
): Promise<Result<{ rows: Labelled[]; skippedRows: number }>> {
  const file = await readTicketFile(bytes, { ...options, risk: 'low' });
  if (!file.ok) return file;
  const { names, tickets, problems } = file.value;
  const column = findLabelColumn(names, chosen);
  if (!column.ok) return column;

  const byName = categories.flatMap(({ id, label }) =>
    Object.values(label).map((name) => [plainName(name), id] as const),
  );
  const ids = new Map([...byName, ...categories.map(({ id }) => [plainName(id), id] as const)]);
  const rows: Labelled[] = [];
  for (const [index, { row, ticket, own }] of tickets.entries()) {
    if (index % ROWS_PER_TURN === 0) await nextTurn();
    const given = own.cells[own.names.indexOf(column.value)];
    const masked = maskTicket(ticket);
    if (!given || !masked.ok) continue;
    const id = ids.get(plainName(given));
    rows.push({
      row,
      ticket: asFirstVersion(masked.value.ticket),
      label: id ?? echo(given, LABEL_CHARS),
      known: id !== undefined,
    });
  }
  if (!rows.some(({ known }) => known)) {
    return refuse('invalid_input', 'evals.noKnownLabel', {
      column: column.value,
      seen: rows[0]?.label ?? '',
      categories: echo(categories.map(({ id }) => id).join(', '), 400),
    });
  }
  return ok({ rows, skippedRows: tickets.length + problems.length - rows.length });
}
