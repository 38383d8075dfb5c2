import { and, eq, isNull } from 'drizzle-orm';
import { z } from 'zod';
import { inserter, param, prepared, preparedOne } from '@/db/query';
import type { Row } from '@/db/schema';
import type { Connection, Transaction } from '@/db/store';
import { actorNameSchema, findActorByName } from '@/lib/access/actors';
import { command, lookup } from '@/lib/access/verb';
import type { Context } from '@/lib/kernel/context';
import { passed, warned, type Receipt } from '@/lib/kernel/gates';
import { ok, refuse } from '@/lib/kernel/problem';
import type { PinnedTicket } from '@/lib/kernel/records';
import { reasonSchema } from '@/lib/kernel/text';
import { isoTime } from '@/lib/kernel/time';
import { record } from '@/lib/log/append';
import type { Subject } from '@/lib/log/events';
import { OUTWARD, UNTRUSTED } from '@/lib/policy/labels';
import { currentPolicy, type Grant, type Policy } from '@/lib/policy/policy';

// An agent that has read untrusted content is exposed, in every session, until a person clears it. That is committed
// before the content reaches the agent, so any call that the content could have steered finds it.

/** Reading a ticket by any other way counts as this tool. */
export const TICKET_TOOL = 'read_ticket';

type Reader = Pick<Row<'exposures'>, 'actorId' | 'actorName'>;

const insertExposure = inserter('exposures');
const selectOpen = preparedOne((db, { exposures }) =>
  db
    .select()
    .from(exposures)
    .where(and(eq(exposures.actorId, param('actorId')), isNull(exposures.clearedSeq))),
);
export const selectAllOpen = prepared((db, { exposures }) =>
  db
    .select()
    .from(exposures)
    .where(and(eq(exposures.workspaceId, param('workspaceId')), isNull(exposures.clearedSeq)))
    .orderBy(exposures.seq),
);

export function exposes({ sendsOutward }: Policy, { labels }: Grant): boolean {
  return sendsOutward && labels.includes(UNTRUSTED);
}

export async function expose(
  tx: Transaction,
  context: Context,
  { actorId, actorName }: Reader,
  tool: string,
  subject: Subject = {},
): Promise<void> {
  if (await selectOpen(tx, { actorId })) return;
  const seq = await record(tx, context, { type: 'agent.exposed', data: { agent: actorName, tool }, ...subject });
  const { workspaceId } = tx;
  await insertExposure(tx, { workspaceId, seq, actorId, actorName, tool, createdAt: context.now(), clearedSeq: null });
}

/** Called before an agent is handed a ticket's text outside any action. */
export async function exposeToTickets(context: Context): Promise<void> {
  const { store, workspaceId, actor } = context;
  if (actor.role !== 'agent' || !(await currentPolicy(context)).sendsOutward) return;
  const reader = { actorId: actor.id, actorName: actor.name };
  if (!(await selectOpen(store.reader, reader)))
    await store.write(workspaceId, (tx) => expose(tx, context, reader, TICKET_TOOL));
}

/** The gate for a call that would otherwise go ahead by itself. A suggestion is always made from untrusted text. */
export async function checkExposure(
  from: Connection,
  { labels }: Grant,
  actorId: string,
  ticket?: PinnedTicket,
): Promise<Receipt | undefined> {
  if (!labels.includes(OUTWARD)) return undefined;
  if (ticket) return warned('untrusted_content', 'exposure.suggestion');
  const open = await selectOpen(from, { actorId });
  return open
    ? warned('untrusted_content', 'exposure.open', { tool: open.tool })
    : passed('untrusted_content', 'exposure.none');
}

export const exposuresAnswer = z.object({
  items: z.array(z.object({ agent: z.string(), tool: z.string(), since: z.string() })),
});

async function presentOpen(from: Connection, workspaceId: string): Promise<z.output<typeof exposuresAnswer>> {
  const open = await selectAllOpen(from, { workspaceId });
  return {
    items: open.map(({ actorName, tool, createdAt }) => ({ agent: actorName, tool, since: isoTime(createdAt) })),
  };
}

export const listExposures = lookup({
  name: 'exposures.list',
  needs: 'audit',
  input: z.strictObject({}),
  run: async ({ store, workspaceId }) => ok(await presentOpen(store.reader, workspaceId)),
});

/** A person's word that the agent no longer carries what it read. Its cards that are waiting still need their decision. */
export const clearExposure = command({
  name: 'exposure.clear',
  needs: 'review',
  input: z.strictObject({ agent: actorNameSchema, reason: reasonSchema }),
  run: (context, { agent: name, reason }) =>
    context.store.write(context.workspaceId, async (tx) => {
      const { db, t, workspaceId } = tx;
      const agent = await findActorByName(tx, workspaceId, name);
      if (!agent) return refuse('not_found', 'harness.noSuchAgent', { name });
      const open = await selectOpen(tx, { actorId: agent.id });
      if (open) {
        const clearedSeq = await record(tx, context, { type: 'agent.cleared', data: { agent: agent.name, reason } });
        const isOpen = and(eq(t.exposures.workspaceId, workspaceId), eq(t.exposures.seq, open.seq));
        await db.update(t.exposures).set({ clearedSeq }).where(isOpen);
      }
      return ok(await presentOpen(tx, workspaceId));
    }),
});
