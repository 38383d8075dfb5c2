import { z } from 'zod';
import type { Connection } from '@/db/store';
import { COMMAND_LINE, HARNESS } from '@/lib/kernel/context';
import { newId } from '@/lib/kernel/ids';
import { refuseSecrets } from '@/lib/kernel/parse';
import { ok, refuse, type Refusal } from '@/lib/kernel/problem';
import { recordRefusal } from '@/lib/log/append';
import { countBrowserAdmins, createAccount, emailSchema, findPersonByEmail, refusePassword } from './accounts';
import { actorNameSchema, createActor, findActor, findActorByName } from './actors';
import { authOf } from './auth';
import { contextFor } from './context';
import { createLink, findUsableLink, revokeLinks, spendLink, type Link } from './links';
import { startBrowserSession } from './sign-in';
import { command } from './verb';
import { visitorVerb } from './visitor-verb';

const JOINING: Link['kind'][] = ['setup', 'invitation'];

/** A link for the first admin, which ends any earlier one. There is none once an admin can sign in. */
export const createSetupLink = command({
  name: 'setup.link',
  needs: 'administer',
  input: z.strictObject({}),
  async run(context) {
    if (context.actor.id !== COMMAND_LINE.id) return refuse('forbidden', 'people.commandLineOnly');
    return context.store.write(context.workspaceId, async (tx) => {
      await revokeLinks(tx, context, ({ kind }) => kind === 'setup');
      if ((await countBrowserAdmins(tx, tx.workspaceId)) > 0) return ok(undefined);
      return ok(await createLink(tx, context, { kind: 'setup', role: 'admin' }));
    });
  },
});

/** What a link offers. Looking does not use it up, so a chat program's preview does no harm. */
export const readJoinLink = visitorVerb({
  name: 'join.read',
  input: z.strictObject({ secret: z.string() }),
  async run({ store, now }, { secret }) {
    const found = await findUsableLink(store.reader, secret, JOINING, now());
    if (!found.ok) return found;
    const { kind, role, workspaceId, createdById } = found.value;
    const inviter = (await findActor(store.reader, workspaceId, createdById)) ?? COMMAND_LINE;
    return ok({ kind, role, inviter: inviter.name });
  },
});

async function refuseTaken(
  from: Connection,
  workspaceId: string,
  name: string,
  email: string,
): Promise<Refusal | undefined> {
  if (await findActorByName(from, workspaceId, name)) {
    return refuse('invalid_input', 'people.nameTaken', { field: 'name', name });
  }
  if (await findPersonByEmail(from, email)) return refuse('invalid_input', 'people.emailTaken', { field: 'email' });
  return undefined;
}

/** Makes the account and the actor and uses the link up, all or none, and then signs the person in. */
export const join = visitorVerb({
  name: 'join',
  input: z.strictObject({ secret: z.string(), name: actorNameSchema, email: emailSchema, password: z.string() }),
  async run(core, { secret, name, email, password }) {
    // Hashing is costly, so only the holder of a link gets that far.
    const offered = await findUsableLink(core.store.reader, secret, JOINING, core.now());
    if (!offered.ok) return offered;
    const unfit = refuseSecrets({ name }) ?? refusePassword(password);
    if (unfit) return unfit;
    const passwordHash = await (await authOf(core)).hashPassword(password);

    const { workspaceId, role } = offered.value;
    const refusal = await core.store.write(workspaceId, async (tx) => {
      const link = await findUsableLink(tx, secret, JOINING, core.now());
      const late = link.ok ? await refuseTaken(tx, workspaceId, name, email) : link;
      if (late) return recordRefusal(tx, contextFor(core, HARNESS, workspaceId), 'join', late);

      const context = contextFor(core, { id: newId('who'), name, role }, workspaceId);
      const userId = await createAccount(tx, { name, email, passwordHash }, core.now());
      await createActor(tx, context, { ...context.actor, userId });
      await spendLink(tx, context, offered.value);
      return undefined;
    });
    return refusal ?? startBrowserSession(core, email, password);
  },
});
