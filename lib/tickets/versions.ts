import { and, eq, getTableColumns, type SQL } from 'drizzle-orm';
import { inserter, param, prepared, preparedOne } from '@/db/query';
import type { Row, Tables } from '@/db/schema';
import type { Connection, Transaction } from '@/db/store';
import type { Context } from '@/lib/kernel/context';
import { digestOf } from '@/lib/kernel/digest';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import type { PinnedTicket } from '@/lib/kernel/records';
import { maskSecrets } from '@/lib/kernel/secrets';
import { fold } from '@/lib/kernel/text';
import { RISKS, type Risk, type Ticket, type TicketInput } from '@/lib/kernel/ticket';
import { record } from '@/lib/log/append';

export type TicketVersion = Row<'ticketVersions'>;
export type CurrentTicket = TicketVersion & Pick<Row<'tickets'>, 'kind'>;

/** Joins a ticket to its present version. */
export function isCurrentVersion({ tickets, ticketVersions }: Tables): SQL | undefined {
  return and(
    eq(ticketVersions.workspaceId, tickets.workspaceId),
    eq(ticketVersions.key, tickets.key),
    eq(ticketVersions.version, tickets.version),
  );
}

function hasKey({ tickets }: Tables): SQL | undefined {
  return and(eq(tickets.workspaceId, param('workspaceId')), eq(tickets.foldedKey, param('foldedKey')));
}

const selectCurrent = preparedOne((db, t) =>
  db
    .select({ ...getTableColumns(t.ticketVersions), kind: t.tickets.kind })
    .from(t.tickets)
    .innerJoin(t.ticketVersions, isCurrentVersion(t))
    .where(hasKey(t)),
);
const selectHead = preparedOne((db, t) =>
  db.select({ key: t.tickets.key, version: t.tickets.version }).from(t.tickets).where(hasKey(t)),
);
const selectVersion = preparedOne((db, { ticketVersions: v }) =>
  db
    .select()
    .from(v)
    .where(and(eq(v.workspaceId, param('workspaceId')), eq(v.key, param('key')), eq(v.version, param('version')))),
);
const updateTicket = prepared((db, t) =>
  db
    .update(t.tickets)
    .set({ version: param('version'), kind: param('kind') })
    .where(hasKey(t)),
);
const insertTicket = inserter('tickets');
const insertVersion = inserter('ticketVersions');

/** The ticket that has this key in any spelling, and its present version number. Removed samples count. */
export function findTicketHead(
  from: Connection,
  workspaceId: string,
  key: string,
): Promise<{ key: string; version: number } | undefined> {
  return selectHead(from, { workspaceId, foldedKey: fold(key) });
}

export async function readTicket(from: Connection, workspaceId: string, key: string): Promise<Result<CurrentTicket>> {
  const ticket = await selectCurrent(from, { workspaceId, foldedKey: fold(key) });
  return ticket && ticket.kind !== 'removed' ? ok(ticket) : refuse('not_found', 'tickets.notFound', { key: echo(key) });
}

export function findTicketVersion(
  from: Connection,
  workspaceId: string,
  { key, version }: { key: string; version: number },
): Promise<TicketVersion | undefined> {
  return selectVersion(from, { workspaceId, key, version });
}

export function presentTicket({
  key,
  title,
  description,
  risk,
  source,
  version,
}: Pick<TicketVersion, keyof Ticket>): Ticket {
  return { key, title: title ?? undefined, description, risk: risk ?? undefined, source: source ?? undefined, version };
}

export function pin({ key, version, digest, risk }: TicketVersion): PinnedTicket {
  return { key, version, digest, risk };
}

export function ticketDigest({ key, title, description, risk, source }: TicketInput): string {
  return digestOf({ key, title, description, risk, source });
}

export interface MaskedTicket {
  ticket: TicketInput;
  /** The kinds of credential that were taken out. */
  masked: string[];
  /** The digest of the row that it is imported from. */
  rowDigest?: string;
}

/** A credential in the text is masked. One in the key is refused, because a masked key would name another ticket. */
export function maskTicket(input: TicketInput): Result<MaskedTicket> {
  const [kind] = maskSecrets(input.key).kinds;
  if (kind) return refuse('secret_in_input', 'input.secret', { field: 'key', kind });
  const description = maskSecrets(input.description);
  const title = maskSecrets(input.title ?? '');
  return ok({
    ticket: { ...input, description: description.text, title: title.text || undefined },
    masked: [...new Set([...description.kinds, ...title.kinds])],
  });
}

function rank(risk: Risk | null | undefined): number {
  return risk ? RISKS.indexOf(risk) : -1;
}

export interface StoredTicket {
  ticket: TicketVersion;
  change: 'created' | 'updated' | 'unchanged';
  /** The event that logged the change, if there was one. */
  seq?: number;
}

interface Comparison {
  change: StoredTicket['change'];
  digest: string;
  earlier?: CurrentTicket;
}

/** What storing this ticket would do. */
export async function compareTicket(
  from: Connection,
  workspaceId: string,
  ticket: TicketInput,
): Promise<Result<Comparison>> {
  const { key } = ticket;
  const earlier = await selectCurrent(from, { workspaceId, foldedKey: fold(key) });
  if (earlier && earlier.key !== key)
    return refuse('invalid_input', 'tickets.keyClash', { field: 'key', key, existing: earlier.key });
  const digest = ticketDigest(ticket);
  if (!earlier || earlier.kind === 'removed') return ok({ change: 'created', digest, earlier });
  return ok({ change: earlier.digest === digest ? 'unchanged' : 'updated', digest, earlier });
}

/** Stores the ticket as its key's next version, unless nothing has changed. */
export async function storeTicket(
  tx: Transaction,
  context: Context,
  { ticket, masked, rowDigest }: MaskedTicket,
  kind: 'own' | 'sample',
): Promise<Result<StoredTicket>> {
  const { workspaceId } = tx;
  const { key, risk, source } = ticket;
  const compared = await compareTicket(tx, workspaceId, ticket);
  if (!compared.ok) return compared;
  const { change, digest, earlier } = compared.value;
  if (earlier && change === 'unchanged') return ok({ ticket: earlier, change });

  const live = change === 'updated' ? earlier : undefined;
  // Remembering the highest level means that lowering it in two steps hides nothing.
  const highest = RISKS[Math.max(rank(live?.risk), rank(live?.loweredFrom))];
  const version = (earlier?.version ?? 0) + 1;
  const row: TicketVersion = {
    workspaceId,
    key,
    version,
    title: ticket.title ?? null,
    description: ticket.description,
    risk: risk ?? null,
    source: source ?? null,
    loweredFrom: highest && rank(highest) > rank(risk) ? highest : null,
    digest,
    authorName: context.actor.name,
    createdAt: context.now(),
    erasedAt: null,
  };
  const seq = await record(tx, context, {
    type: 'ticket.saved',
    data: { key, version, digest, risk, source, masked: masked.length > 0 ? masked : undefined, row: rowDigest },
  });
  await insertVersion(tx, row);
  await (earlier ? updateTicket : insertTicket)(tx, { workspaceId, foldedKey: fold(key), key, version, seq, kind });
  return ok({ ticket: row, change, seq });
}
