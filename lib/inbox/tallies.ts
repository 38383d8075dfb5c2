import { and, eq, sql, sum } from 'drizzle-orm';
import { param, prepared } from '@/db/query';
import type { Row } from '@/db/schema';
import type { Connection, Transaction } from '@/db/store';
import { INBOX_FACETS, INBOX_TABS, type InboxCounts, type InboxTab } from '@/lib/kernel/inbox';
import type { Item } from './items';

export type Tally = Row<'inboxTallies'>;

const KEY = ['workspaceId', 'tab', ...INBOX_FACETS] as const;

const addToTally = prepared((db, { inboxTallies }) =>
  db
    .insert(inboxTallies)
    .values(Object.fromEntries([...KEY, 'items'].map((name) => [name, param(name)])) as unknown as Tally)
    .onConflictDoUpdate({
      target: KEY.map((name) => inboxTallies[name]),
      set: { items: sql`${inboxTallies.items} + excluded.items` },
    }),
);
const removeIfEmpty = prepared((db, { inboxTallies }) =>
  db
    .delete(inboxTallies)
    .where(and(...KEY.map((name) => eq(inboxTallies[name], param(name))), eq(inboxTallies.items, 0))),
);
const selectCounts = prepared((db, { inboxTallies }) =>
  db
    .select({ tab: inboxTallies.tab, items: sum(inboxTallies.items).mapWith(Number) })
    .from(inboxTallies)
    .where(eq(inboxTallies.workspaceId, param('workspaceId')))
    .groupBy(inboxTallies.tab),
);
const selectOfTab = prepared((db, { inboxTallies }) =>
  db
    .select()
    .from(inboxTallies)
    .where(and(eq(inboxTallies.workspaceId, param('workspaceId')), eq(inboxTallies.tab, param('tab')))),
);

export async function adjustTallies(tx: Transaction, removed: Item[], added: Item[]): Promise<void> {
  const changes = new Map<string, Tally>();
  function note(item: Item, by: number): void {
    const key = JSON.stringify(KEY.map((name) => item[name]));
    changes.set(key, { ...item, items: (changes.get(key)?.items ?? 0) + by });
  }
  for (const item of removed) note(item, -1);
  for (const item of added) note(item, 1);
  for (const change of changes.values()) {
    if (change.items !== 0) await addToTally(tx, change);
    if (change.items < 0) await removeIfEmpty(tx, change);
  }
}

export async function readCounts(from: Connection, workspaceId: string): Promise<InboxCounts> {
  const rows = await selectCounts(from, { workspaceId });
  return Object.fromEntries(
    INBOX_TABS.map((tab) => [tab, rows.find((row) => row.tab === tab)?.items ?? 0]),
  ) as InboxCounts;
}

export function readTallies(from: Connection, workspaceId: string, tab: InboxTab): Promise<Tally[]> {
  return selectOfTab(from, { workspaceId, tab });
}
