import { and, count, eq, ne } from 'drizzle-orm';
import { z } from 'zod';
import type { Transaction } from '@/db/store';
import { createActor, findActorByName } from '@/lib/access/actors';
import { contextFor } from '@/lib/access/context';
import { command, lookup } from '@/lib/access/verb';
import { close } from '@/lib/harness/session-verbs';
import { HARNESS, type Actor, type Context } from '@/lib/kernel/context';
import { ok } from '@/lib/kernel/problem';
import { ticketInputSchema } from '@/lib/kernel/ticket';
import { record } from '@/lib/log/append';
import { currentPolicy } from '@/lib/policy/policy';
import { runTicket } from './run';
import sampleTickets from './sample-tickets.json';
import { saveVersion } from './save-ticket';

const SAMPLE_AGENT = 'sample-agent';

async function isUnused({ db, t, workspaceId }: Transaction): Promise<boolean> {
  const tickets = await db
    .select({ seq: t.tickets.seq })
    .from(t.tickets)
    .where(eq(t.tickets.workspaceId, workspaceId))
    .limit(1);
  const sessions = await db
    .select({ seq: t.sessions.seq })
    .from(t.sessions)
    .where(eq(t.sessions.workspaceId, workspaceId))
    .limit(1);
  return tickets.length + sessions.length === 0;
}

/** Fills the inbox of a workspace that has never been used, by the same steps as any other work. Nothing is approved. */
export const addSamples = command({
  name: 'samples.add',
  needs: 'administer',
  input: z.strictObject({}),
  async run(caller) {
    // The rules classify the samples: a first start should not wait for a model, or spend on one.
    const context = { ...caller, actor: HARNESS, modelOf: () => undefined };
    const tickets = z.array(ticketInputSchema).parse(sampleTickets);
    const agent = await context.store.write(context.workspaceId, async (tx): Promise<Actor | undefined> => {
      if (!(await isUnused(tx))) return undefined;
      for (const ticket of tickets) await saveVersion(tx, context, { ticket, masked: [] }, 'sample');
      return (
        (await findActorByName(tx, tx.workspaceId, SAMPLE_AGENT)) ??
        createActor(tx, context, { name: SAMPLE_AGENT, role: 'agent' })
      );
    });
    if (!agent) return ok({ tickets: 0 });
    // A policy that would write without asking, or not at all, was chosen for real work: the tickets then wait unrun.
    if (await asksBeforeWriting(context)) {
      for (const { key } of tickets)
        await runTicket(contextFor(context, agent, context.workspaceId), { key, idempotencyKey: `sample:${key}` });
    }
    return ok({ tickets: tickets.length });
  },
});

async function asksBeforeWriting(context: Context): Promise<boolean> {
  const { mode, grants } = (await currentPolicy(context)).forAgent(SAMPLE_AGENT);
  return (
    mode !== 'read_only' &&
    grants.get('write_result')?.tier === 'approval' &&
    grants.has('read_ticket') &&
    grants.has('classify_ticket')
  );
}

export const countSamples = lookup({
  name: 'samples.count',
  needs: 'read',
  input: z.strictObject({}),
  async run({ store, workspaceId }) {
    const { db, t } = store.reader;
    const [row] = await db
      .select({ count: count() })
      .from(t.tickets)
      .where(and(eq(t.tickets.workspaceId, workspaceId), eq(t.tickets.kind, 'sample')));
    return ok({ count: row?.count ?? 0 });
  },
});

/**
 * Takes the sample tickets out of the lists and their work out of the inbox. A sample that someone has edited is
 * theirs, and stays. So do the log and any file that was approved, since removing one would be a write nobody allowed.
 */
export const removeSamples = command({
  name: 'samples.remove',
  needs: 'review',
  input: z.strictObject({}),
  run: (context) =>
    context.store.write(context.workspaceId, async (tx) => {
      const {
        db,
        t: { tickets, sessions },
        workspaceId,
      } = tx;
      const isSample = and(eq(tickets.workspaceId, workspaceId), eq(tickets.kind, 'sample'));
      const open = await db
        .select({ session: sessions })
        .from(tickets)
        .innerJoin(sessions, and(eq(sessions.workspaceId, tickets.workspaceId), eq(sessions.ticketKey, tickets.key)))
        .where(and(isSample, ne(sessions.state, 'closed')));
      for (const { session } of open) await close(tx, context, session, 'The samples were removed.');
      const removed = await db.update(tickets).set({ kind: 'removed' }).where(isSample).returning({ key: tickets.key });
      if (removed.length > 0) await record(tx, context, { type: 'samples.removed', data: { tickets: removed.length } });
      return ok({ tickets: removed.length });
    }),
});
