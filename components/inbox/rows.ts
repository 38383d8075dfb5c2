import type { InboxTab } from '@/lib/kernel/inbox';
import { LIMITS } from '@/lib/kernel/limits';
import type { Entry } from '@/lib/views/entry';
import type { InboxRow } from '@/lib/views/inbox-row';

// What the inbox asks of its rows and its card. Nothing here has state.

/** Whether it is still the viewer's to deal with in this tab. */
export function awaitsViewer(row: InboxRow, tab: InboxTab): boolean {
  return row.tab === tab && !(tab === 'review' && row.action?.approvals.mine);
}

export function isTakenByAnother({ by, action }: InboxRow, viewer: string): boolean {
  return by !== undefined && by !== viewer && !['pending', 'stale', 'expired'].includes(action?.state ?? '');
}

/** Whether another page of rows would leave the list within its limit. */
export function hasRoom(rows: InboxRow[], tab: InboxTab): boolean {
  return rows.filter((row) => row.tab === tab).length + LIMITS.pageItems <= LIMITS.inboxRows;
}

/** Each row stays in its place. A row or a list that is no different stays the same object, and is not drawn again. */
export function withChanges(rows: InboxRow[], changed: InboxRow[]): InboxRow[] {
  const byId = new Map(changed.map((row) => [row.id, row]));
  const now = rows.map((row) => {
    const other = byId.get(row.id);
    return other && JSON.stringify(other) !== JSON.stringify(row) ? other : row;
  });
  return now.some((row, index) => row !== rows[index]) ? now : rows;
}

export function placedBelow(rows: InboxRow[], placed: InboxRow, above: string): InboxRow[] {
  return rows.flatMap((row) => (row.id === above ? [row, placed] : row.id === placed.id ? [] : row));
}

/** An item that was opened by its address, and is not among the rows, goes above them. */
export function including(rows: InboxRow[], row: InboxRow | undefined): InboxRow[] {
  return !row || rows.some(({ id }) => id === row.id) ? rows : [row, ...rows];
}

/** Whether the buttons under the two would do different things. */
export function differ(one: Entry, other: Entry): boolean {
  const standing = ({ review, stop }: Entry): string =>
    review ? `${review.action.fingerprint} ${review.action.state}` : `${stop.stop.resolution}`;
  return standing(one) !== standing(other);
}

/** A card that someone is reading is not swapped for other content until they ask. That it was decided is shown at once. */
export function waitsToBeAskedFor(shown: Entry, newer: Entry): boolean {
  const state = newer.review?.action.state;
  const isStillOpen = state === 'pending' || state === 'stale' || state === 'expired';
  return shown.review?.action.state === 'pending' && isStillOpen && differ(shown, newer);
}
