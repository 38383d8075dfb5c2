import { and, asc, eq, gt, ne, notExists, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import type { Connection } from '@/db/store';
import { command, lookup } from '@/lib/access/verb';
import type { Submission } from '@/lib/harness/present';
import { newId } from '@/lib/kernel/ids';
import { pageFields, pageOf } from '@/lib/kernel/page';
import { ok, type Problem } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import { isFromFile } from '@/lib/tickets/own-columns';
import { isCurrentVersion } from '@/lib/tickets/versions';
import { endsTheLot } from './ends-the-lot';
import { runTicket } from './run';

/** A model takes seconds for each ticket, and whoever runs them wants to see progress and be able to stop. */
const BATCH_FOR_MODEL = 9;

export function notRun({ db, t: { tickets, sessions } }: Connection, workspaceId: string): SQL | undefined {
  const onThisVersion = and(
    eq(sessions.workspaceId, tickets.workspaceId),
    eq(sessions.ticketKey, tickets.key),
    eq(sessions.ticketVersion, tickets.version),
  );
  return and(
    eq(tickets.workspaceId, workspaceId),
    ne(tickets.kind, 'removed'),
    notExists(db.select({ id: sessions.id }).from(sessions).where(onThisVersion)),
  );
}

/** Tickets without their text, which an agent gets only through `read_ticket` and its policy. */
export const listTicketKeys = lookup({
  name: 'tickets.keys',
  needs: 'read',
  input: z.strictObject({
    onlyNew: z.boolean().default(false).describe('Leave out tickets whose present version has had a suggestion.'),
    ...pageFields,
  }),
  async run({ store: { reader }, workspaceId }, { onlyNew, limit, cursor = 0 }) {
    const { tickets, ticketVersions } = reader.t;
    const all = and(eq(tickets.workspaceId, workspaceId), ne(tickets.kind, 'removed'));
    const rows = await reader.db
      .select({ seq: tickets.seq, key: tickets.key, version: tickets.version, risk: ticketVersions.risk })
      .from(tickets)
      .innerJoin(ticketVersions, isCurrentVersion(reader.t))
      .where(and(onlyNew ? notRun(reader, workspaceId) : all, gt(tickets.seq, cursor)))
      .orderBy(asc(tickets.seq))
      .limit(limit + 1);
    const { items, nextCursor } = pageOf(rows, limit, (row) => row.seq);
    return ok({ items: items.map(({ key, version, risk }) => ({ key, version, risk })), nextCursor });
  },
});

export interface RunTally {
  outcomes: Record<Submission['outcome'], number>;
  refused: { key: string; problem: Problem }[];
  nextCursor: string | null;
  /** Set where the model failed, and the rest were left as they are. */
  modelFailed?: true;
}

/**
 * Runs the next tickets whose present version has had no run or suggestion, or only those from one `file`. Call again
 * with the cursor for more.
 */
export const runNewTickets = command({
  name: 'tickets.run',
  needs: 'run',
  input: z.strictObject({ file: idSchema.optional(), ...pageFields }),
  async run(context, { file, limit: asked, cursor = 0 }) {
    const limit = context.modelOf(context.workspaceId) ? Math.min(asked, BATCH_FOR_MODEL) : asked;
    const { reader } = context.store;
    const { tickets } = reader.t;
    const rows = await reader.db
      .select()
      .from(tickets)
      .where(
        and(
          gt(tickets.seq, cursor),
          isFromFile(reader, context.workspaceId, file),
          notRun(reader, context.workspaceId),
        ),
      )
      .orderBy(asc(tickets.seq))
      .limit(limit + 1);
    const { items, nextCursor } = pageOf(rows, limit, (row) => row.seq);
    const tally: RunTally = {
      outcomes: { approval_required: 0, stopped: 0, done: 0, not_done: 0 },
      refused: [],
      nextCursor,
    };

    let modelFailed = false;

    async function run({ key, version }: (typeof items)[number]): Promise<void> {
      // The key is the same for a second click, which therefore joins the first.
      const ran = await runTicket(
        { ...context, traceId: newId('tr') },
        { key, idempotencyKey: `run:${key}:v${version}` },
      );
      modelFailed ||= ran.ok && ran.value.submission.stop?.reason === 'model_failed';
      if (ran.ok) tally.outcomes[ran.value.submission.outcome]++;
      else tally.refused.push({ key, problem: ran.problem });
    }

    const [first, ...rest] = items;
    if (first) await run(first);
    const problem = tally.refused[0]?.problem;
    if (problem && endsTheLot(problem)) return { ok: false, problem, logged: true };
    if (!modelFailed) await Promise.all(rest.map(run));
    // A model that is down would turn every ticket that is left into a stop. They stay new instead.
    return ok(modelFailed ? { ...tally, nextCursor: null, modelFailed } : tally);
  },
});
