import { and, eq, gt } from 'drizzle-orm';
import { z } from 'zod';
import type { Connection } from '@/db/store';
import { lookup } from '@/lib/access/verb';
import { findingsOf } from '@/lib/harness/present';
import { findStop, type StopRow } from '@/lib/harness/stops';
import { echo } from '@/lib/kernel/parse';
import type { Finding } from '@/lib/kernel/phrase';
import { ok, refuse } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import { parseEvent } from '@/lib/log/read';
import { matchRules, type RuleMatch } from '@/lib/skills/rules';
import { currentRules } from '@/lib/skills/stored-rules';
import { readEarlierCalls, readLabels, type Labels } from './call';
import { readBackground, type Background } from './review';

export interface StopView extends Background {
  stop: StopRow;
  findings: Finding[];
  /** Who dealt with it, once someone has. */
  clearedBy?: string;
  /** What today's classification rules find in the ticket. */
  matches: RuleMatch[];
  /** For the direct call that it holds, if it holds one. */
  labels?: Labels;
}

export async function readClearer({ db, t: { events } }: Connection, stop: StopRow): Promise<string | undefined> {
  if (!stop.resolution) return undefined;
  const stored = await db
    .select()
    .from(events)
    .where(and(eq(events.sessionId, stop.sessionId), gt(events.seq, stop.seq), eq(events.type, 'stop.cleared')));
  return stored.map(parseEvent).find((event) => event.type === 'stop.cleared' && event.data.id === stop.id)?.actor;
}

export const getStop = lookup({
  name: 'stop.get',
  needs: 'audit',
  input: z.strictObject({ stopId: idSchema }),
  async run(context, { stopId }) {
    const stop = await findStop(context.store.reader, stopId);
    if (stop?.workspaceId !== context.workspaceId)
      return refuse('not_found', 'harness.noSuchStop', { id: echo(stopId) });
    const background = await readBackground(context, stop.sessionId, stop.held?.ticket);
    const matches = background.ticket ? matchRules(await currentRules(context), background.ticket.description) : [];
    const { held, seq } = stop;
    const view: StopView = {
      ...background,
      stop,
      findings: findingsOf(stop),
      clearedBy: await readClearer(context.store.reader, stop),
      matches,
      labels: held && !held.ticket ? await readLabels(context, held.tool) : undefined,
      earlier:
        background.session.kind === 'tools' ? await readEarlierCalls(context, background.session, seq) : undefined,
    };
    return ok(view);
  },
});
