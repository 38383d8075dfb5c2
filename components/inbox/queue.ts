import type { ReviewActions } from '@/components/review/review-actions';
import type { ShownProblem } from '@/components/ui/form-state';
import type { Place } from '@/lib/inbox/query';
import type { InboxView } from '@/lib/kernel/inbox';
import { LIMITS } from '@/lib/kernel/limits';
import type { Entry } from '@/lib/views/entry';
import type { InboxPage, InboxStanding } from '@/lib/views/inbox';
import type { InboxRow } from '@/lib/views/inbox-row';
import { afterPaint } from './after-paint';
import type { Ask } from './ask';
import { awaitsViewer, differ, hasRoom, including, placedBelow, waitsToBeAskedFor, withChanges } from './rows';

// The open inbox. Rows keep their places until the reviewer asks for the list afresh, and the cards around the open one
// are fetched ahead, so that moving on waits for nothing.

/** What the server drew. */
export interface Drawn {
  page: InboxPage;
  entry?: Entry;
  /** The address named that entry. */
  asked: boolean;
}

/** What became of something that the reviewer did. */
export interface Outcome {
  row: InboxRow;
  act: keyof ReviewActions;
  sending?: true;
  /** A colleague got there first. */
  first?: boolean;
  problem?: ShownProblem;
}

export interface QueueState {
  rows: InboxRow[];
  next: Place | null;
  standing: InboxStanding;
  arrived: number;
  selected?: string;
  /** False while a narrow screen shows the list. */
  opened: boolean;
  /** The selected item came up by itself. */
  advanced: boolean;
  /** The selected item as it is on the screen, and as it is now if that has not been shown yet. */
  shown?: Entry;
  newer?: Entry;
  unreachable?: boolean;
  /** The latest last. Those that went wrong out of sight stay until they have been opened. */
  outcomes: Outcome[];
}

export interface Queue {
  view: InboxView;
  read(): QueueState;
  subscribe(listener: () => void): () => void;
  /** Takes in what the server has drawn again. */
  adopt(drawn: Drawn): void;
  select(id: string, how?: { advanced?: boolean; below?: string }): void;
  backToList(): void;
  /** The next item that awaits the viewer, starting again from the top if none is further down. */
  nextWaiting(): string | undefined;
  /** Goes there, looking further than the rows in hand if need be. */
  advance(): Promise<void>;
  showNewer(): void;
  hold(): () => void;
  /** Takes in an item as it is now. With `show`, the card follows without being asked. */
  receive(entry: Entry, show?: boolean): void;
  /** Fetches an item again, and receives it. */
  refetch(id: string, show?: boolean): Promise<Entry | undefined>;
  /** Asks what has happened to the rows. */
  check(): Promise<void>;
  loadMore(): Promise<void>;
  /** Reads the list afresh, and keeps the open item if it still waits. */
  reload(): Promise<void>;
  /** Reads the list afresh, and goes to its top. */
  startOver(): Promise<void>;
  report(outcome: Outcome): void;
  forget(id: string): void;
}

const PAGE_ROWS = 50;
const FETCHED_AHEAD = 3;
/** The next page is fetched when the reviewer is this close to the end. */
const ROWS_IN_HAND = 10;
/** Past this many rows, those that have been dealt with make room. */
const CROWDED_ROWS = 400;
/** A file on disk can change with no event, so a card that was fetched longer ago is fetched again once it shows. */
const FRESH_MS = 5_000;

function stateOf({ page: { rows, next, ...standing }, entry, asked }: Drawn): QueueState {
  const selection = { selected: entry?.row.id, shown: entry, newer: undefined, opened: asked, advanced: false };
  return { rows: including(rows, entry?.row), next, standing, arrived: 0, outcomes: [], ...selection };
}

