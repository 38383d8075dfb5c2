import { and, asc, eq, gt, inArray, lte } from 'drizzle-orm';
import { param, prepared } from '@/db/query';
import type { Connection } from '@/db/store';
import type { EventType, LogEvent } from './events';
import { parseEvent } from './read';

export interface Stretch {
  workspaceId: string;
  after: number;
  until: number;
}

/** Makes a reader of the events of some types in a stretch of the log. The caller keeps the stretch short. */
export function eventsOfTypes(types: EventType[]): (from: Connection, stretch: Stretch) => Promise<LogEvent[]> {
  const select = prepared((db, { events }) =>
    db
      .select({ body: events.body, hash: events.hash })
      .from(events)
      .where(
        and(
          eq(events.workspaceId, param('workspaceId')),
          gt(events.seq, param('after')),
          lte(events.seq, param('until')),
          inArray(events.type, types),
        ),
      )
      .orderBy(asc(events.seq)),
  );
  return async (from, stretch) => (await select(from, { ...stretch })).map(parseEvent);
}
