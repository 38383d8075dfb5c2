import type { Contender, Settings } from '../benchmark';
import { bundle } from '../support/bundle';
import { awaitChild, startNode, stopNode, type Launch } from '../support/processes';
import { checkResults } from './check-results';
import type { RoundOrder, RoundResult } from './driver';
import { makeTickets } from './tickets';

export interface Worker {
  entry: 'core-worker' | 'http-worker' | 'peer-worker';
  args: string[];
  /** Where its cycles leave their files. */
  results: string;
  atOnce: number;
  profile?: Launch['profile'];
}

/** Time to start, or to add tickets and finish the cycles under way, before a worker counts as hung. */
const SLACK_MS = 60_000;
const SLACK_MS_PER_TICKET = 10;

/** Runs cycles in a process of its own, and checks them from outside it. Its figure is cycles a second. */
export async function startContender(worker: Worker, { cycles, seconds }: Settings): Promise<Contender> {
  const { entry, args, results, atOnce, profile } = worker;
  const child = startNode([await bundle(`cycle/${entry}`), ...args], {
    stdio: ['ignore', process.stderr, process.stderr, 'ipc'],
    profile,
  });
  const reply = <T>(limitMs: number): Promise<T> =>
    awaitChild(child, entry, limitMs, new Promise<T>((resolve) => child.once('message', resolve)));
  await reply(SLACK_MS);

  let ticketsMade = 0;
  let cyclesDone = 0;
  return {
    async round() {
      const order: RoundOrder = { tickets: makeTickets(ticketsMade, cycles), atOnce, limitMs: seconds * 1000 };
      ticketsMade += cycles;
      // A worker that has died cannot be sent to, and `reply` says so more clearly.
      child.send(order, () => undefined);
      const { answers, elapsedMs } = await reply<RoundResult>(order.limitMs + SLACK_MS + cycles * SLACK_MS_PER_TICKET);
      cyclesDone += answers.length;
      checkResults(results, answers, cyclesDone);
      return answers.length / (elapsedMs / 1000);
    },
    close: () => stopNode(child, () => child.connected && child.disconnect()),
  };
}