/** Runs `job` one at a time. Calls during a run share the one run that follows it. */
function coalesced(job: () => Promise<void>): () => Promise<void> {
  let last = Promise.resolve();
  let waiting: Promise<void> | undefined;
  return () =>
    (waiting ??= last =
      last.then(() => {
        waiting = undefined;
        return job();
      }));
}

export function createQueue(view: InboxView, first: Drawn, ask: Ask): Queue {
  let state = stateOf(first);
  let holds = 0;
  const listeners = new Set<() => void>();
  const fetched = new Map<string, { entry?: Entry; at: number }>();
  if (first.entry) fetched.set(first.entry.row.id, { entry: first.entry, at: Date.now() });

  function set(change: Partial<QueueState>): void {
    state = { ...state, ...change };
    listeners.forEach((listener) => listener());
  }

  const position = (): number => state.rows.findIndex(({ id }) => id === state.selected);
  const isWaiting = (row: InboxRow): boolean =>
    awaitsViewer(row, view.tab) &&
    !state.outcomes.some((each) => each.row.id === row.id && (each.sending ?? each.problem));
  const waitingBelow = (): InboxRow[] => state.rows.slice(position() + 1).filter(isWaiting);

  function receive(entry: Entry, show = false): void {
    const { id } = entry.row;
    // Answers can overtake each other.
    const known = fetched.get(id)?.entry;
    if (known && known.seq > entry.seq) return show ? receive(known, true) : undefined;
    fetched.set(id, { entry, at: Date.now() });
    const rows = withChanges(state.rows, [entry.row]);
    if (id !== state.selected) return rows === state.rows ? undefined : set({ rows });
    const { shown } = state;
    const waits = shown && !show && (holds > 0 ? differ(shown, entry) : waitsToBeAskedFor(shown, entry));
    const card = waits ? { newer: entry } : { shown: entry, newer: undefined };
    set({ rows: including(rows, entry.row), unreachable: false, ...card });
  }

  async function refetch(id: string, show?: boolean): Promise<Entry | undefined> {
    const entry = await ask('getInboxEntry', { id });
    if (entry) receive(entry, show);
    else if (!fetched.get(id)?.entry) fetched.delete(id);
    if (!entry && id === state.selected && !state.shown) set({ unreachable: true });
    return entry;
  }

  function fetchAround(): void {
    const ahead = waitingBelow()
      .slice(0, FETCHED_AHEAD)
      .map(({ id }) => id);
    const near = [...new Set([nextWaiting(), ...ahead, state.rows[position() - 1]?.id])].filter(
      (id) => id !== undefined,
    );
    for (const id of fetched.keys()) if (id !== state.selected && !near.includes(id)) fetched.delete(id);
    for (const id of near.filter((each) => !fetched.has(each))) {
      fetched.set(id, { at: 0 });
      void refetch(id);
    }
    if (state.next && waitingBelow().length < ROWS_IN_HAND) void loadMore();
  }

  function select(id: string, { advanced = false, below }: Parameters<Queue['select']>[1] = {}): void {
    const outcomes = state.outcomes.filter(({ row, problem }) => !problem || row.id !== id);
    if (id === state.selected && state.shown) set({ opened: true, outcomes });
    else {
      const { entry, at = 0 } = fetched.get(id) ?? {};
      const rows = below && entry ? placedBelow(state.rows, entry.row, below) : state.rows;
      set({ rows, selected: id, shown: entry, newer: undefined, unreachable: false, opened: true, advanced, outcomes });
      if (!entry) void refetch(id);
      else if (Date.now() - at > FRESH_MS) afterPaint(() => void refetch(id));
    }
    afterPaint(fetchAround);
  }

  const loadMore = coalesced(async () => {
    const after = state.next;
    const isCrowded = state.rows.length > CROWDED_ROWS;
    const keeps = (row: InboxRow): boolean => !isCrowded || row.tab === view.tab || row.id === state.selected;
    if (!after || !hasRoom(state.rows, view.tab)) return;
    const page = await ask('listInbox', { view, after });
    // The list may have been read afresh meanwhile.
    if (!page || state.next !== after) return;
    const held = new Set(state.rows.map(({ id }) => id));
    set({ rows: [...state.rows.filter(keeps), ...page.rows.filter(({ id }) => !held.has(id))], next: page.next });
  });

  async function reload(): Promise<void> {
    const wanted = state.rows.filter((row) => row.tab === view.tab).length + state.arrived;
    const page = await ask('listInbox', { view, limit: Math.min(Math.max(wanted, PAGE_ROWS), LIMITS.pageItems) });
    if (!page) return;
    const { rows, next, ...standing } = page;
    const current = state.rows[position()];
    const [top] = rows.filter(isWaiting);
    const stays = current && (isWaiting(current) || holds > 0 || !top);
    set({ rows: including(rows, stays ? current : undefined), next, standing, arrived: 0 });
    if (stays || !top) return fetchAround();
    const { opened } = state;
    select(top.id, { advanced: opened });
    set({ opened });
  }

  const check = coalesced(async () => {
    const { standing: before, rows, next } = state;
    const ids = rows.slice(0, LIMITS.inboxRows).map(({ id }) => id);
    const news = await ask('checkInbox', { view, since: before.seq, ids, through: next ?? undefined });
    if (!news) return;
    // The answer is about other rows than there are now, so the question is put again.
    if (state.standing !== before || state.next !== next) return void check();
    const { changed, arrived, ...standing } = news;
    set({ rows: withChanges(state.rows, changed), standing, arrived });
    // The viewer's own decision came back with its item, which need not be fetched a second time.
    const isBehind = (id: string): boolean => (fetched.get(id)?.entry?.seq ?? -1) < standing.seq;
    for (const { id } of changed) if ((id === state.selected || fetched.has(id)) && isBehind(id)) void refetch(id);
    // An empty list has nothing to move.
    if (state.rows.length === 0 && arrived > 0) await reload();
  });

  const nextWaiting = (): string | undefined =>
    (
      waitingBelow()[0] ??
      (state.next ? undefined : state.rows.find((row) => row.id !== state.selected && isWaiting(row)))
    )?.id;

  async function advance(): Promise<void> {
    const from = state.selected;
    if (!nextWaiting()) await (state.next ? loadMore() : check());
    if (state.selected !== from) return;
    const id = nextWaiting();
    if (id) select(id, { advanced: true });
    else if (state.arrived > 0) await reload();
  }

  function adopt(drawn: Drawn): void {
    const { entry, asked } = drawn;
    // The queue began from this one, and a key may have moved it on before the page's effects ran.
    if (drawn === first) return fetchAround();
    // A halt or a new policy is among the reasons to draw again, and changes every card.
    fetched.clear();
    if (!asked || !state.rows.some(({ id }) => id === entry?.row.id))
      set({ ...stateOf(drawn), outcomes: state.outcomes });
    if (entry) receive(entry);
    fetchAround();
  }

  return {
    view,
    select,
    receive,
    refetch,
    check,
    loadMore,
    reload,
    advance,
    nextWaiting,
    read: () => state,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    adopt,
    async startOver() {
      const page = await ask('listInbox', { view });
      const id = page?.rows[0]?.id;
      const entry = id === undefined ? undefined : await ask('getInboxEntry', { id });
      if (page) adopt({ page, entry, asked: false });
    },
    backToList: () => set({ opened: false }),
    showNewer: () => set({ shown: state.newer ?? state.shown, newer: undefined }),
    hold() {
      holds++;
      return () => {
        holds--;
        if (state.newer) receive(state.newer);
      };
    },
    forget: (id) => set({ outcomes: state.outcomes.filter(({ row }) => row.id !== id) }),
    report(outcome) {
      const kept = state.outcomes.filter(
        ({ row, sending, problem }) => row.id !== outcome.row.id && (sending ?? problem),
      );
      set({ outcomes: [...kept, outcome] });
    },
  };
}
