import { z } from 'zod';
import type { Connection } from '@/db/store';
import { COMMAND_LINE } from '@/lib/kernel/context';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { record } from '@/lib/log/append';
import { emailSchema, findPerson, findPersonByEmail, refusePassword, replacePassword, type Person } from './accounts';
import { authOf } from './auth';
import { createLink, findUsableLink, revokeLinks, spendLink, type Link } from './links';
import { contextOfPerson, startBrowserSession } from './sign-in';
import { forgetAttempts } from './sign-in-attempts';
import { command } from './verb';
import { visitorVerb } from './visitor-verb';

/** A link for a new password, which ends any earlier one. An admin who could make it could decide as anyone. */
export const createResetLink = command({
  name: 'password.link',
  needs: 'administer',
  input: z.strictObject({ email: emailSchema }),
  async run(context, { email }) {
    if (context.actor.id !== COMMAND_LINE.id) return refuse('forbidden', 'people.commandLineOnly');
    return context.store.write(context.workspaceId, async (tx) => {
      const person = await findPersonByEmail(tx, email);
      if (person?.workspaceId !== tx.workspaceId) return refuse('not_found', 'people.noAccount');
      await revokeLinks(tx, context, ({ actorId }) => actorId === person.id);
      const link = await createLink(tx, context, { kind: 'password_reset', role: person.role, person });
      return ok({ ...link, name: person.name });
    });
  },
});

async function findReset(
  from: Connection,
  secret: string,
  now: number,
): Promise<Result<{ link: Link; person: Person }>> {
  const found = await findUsableLink(from, secret, ['password_reset'], now);
  if (!found.ok) return found;
  const link = found.value;
  const person = link.actorId && (await findPerson(from, link.actorId));
  return person ? ok({ link, person }) : refuse('expired', 'people.linkEnded', { kind: link.kind, why: 'ended' });
}

/** Whose password a link resets. Looking does not use it up. */
export const readResetLink = visitorVerb({
  name: 'password.read_link',
  input: z.strictObject({ secret: z.string() }),
  async run({ store, now }, { secret }) {
    const found = await findReset(store.reader, secret, now());
    return found.ok ? ok({ name: found.value.person.name, email: found.value.person.email }) : found;
  },
});

/** Sets the password, ends every browser session of that person, and starts a new one. */
export const resetPassword = visitorVerb({
  name: 'password.reset',
  input: z.strictObject({ secret: z.string(), password: z.string() }),
  async run(core, { secret, password }) {
    const offered = await findReset(core.store.reader, secret, core.now());
    if (!offered.ok) return offered;
    const unfit = refusePassword(password);
    if (unfit) return unfit;
    const passwordHash = await (await authOf(core)).hashPassword(password);

    const { link, person } = offered.value;
    const refusal = await core.store.write(person.workspaceId, async (tx) => {
      const still = await findReset(tx, secret, core.now());
      if (!still.ok) return still;
      const context = contextOfPerson(core, person);
      await replacePassword(tx, person.userId, passwordHash, core.now());
      await spendLink(tx, context, link);
      await record(tx, context, { type: 'password.changed', data: {} });
      return undefined;
    });
    if (refusal) return refusal;
    await forgetAttempts(core, person.email);
    return startBrowserSession(core, person.email, password);
  },
});
