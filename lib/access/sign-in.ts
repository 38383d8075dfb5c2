import { z } from 'zod';
import { DEFAULT_WORKSPACE, type Context, type Core } from '@/lib/kernel/context';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { record } from '@/lib/log/append';
import { countBrowserAdmins, emailSchema, findPersonByEmail, findPersonByUser, type Person } from './accounts';
import { authOf } from './auth';
import type { SessionCookie } from './better-auth';
import { contextFor } from './context';
import { countAttempt, forgetAttempts } from './sign-in-attempts';
import { visitorVerb } from './visitor-verb';

const cookiesSchema = z.strictObject({ cookieHeader: z.string() });

export function contextOfPerson(core: Core, { id, name, role, workspaceId }: Person): Context {
  return contextFor(core, { id, name, role }, workspaceId);
}

export async function startBrowserSession(core: Core, email: string, password: string): Promise<Result<SessionCookie>> {
  const auth = await authOf(core);
  const person = await findPersonByEmail(core.store.reader, email);
  const cookie = await auth.signIn(email, password);
  if (!cookie || !person) {
    core.logger.warn({ actorId: person?.id }, 'a sign-in failed');
    return refuse('unauthenticated', 'people.wrongPassword');
  }
  return core.store.write(person.workspaceId, async (tx) => {
    // Checking a password takes long enough for a reset to land meanwhile. The cookie is then never handed out.
    const current = await findPersonByEmail(tx, email);
    if (current?.passwordHash !== person.passwordHash) return refuse('unauthenticated', 'people.wrongPassword');
    await record(tx, contextOfPerson(core, current), { type: 'actor.signed_in', data: {} });
    return ok(cookie);
  });
}

export const signIn = visitorVerb({
  name: 'sign_in',
  input: z.strictObject({ email: emailSchema, password: z.string() }),
  async run(core, { email, password }) {
    const result = (await countAttempt(core, email)) ?? (await startBrowserSession(core, email, password));
    if (result.ok) await forgetAttempts(core, email);
    return result;
  },
});

/** Ends the browser's session, and names the cookie that it can now drop. */
export const signOut = visitorVerb({
  name: 'sign_out',
  input: cookiesSchema,
  async run(core, { cookieHeader }) {
    const auth = await authOf(core);
    await auth.signOut(cookieHeader);
    return ok({ cookieName: auth.cookieName });
  },
});

/** The person is looked up each time, so a new role or a removal holds for their next request. */
export const authenticateBrowser = visitorVerb({
  name: 'authenticate',
  input: cookiesSchema,
  async run(core, { cookieHeader }) {
    const userId = cookieHeader && (await (await authOf(core)).userIdOf(cookieHeader));
    const person = userId && (await findPersonByUser(core.store.reader, userId));
    return person ? ok(contextOfPerson(core, person)) : refuse('unauthenticated', 'people.notSignedIn');
  },
});

/** Whether the installation still waits for its first admin. */
export const awaitsSetup = visitorVerb({
  name: 'setup.check',
  input: z.strictObject({}),
  run: async (core) => ok((await countBrowserAdmins(core.store.reader, DEFAULT_WORKSPACE)) === 0),
});
