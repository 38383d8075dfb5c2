// Fills a data folder by the real verbs. Arguments: the folder, how many actions, and how many of them are to wait.
import { randomUUID } from 'node:crypto';
import { contextFor } from '@/lib/access/context';
import { valueOf } from '@/lib/cli/failure';
import { openCore, verbs } from '@/lib/countersign';
import { COMMAND_LINE, DEFAULT_WORKSPACE } from '@/lib/kernel/context';
import { advanceCheckpoint } from '@/lib/log/checkpoints';
import { readHead } from '@/lib/log/read';
import { makeTickets } from '../cycle/tickets';
import { actorWith, adminCookie } from '../scale/people';

const AT_ONCE = 50;
const AGENTS = 5;

const [dataDir = '', ...sizes] = process.argv.slice(2);
const [actions = 0, pending = 0] = sizes.map(Number);
const core = await openCore({ dataDir });
const commandLine = contextFor(core, COMMAND_LINE);
const agents = await Promise.all(
  Array.from({ length: AGENTS }, (_, index) => actorWith(core, 'agent', `agent-${index}`)),
);
const cookie = await adminCookie(core);

for (let from = 0; from < pending; from += AT_ONCE) {
  await Promise.all(
    makeTickets(from, AT_ONCE).map(async (ticket, offset) => {
      const agent = contextFor(core, agents[offset % AGENTS] ?? COMMAND_LINE);
      const { key } = ticket;
      valueOf(await verbs.saveTicket(commandLine, ticket));
      // The actions that are over lie between those that wait, as they would after months of use.
      for (let read = 1; read < actions / pending; read++)
        valueOf(await verbs.callTool(agent, { tool: 'read_ticket', input: { key } }));
      valueOf(await verbs.runTicket(agent, { key, idempotencyKey: randomUUID() }));
    }),
  );
}
const head = await readHead(core.store.reader, DEFAULT_WORKSPACE);
while (valueOf(await verbs.countInbox(commandLine, {})).seq < head.seq);
await advanceCheckpoint(core, DEFAULT_WORKSPACE);
await core.store.close();
console.log(cookie);
