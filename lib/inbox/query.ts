import { and, asc, between, count, desc, eq, lte, sql, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { fixed } from '@/db/query';
import type { Context } from '@/lib/kernel/context';
import { INBOX_FACETS, INBOX_RISKS, type InboxFacet, type InboxView } from '@/lib/kernel/inbox';
import { LIMITS } from '@/lib/kernel/limits';
import { anyText } from '@/lib/kernel/text';
import { HOUR_MS } from '@/lib/kernel/time';
import type { Item } from './items';
import { readTallies, type Tally } from './tallies';

/** An item's place in any order. A list goes on from there, so it never shifts when items come and go. */
export const placeSchema = z.strictObject({
  seq: z.int(),
  risk: z.int32(),
  dueAt: z.int(),
  agent: anyText(LIMITS.fileNameBytes),
  tool: anyText(LIMITS.fileNameBytes),
  category: anyText(LIMITS.fileNameBytes),
});

export type Place = z.output<typeof placeSchema>;

export function placeOf({ seq, risk, dueAt, agent, tool, category }: Item): Place {
  return { seq, risk, dueAt, agent, tool, category };
}

/** The filter on a facet, as the index stores it. */
function wanted(view: InboxView, facet: InboxFacet): string | number | undefined {
  return facet === 'risk' ? view.risk && INBOX_RISKS.indexOf(view.risk) : view[facet];
}

function inView({ store: { reader }, workspaceId, now }: Context, view: InboxView): SQL | undefined {
  const items = reader.t.inboxItems;
  return and(
    eq(items.workspaceId, workspaceId),
    eq(items.tab, view.tab),
    ...INBOX_FACETS.map((facet) => {
      const value = wanted(view, facet);
      return value === undefined ? undefined : eq(items[facet], value);
    }),
    view.within && between(items.dueAt, 1, now() + parseInt(view.within) * HOUR_MS),
  );
}

interface Stretch {
  after?: Place;
  /** The last place to include. */
  through?: Place;
  /** Leaves out what was asked for after this event. */
  madeBy?: number;
  limit: number;
}

/** A stretch of a view, in its order. Equal items come oldest first. */
export function readItems(context: Context, view: InboxView, stretch: Stretch): Promise<Item[]> {
  const { db, t } = context.store.reader;
  const items = t.inboxItems;
  const { sort } = view;
  const by = sort === 'due' ? 'dueAt' : sort === 'oldest' || sort === 'newest' ? undefined : sort;
  const [beyond, upTo] = sort === 'newest' ? ['<', '>='] : ['>', '<='];
  // A comparison of rows is one that both engines answer from the index.
  const compared = (how: string, place: Place): SQL =>
    by
      ? sql`(${items[by]}, ${items.seq}) ${sql.raw(how)} (${place[by]}, ${place.seq})`
      : sql`${items.seq} ${sql.raw(how)} ${place.seq}`;
  const { after, through, madeBy, limit } = stretch;
  return db
    .select()
    .from(items)
    .where(
      and(
        inView(context, view),
        after && compared(beyond, after),
        through && compared(upTo, through),
        madeBy === undefined ? undefined : lte(items.seq, madeBy),
      ),
    )
    .orderBy(...(by ? [asc(items[by])] : []), (sort === 'newest' ? desc : asc)(items.seq))
    .limit(fixed(limit));
}

/** For each facet, the values that the other filters leave, with how many items have each. */
export type Choices = Record<InboxFacet, { value: string; items: number }[]>;

function passes(tally: Tally, view: InboxView, but?: InboxFacet): boolean {
  return INBOX_FACETS.every((facet) => facet === but || (wanted(view, facet) ?? tally[facet]) === tally[facet]);
}

function choicesOf(tallies: Tally[], view: InboxView, facet: InboxFacet): Choices[InboxFacet] {
  const counts = new Map<string, number>(facet === 'risk' ? INBOX_RISKS.map((risk) => [risk, 0]) : []);
  for (const tally of tallies.filter((each) => passes(each, view, facet))) {
    const value = facet === 'risk' ? (INBOX_RISKS[tally.risk] ?? '') : tally[facet];
    counts.set(value, (counts.get(value) ?? 0) + tally.items);
  }
  return [...counts].map(([value, items]) => ({ value, items })).filter(({ value, items }) => value && items > 0);
}

/** Time left is the one filter that no tally can hold, since it changes by itself. */
async function countInView(context: Context, view: InboxView): Promise<number> {
  const { db, t } = context.store.reader;
  const [row] = await db.select({ items: count() }).from(t.inboxItems).where(inView(context, view));
  return row?.items ?? 0;
}

export async function summarise(context: Context, view: InboxView): Promise<{ total: number; choices: Choices }> {
  const tallies = await readTallies(context.store.reader, context.workspaceId, view.tab);
  const tallied = tallies.reduce((total, tally) => total + (passes(tally, view) ? tally.items : 0), 0);
  return {
    total: view.within && tallied > 0 ? await countInView(context, view) : tallied,
    choices: Object.fromEntries(INBOX_FACETS.map((facet) => [facet, choicesOf(tallies, view, facet)])) as Choices,
  };
}
