import { eq } from 'drizzle-orm';
import { inserter, param, preparedOne, updater } from '@/db/query';
import type { Connection } from '@/db/store';
import { contextFor } from '@/lib/access/context';
import type { Context } from '@/lib/kernel/context';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { teaches, type Class, type Learner } from './seats';

export const insertClass = inserter('classes');

const updateClass = updater('classes', [
  'code',
  'codeExpiresAt',
  'seatLimit',
  'clock',
  'announcement',
  'tickets',
  'updatedAt',
]);
const selectClass = preparedOne((db, { classes }) =>
  db
    .select()
    .from(classes)
    .where(eq(classes.id, param('id'))),
);
const selectByCode = preparedOne((db, { classes }) =>
  db
    .select()
    .from(classes)
    .where(eq(classes.code, param('code'))),
);

export function findClass(from: Connection, id: string): Promise<Class | undefined> {
  return selectClass(from, { id });
}

export function findClassByCode(from: Connection, code: string): Promise<Class | undefined> {
  return selectByCode(from, { code });
}

/** Another trainer's class is answered as if there were none. */
export async function readOwnClass(
  context: Context,
  id: string,
  from: Connection = context.store.reader,
): Promise<Result<Class>> {
  const group = await findClass(from, id);
  return group && teaches(context, group) ? ok(group) : refuse('not_found', 'lab.noSuchClass', { id: echo(id) });
}

/** A class is no workspace, so its changes take a lock of their own, named by its id. */
export function changeClass(
  context: Context,
  id: string,
  change: (group: Class) => Result<Partial<Class>>,
): Promise<Result<Class>> {
  return context.store.write(id, async (tx) => {
    const found = await readOwnClass(context, id, tx);
    if (!found.ok) return found;
    const changes = change(found.value);
    if (!changes.ok) return changes;
    const changed = { ...found.value, ...changes.value, updatedAt: Math.max(context.now(), found.value.updatedAt + 1) };
    await updateClass(tx, changed);
    return ok(changed);
  });
}

/** The trainer in a learner's workspace, with no more rights than the role given. */
export function visit(context: Context, { attempt }: Learner, role: 'auditor' | 'reviewer' = 'auditor'): Context {
  return contextFor(context, { ...context.actor, role }, attempt.workspaceId);
}
