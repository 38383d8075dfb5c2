import { and, desc, eq, gt, gte, lt, sum, type SQL } from 'drizzle-orm';
import type { Connection } from '@/db/store';
import type { Facet, SignKind } from '@/lib/kernel/insights';
import { DAY_MS, HOUR_MS } from '@/lib/kernel/time';
import { COUNTS, EXAMPLES_KEPT, startOf, type Counts } from './sheet';

export interface Sum extends Counts {
  facet: Facet;
  subject: string;
}

export interface Since {
  workspaceId: string;
  from: number;
}

export const COUNT_OF_SIGN = { quick: 'quick', unheeded: 'unheeded', unopposed: 'total' } as const;

/** The whole days of a period, then the hours before the first of them. */
function partsOf({ t: { tallies } }: Connection, { workspaceId, from }: Since): (SQL | undefined)[] {
  const firstDay = startOf(from + DAY_MS - 1, DAY_MS);
  const own = eq(tallies.workspaceId, workspaceId);
  return [
    and(own, eq(tallies.spanMs, DAY_MS), gte(tallies.start, firstDay)),
    and(own, eq(tallies.spanMs, HOUR_MS), gte(tallies.start, from), lt(tallies.start, firstDay)),
  ];
}

/** Each subject's counts over a period, the largest first. */
export async function readSums(reader: Connection, since: Since): Promise<Sum[]> {
  const { tallies } = reader.t;
  const { facet, subject } = tallies;
  const summed = Object.fromEntries(COUNTS.map((name) => [name, sum(tallies[name]).mapWith(Number)]));
  const sums = new Map<string, Sum>();
  for (const part of partsOf(reader, since)) {
    const rows = await reader.db
      .select({ facet, subject, ...(summed as Record<keyof Counts, SQL<number>>) })
      .from(tallies)
      .where(part)
      .groupBy(facet, subject);
    for (const row of rows) {
      const key = `${row.facet} ${row.subject}`;
      for (const name of COUNTS) row[name] += sums.get(key)?.[name] ?? 0;
      sums.set(key, row);
    }
  }
  return [...sums.values()].sort((a, b) => b.total - a.total || (a.subject < b.subject ? -1 : 1));
}

/** The ids of the period's latest actions that show a sign. */
export async function readExamples(reader: Connection, since: Since, of: Sum, kind: SignKind): Promise<string[]> {
  const { tallies } = reader.t;
  const ids = new Set<string>();
  for (const part of partsOf(reader, since)) {
    const shows = gt(tallies[COUNT_OF_SIGN[kind]], 0);
    const rows = await reader.db
      .select({ examples: tallies.examples })
      .from(tallies)
      .where(and(part, eq(tallies.facet, of.facet), eq(tallies.subject, of.subject), shows))
      .orderBy(desc(tallies.start))
      .limit(EXAMPLES_KEPT);
    for (const id of rows.flatMap(({ examples }) => examples[kind] ?? [])) ids.add(id);
    if (ids.size >= EXAMPLES_KEPT) break;
  }
  return [...ids].slice(0, EXAMPLES_KEPT);
}
