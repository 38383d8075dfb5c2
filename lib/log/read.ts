import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, asc, desc, eq, gt, lte } from 'drizzle-orm';
import { fixed, param, prepared, preparedOne } from '@/db/query';
import type { Row } from '@/db/schema';
import type { Connection } from '@/db/store';
import { GENESIS, type LogEvent } from './events';

export interface Head {
  seq: number;
  hash: string;
}

export type StoredEvent = Row<'events'>;

/** Small enough that a page is garbage before the collector would move it to the old heap, which then stays small. */
const PAGE_EVENTS = 100;

const selectHead = preparedOne((db, { events }) =>
  db
    .select({ seq: events.seq, hash: events.hash })
    .from(events)
    .where(eq(events.workspaceId, param('workspaceId')))
    .orderBy(desc(events.seq))
    .limit(fixed(1)),
);

const selectPage = prepared((db, { events }) =>
  db
    .select()
    .from(events)
    .where(
      and(
        eq(events.workspaceId, param('workspaceId')),
        gt(events.seq, param('after')),
        lte(events.seq, param('until')),
      ),
    )
    .orderBy(asc(events.seq))
    .limit(fixed(PAGE_EVENTS)),
);

const selectHash = preparedOne((db, { events }) =>
  db
    .select({ hash: events.hash })
    .from(events)
    .where(and(eq(events.workspaceId, param('workspaceId')), eq(events.seq, param('seq')))),
);
const selectOfAction = prepared((db, { events }) =>
  db
    .select({ body: events.body, hash: events.hash })
    .from(events)
    .where(eq(events.actionId, param('actionId')))
    .orderBy(asc(events.seq)),
);

/** Whether the log has this event with this hash, and so, if its chain holds, everything before it. */
export async function reaches(from: Connection, workspaceId: string, { seq, hash }: Head): Promise<boolean> {
  return (await selectHash(from, { workspaceId, seq }))?.hash === hash;
}

export async function readEventsOfAction(from: Connection, actionId: string): Promise<LogEvent[]> {
  return (await selectOfAction(from, { actionId })).map(parseEvent);
}

export async function readHead(from: Connection, workspaceId: string): Promise<Head> {
  return (await selectHead(from, { workspaceId })) ?? { seq: 0, hash: GENESIS };
}

/** The chain as it stood at the call, a page at a time, so that memory stays flat and other requests get their turn. */
export async function* readPages(
  from: Connection,
  workspaceId: string,
  afterSeq = Number.MIN_SAFE_INTEGER,
): AsyncGenerator<StoredEvent[]> {
  const until = (await readHead(from, workspaceId)).seq;
  for (let after = afterSeq; after < until; await nextTurn()) {
    const page = await selectPage(from, { workspaceId, after, until });
    const last = page.at(-1);
    if (!last) return;
    yield page;
    after = last.seq;
  }
}

/** One line of an export: the stored body with its hash as a last member. */
export function exportLine({ body, hash }: Pick<StoredEvent, 'body' | 'hash'>): string {
  return `${body.slice(0, -1)},"hash":${JSON.stringify(hash)}}`;
}

export function parseEvent(stored: Pick<StoredEvent, 'body' | 'hash'>): LogEvent {
  const event = JSON.parse(stored.body) as LogEvent;
  event.hash = stored.hash;
  return event;
}
