import { and, count, eq, min, sql } from 'drizzle-orm';
import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import type { Context } from '@/lib/kernel/context';
import { PERIOD_NAMES, type Facet } from '@/lib/kernel/insights';
import { ok } from '@/lib/kernel/problem';
import { isTimeZone } from '@/lib/kernel/time';
import { countOn } from './follow';
import { AGE_BARS_MS, barsOf, WAIT_BARS_MS, type Bar } from './ranges';
import { readSigns, type Sign } from './signs';
import { readSums, type Sum } from './sums';
import { readTimeline, stepsOf, type Step } from './timeline';

const SHOWN = ['tool', 'agent', 'category', 'skill', 'correction', 'stop'] as const satisfies Facet[];

export interface Insights {
  /** Events that have not been counted yet. */
  behind: number;
  /** The cards that wait now, whatever the period. */
  queue: { size: number; oldestMs?: number; ages: Bar[] };
  steps: Step[];
  /** Half of the decisions came within `halfMs` of their card, and nine in ten within `mostMs`. */
  waits: { bars: Bar[]; halfMs?: number; mostMs?: number };
  by: Record<(typeof SHOWN)[number], Sum[]>;
  signs: { named: Sign[]; more: number };
}

/** A waiting action was last changed when its card was made. */
async function readQueue({ store: { reader }, workspaceId, now }: Context): Promise<Insights['queue']> {
  const { actions } = reader.t;
  const at = now();
  const upTo = AGE_BARS_MS.map((ms) => count(sql`case when ${actions.updatedAt} >= ${at - ms} then 1 end`));
  const [row] = await reader.db
    .select({ size: count(), oldest: min(actions.updatedAt), upTo: Object.fromEntries(upTo.entries()) })
    .from(actions)
    .where(and(eq(actions.workspaceId, workspaceId), eq(actions.state, 'pending')));
  const { size = 0, oldest, upTo: counts = {} } = row ?? {};
  return { size, oldestMs: oldest ? at - oldest : undefined, ages: barsOf(AGE_BARS_MS, Object.values(counts), size) };
}

function waitsOf(sums: Sum[]): Insights['waits'] {
  const upTo = (ms: number): number =>
    sums.reduce((n, { subject, total }) => n + (Number(subject) <= ms ? total : 0), 0);
  const all = upTo(Infinity);
  const ends = sums.map(({ subject }) => Number(subject)).sort((a, b) => a - b);
  return {
    bars: barsOf(WAIT_BARS_MS, WAIT_BARS_MS.map(upTo), all),
    halfMs: ends.find((end) => upTo(end) * 2 >= all),
    mostMs: ends.find((end) => upTo(end) * 10 >= all * 9),
  };
}

export const getInsights = lookup({
  name: 'insights.get',
  needs: 'oversee',
  input: z.strictObject({
    period: z.enum(PERIOD_NAMES),
    timeZone: z.string().refine(isTimeZone, 'input.wrongForm').default('UTC'),
  }),
  async run(context, { period, timeZone }) {
    const {
      store: { reader },
      workspaceId,
    } = context;
    const behind = await countOn(context, workspaceId);
    const starts = stepsOf(period, context.now(), timeZone);
    const since = { workspaceId, from: starts[0] };
    const sums = await readSums(reader, since);
    const of = (facet: Facet): Sum[] => sums.filter((sum) => sum.facet === facet);
    return ok<Insights>({
      behind,
      queue: await readQueue(context),
      steps: await readTimeline(reader, workspaceId, starts),
      waits: waitsOf(of('wait')),
      by: Object.fromEntries(SHOWN.map((facet) => [facet, of(facet)])) as Insights['by'],
      signs: await readSigns(reader, since, sums),
    });
  },
});
