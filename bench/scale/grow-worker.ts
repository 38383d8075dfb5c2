// Fills a data folder by the real verbs, until its log is long enough. Arguments: the folder and the number of events.
import { randomUUID } from 'node:crypto';
import { contextFor } from '@/lib/access/context';
import { valueOf } from '@/lib/cli/failure';
import { openCore, verbs } from '@/lib/countersign';
import { DEFAULT_WORKSPACE } from '@/lib/kernel/context';
import { advanceCheckpoint } from '@/lib/log/checkpoints';
import { readHead } from '@/lib/log/read';
import { cardOf } from '../cycle/card';
import type { Ticket } from '../cycle/driver';
import { makeTickets } from '../cycle/tickets';
import type { Grown } from './grow';
import { actorWith, adminCookie } from './people';

const AT_ONCE = 64;
const LEFT_WAITING_ONE_IN = 14;

const [dataDir = '', wanted = ''] = process.argv.slice(2);
const core = await openCore({ dataDir });
const [agent, reviewer] = [await actorWith(core, 'agent'), await actorWith(core, 'reviewer')];
const grown: Grown = { events: 0, tickets: 0, cookie: await adminCookie(core) };

async function work(ticket: Ticket): Promise<void> {
  const waits = ++grown.tickets % LEFT_WAITING_ONE_IN === 0;
  valueOf(await verbs.saveTicket(contextFor(core, reviewer), ticket));
  const run = await verbs.runTicket(contextFor(core, agent), { key: ticket.key, idempotencyKey: randomUUID() });
  const { id: actionId, fingerprint } = cardOf(ticket.key, valueOf(run).submission);
  if (waits) return;
  valueOf(await verbs.decideAction(contextFor(core, reviewer), { actionId, verdict: 'approve', fingerprint }));
}

while (grown.events < Number(wanted)) {
  await Promise.all(makeTickets(grown.tickets, AT_ONCE).map(work));
  grown.events = (await readHead(core.store.reader, DEFAULT_WORKSPACE)).seq;
}
await advanceCheckpoint(core, DEFAULT_WORKSPACE);
await core.store.close();
console.log(JSON.stringify(grown));
