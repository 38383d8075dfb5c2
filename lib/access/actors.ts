import { and, eq } from 'drizzle-orm';
import { inserter, param, preparedOne } from '@/db/query';
import type { Row } from '@/db/schema';
import type { Connection, Transaction } from '@/db/store';
import { COMMAND_LINE, HARNESS, type Context } from '@/lib/kernel/context';
import { findHiddenCharacters } from '@/lib/kernel/hidden-characters';
import { newId } from '@/lib/kernel/ids';
import { LIMITS } from '@/lib/kernel/limits';
import type { Role } from '@/lib/kernel/roles';
import { fold, text } from '@/lib/kernel/text';
import { record } from '@/lib/log/append';

export type ActorRow = Row<'actors'>;

const RESERVED_NAMES = [COMMAND_LINE.name, HARNESS.name];

/** The log names people and agents by this, so it must be readable and must not pass for the server's own. */
export const actorNameSchema = text(LIMITS.nameChars)
  .trim()
  .normalize('NFC')
  .refine((name) => !/[\t\n\r]/.test(name) && findHiddenCharacters(name).length === 0, 'access.unreadableName')
  .refine((name) => !RESERVED_NAMES.includes(fold(name)), 'access.reservedName');

const insertActor = inserter('actors');
const selectByName = preparedOne((db, { actors }) =>
  db
    .select()
    .from(actors)
    .where(and(eq(actors.workspaceId, param('workspaceId')), eq(actors.foldedName, param('foldedName')))),
);
const selectById = preparedOne((db, { actors }) =>
  db
    .select()
    .from(actors)
    .where(and(eq(actors.workspaceId, param('workspaceId')), eq(actors.id, param('id')))),
);

export function findActor(from: Connection, workspaceId: string, id: string): Promise<ActorRow | undefined> {
  return selectById(from, { workspaceId, id });
}

export function findActorByName(from: Connection, workspaceId: string, name: string): Promise<ActorRow | undefined> {
  return selectByName(from, { workspaceId, foldedName: fold(name) });
}

export async function createActor(
  tx: Transaction,
  context: Context,
  actor: { name: string; role: Role; id?: string; userId?: string },
): Promise<ActorRow> {
  const { name, role } = actor;
  const row: ActorRow = {
    id: actor.id ?? newId('who'),
    workspaceId: tx.workspaceId,
    name,
    foldedName: fold(name),
    role,
    userId: actor.userId ?? null,
    createdAt: context.now(),
    removedAt: null,
  };
  await insertActor(tx, row);
  await record(tx, context, { type: 'actor.created', data: { id: row.id, name, role } });
  return row;
}
