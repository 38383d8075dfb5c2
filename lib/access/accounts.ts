import { and, eq, isNotNull, isNull, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { inserter, param, prepared, preparedOne } from '@/db/query';
import type { Tables } from '@/db/schema';
import type { Connection, Transaction } from '@/db/store';
import { newId } from '@/lib/kernel/ids';
import { LIMITS } from '@/lib/kernel/limits';
import { refuse, type Refusal } from '@/lib/kernel/problem';
import type { Role } from '@/lib/kernel/roles';
import { text } from '@/lib/kernel/text';

/** Someone who signs in: an actor, with their rows in better-auth's tables. */
export interface Person {
  id: string;
  name: string;
  role: Role;
  workspaceId: string;
  userId: string;
  email: string;
  passwordHash: string | null;
}

export const emailSchema = text(LIMITS.emailChars)
  .trim()
  .toLowerCase()
  .refine((email) => z.email().safeParse(email).success, 'people.notAnEmail');

/** Not a refinement of a schema, whose refusal would carry what it saw. */
export function refusePassword(password: string): Refusal | undefined {
  const { leastPasswordChars: least, passwordChars: most } = LIMITS;
  if (password.length >= least && password.length <= most) return undefined;
  return refuse('invalid_input', 'people.passwordLength', { field: 'password', least, most });
}

function personWhere(column: (t: Tables) => SQL): (from: Connection, value: string) => Promise<Person | undefined> {
  const select = preparedOne((db, t) =>
    db
      .select({
        id: t.actors.id,
        name: t.actors.name,
        role: t.actors.role,
        workspaceId: t.actors.workspaceId,
        userId: t.authUsers.id,
        email: t.authUsers.email,
        passwordHash: t.authAccounts.password,
      })
      .from(t.actors)
      .innerJoin(t.authUsers, eq(t.authUsers.id, t.actors.userId))
      .innerJoin(t.authAccounts, eq(t.authAccounts.userId, t.authUsers.id))
      .where(and(column(t), isNull(t.actors.removedAt))),
  );
  return (from, value) => select(from, { value });
}

export const findPerson = personWhere((t) => eq(t.actors.id, param('value')));
export const findPersonByUser = personWhere((t) => eq(t.authUsers.id, param('value')));
export const findPersonByEmail = personWhere((t) => eq(t.authUsers.email, param('value')));

const selectAdmins = prepared((db, { actors }) =>
  db
    .select({ id: actors.id })
    .from(actors)
    .where(
      and(
        eq(actors.workspaceId, param('workspaceId')),
        eq(actors.role, 'admin'),
        isNotNull(actors.userId),
        isNull(actors.removedAt),
      ),
    ),
);
const insertUser = inserter('authUsers');
const insertCredential = inserter('authAccounts');
const updatePassword = prepared((db, { authAccounts }) =>
  db
    .update(authAccounts)
    .set({ password: param('passwordHash'), updatedAt: param('now') })
    .where(eq(authAccounts.userId, param('userId'))),
);
const deleteSessions = prepared((db, { authSessions }) =>
  db.delete(authSessions).where(eq(authSessions.userId, param('userId'))),
);
const deleteUser = prepared((db, { authUsers }) => db.delete(authUsers).where(eq(authUsers.id, param('userId'))));

/** An admin who has only a token does not count: they cannot open the People page. */
export async function countBrowserAdmins(from: Connection, workspaceId: string): Promise<number> {
  return (await selectAdmins(from, { workspaceId })).length;
}

/** Writes what better-auth's own sign-up would, but inside the caller's transaction. Returns the user's id. */
export async function createAccount(
  tx: Transaction,
  account: { name: string; email: string; passwordHash: string },
  now: number,
): Promise<string> {
  const userId = newId('usr');
  const times = { createdAt: new Date(now), updatedAt: new Date(now) };
  await insertUser(tx, {
    id: userId,
    name: account.name,
    email: account.email,
    emailVerified: false,
    image: null,
    ...times,
  });
  await insertCredential(tx, {
    id: newId('acc'),
    userId,
    accountId: userId,
    providerId: 'credential',
    password: account.passwordHash,
    accessToken: null,
    refreshToken: null,
    idToken: null,
    accessTokenExpiresAt: null,
    refreshTokenExpiresAt: null,
    scope: null,
    ...times,
  });
  return userId;
}

/** Also signs the account out everywhere. */
export async function replacePassword(
  tx: Transaction,
  userId: string,
  passwordHash: string,
  now: number,
): Promise<void> {
  await updatePassword(tx, { userId, passwordHash, now });
  await deleteSessions(tx, { userId });
}

/** The password and the browser sessions go with it, and the e-mail address is free again. */
export async function deleteAccount(tx: Transaction, userId: string): Promise<void> {
  await deleteUser(tx, { userId });
}
