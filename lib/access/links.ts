import { and, asc, eq, gt, isNull } from 'drizzle-orm';
import { inserter, param, prepared, preparedOne } from '@/db/query';
import type { Row } from '@/db/schema';
import type { Connection, Transaction } from '@/db/store';
import { COMMAND_LINE, type Context } from '@/lib/kernel/context';
import { sha256 } from '@/lib/kernel/digest';
import { newId, newSecret } from '@/lib/kernel/ids';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { can, type Role } from '@/lib/kernel/roles';
import { DAY_MS, HOUR_MS, isoTime } from '@/lib/kernel/time';
import { record } from '@/lib/log/append';
import { countBrowserAdmins } from './accounts';
import { findActor } from './actors';

export type Link = Row<'links'>;

export interface NewLink {
  id: string;
  /** Holds the secret, which is not stored and cannot be shown again. */
  path: string;
  expiresAt: string;
}

const KINDS = {
  setup: { page: '/join', lifetimeMs: DAY_MS },
  invitation: { page: '/join', lifetimeMs: 7 * DAY_MS },
  password_reset: { page: '/reset', lifetimeMs: HOUR_MS },
} as const satisfies Record<Link['kind'], unknown>;

const insertLink = inserter('links');
const selectByDigest = preparedOne((db, { links }) =>
  db
    .select()
    .from(links)
    .where(eq(links.digest, param('digest'))),
);
const selectById = preparedOne((db, { links }) =>
  db
    .select()
    .from(links)
    .where(and(eq(links.workspaceId, param('workspaceId')), eq(links.id, param('id')))),
);
const selectOpen = prepared((db, { links }) =>
  db
    .select()
    .from(links)
    .where(and(eq(links.workspaceId, param('workspaceId')), isNull(links.endedAt), gt(links.expiresAt, param('now'))))
    .orderBy(asc(links.createdAt), asc(links.id)),
);
const updateEnded = prepared((db, { links }) =>
  db
    .update(links)
    .set({ endedAt: param('now'), actorId: param('actorId') })
    .where(eq(links.id, param('id'))),
);

export function findLink(from: Connection, workspaceId: string, id: string): Promise<Link | undefined> {
  return selectById(from, { workspaceId, id });
}

export function readOpenLinks(from: Connection, context: Context): Promise<Link[]> {
  return selectOpen(from, { workspaceId: context.workspaceId, now: context.now() });
}

export async function createLink(
  tx: Transaction,
  context: Context,
  { kind, role, person }: { kind: Link['kind']; role: Role; person?: { id: string; name: string } },
): Promise<NewLink> {
  const id = newId('lnk');
  const secret = newSecret();
  const createdAt = context.now();
  const expiresAt = createdAt + KINDS[kind].lifetimeMs;
  await insertLink(tx, {
    id,
    digest: sha256(secret),
    workspaceId: tx.workspaceId,
    kind,
    role,
    actorId: person?.id ?? null,
    createdById: context.actor.id,
    createdAt,
    expiresAt,
    endedAt: null,
  });
  const data = { id, kind, role, expiresAt: isoTime(expiresAt), name: person?.name };
  await record(tx, context, { type: 'link.created', data });
  return { id, path: `${KINDS[kind].page}/${secret}`, expiresAt: data.expiresAt };
}

/** Revokes each open link that matches. */
export async function revokeLinks(tx: Transaction, context: Context, matches: (link: Link) => boolean): Promise<void> {
  for (const { id, kind, actorId } of (await readOpenLinks(tx, context)).filter(matches)) {
    await updateEnded(tx, { id, actorId, now: context.now() });
    await record(tx, context, { type: 'link.revoked', data: { id, kind } });
  }
}

/** Ends a link as used by the context's actor. */
export async function spendLink(tx: Transaction, context: Context, { id, kind }: Link): Promise<void> {
  await updateEnded(tx, { id, actorId: context.actor.id, now: context.now() });
  await record(tx, context, { type: 'link.used', data: { id, kind } });
}

/** Whether the reason for which the link was made still holds. */
async function isWarranted(from: Connection, link: Link): Promise<boolean> {
  if (link.kind === 'setup') return (await countBrowserAdmins(from, link.workspaceId)) === 0;
  if (link.createdById === COMMAND_LINE.id) return true;
  // A request that was already under way can store its invitation just after its maker was demoted.
  const maker = await findActor(from, link.workspaceId, link.createdById);
  return maker !== undefined && maker.removedAt === null && can(maker, 'administer');
}

/** The link with this secret, if it is of one of these kinds and can be used now. It changes nothing. */
export async function findUsableLink(
  from: Connection,
  secret: string,
  kinds: Link['kind'][],
  now: number,
): Promise<Result<Link>> {
  const link = await selectByDigest(from, { digest: sha256(secret) });
  if (!link || !kinds.includes(link.kind)) return refuse('not_found', 'people.linkUnknown');
  if (link.endedAt !== null || !(await isWarranted(from, link))) {
    return refuse('expired', 'people.linkEnded', { kind: link.kind, why: 'ended' });
  }
  return link.expiresAt > now ? ok(link) : refuse('expired', 'people.linkEnded', { kind: link.kind, why: 'expired' });
}
