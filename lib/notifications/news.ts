import { setImmediate as nextTurn } from 'node:timers/promises';
import { eq } from 'drizzle-orm';
import { param, preparedOne } from '@/db/query';
import type { Connection } from '@/db/store';
import { TOPICS, type NewsType, type Summary, type Topic } from '@/lib/kernel/webhooks';
import type { EventType, LogEvent } from '@/lib/log/events';
import { eventsOfTypes, type Stretch } from '@/lib/log/of-types';

/** An event that is worth telling, under the name that the outside world knows it by. */
export interface News {
  type: NewsType;
  topic: Topic;
  event: LogEvent;
}

/** So many events are read at once, between which other requests get their turn. */
export const STRETCH_EVENTS = 1_000;

/** A summary names so many, and counts the rest. */
const NAMED = 5;

const TOPIC_OF = {
  'halt.set': 'halted',
  'halt.lifted': 'halted',
  'stop.opened': 'stopped',
  'action.requested': 'waiting',
  'action.revised': 'waiting',
  'action.decided': 'decided',
  'action.done': 'ended',
  'action.failed': 'ended',
  'action.unknown': 'ended',
  'action.rejected': 'ended',
  'action.expired': 'ended',
  'action.stale': 'ended',
  'action.withdrawn': 'ended',
  'action.taken_over': 'ended',
  'action.rolled_back': 'ended',
} as const satisfies Partial<Record<EventType, Topic>>;

type Told = keyof typeof TOPIC_OF;

const readTold = eventsOfTypes(Object.keys(TOPIC_OF) as Told[]);

const selectCurrent = preparedOne((db, { actions }) =>
  db
    .select({ state: actions.state, fingerprint: actions.fingerprint })
    .from(actions)
    .where(eq(actions.id, param('id'))),
);

export async function readNews(from: Connection, stretch: Stretch, topics: readonly Topic[] = TOPICS): Promise<News[]> {
  return (await readTold(from, stretch)).flatMap((event): News[] => {
    const type = event.type as Told;
    const topic = TOPIC_OF[type];
    // An automatic call asks nobody.
    if (!topics.includes(topic) || (event.type === 'action.requested' && event.data.state !== 'pending')) return [];
    return [{ type: type === 'action.requested' || type === 'action.revised' ? 'action.pending' : type, topic, event }];
  });
}

async function isOvertaken(from: Connection, { event }: News): Promise<boolean> {
  if (event.type !== 'action.requested' && event.type !== 'action.revised') return false;
  const action = await selectCurrent(from, { id: event.actionId });
  return action?.state !== 'pending' || action.fingerprint !== event.data.fingerprint;
}

/** A stretch of any length, for people. A card that has been dealt with since is no news to them. */
export async function summarise(from: Connection, whole: Stretch, topics: readonly Topic[]): Promise<Summary> {
  const counts: Summary['counts'] = {};
  const first: News[] = [];
  for (let { after } = whole; after < whole.until; after += STRETCH_EVENTS) {
    const until = Math.min(after + STRETCH_EVENTS, whole.until);
    for (const news of await readNews(from, { ...whole, after, until }, topics)) {
      if (await isOvertaken(from, news)) continue;
      if ((counts[news.topic] = (counts[news.topic] ?? 0) + 1) <= NAMED) first.push(news);
    }
    await nextTurn();
  }
  first.sort((a, b) => TOPICS.indexOf(a.topic) - TOPICS.indexOf(b.topic));
  return { counts, seqs: first.slice(0, NAMED).map(({ event }) => event.seq) };
}
