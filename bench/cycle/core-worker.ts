// Countersign's verbs, called in process. Argument: the data folder.
import { randomUUID } from 'node:crypto';
import { contextFor } from '@/lib/access/context';
import { valueOf } from '@/lib/cli/failure';
import { openCore, verbs } from '@/lib/countersign';
import { COMMAND_LINE, type Actor } from '@/lib/kernel/context';
import type { Role } from '@/lib/kernel/roles';
import { cardOf } from './card';
import { serveRounds } from './serve-rounds';

const [dataDir = ''] = process.argv.slice(2);
const core = await openCore({ dataDir });

async function actorWith(role: Role): Promise<Actor> {
  const { token } = valueOf(await verbs.createToken(contextFor(core, COMMAND_LINE), { role, name: role }));
  return valueOf(await verbs.authenticateToken(core, token)).actor;
}

const agent = await actorWith('agent');
const reviewer = await actorWith('reviewer');

serveRounds({
  addTicket: async (ticket) => valueOf(await verbs.saveTicket(contextFor(core, reviewer), ticket)),
  async cycle({ key }) {
    const run = await verbs.runTicket(contextFor(core, agent), { key, idempotencyKey: randomUUID() });
    const { id: actionId, fingerprint } = cardOf(key, valueOf(run).submission);
    const decided = await verbs.decideAction(contextFor(core, reviewer), { actionId, verdict: 'approve', fingerprint });
    return { key, actionId, state: valueOf(decided).state };
  },
  close: () => core.store.close(),
});
