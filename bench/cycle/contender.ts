import type { Contender, Settings } from '../benchmark';
import type { Launch } from '../support/processes';
import { startWorker } from '../support/worker';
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

/** Time to add tickets before a worker counts as hung. */
const SLACK_MS_PER_TICKET = 10;

/** Runs cycles in a process of its own, and checks them from outside it. Its figure is cycles a second. */
export async function startContender(worker: Worker, { cycles, seconds }: Settings): Promise<Contender> {
  const { entry, args, results, atOnce, profile } = worker;
  const { ask, close } = await startWorker(`cycle/${entry}`, args, profile);

  let ticketsMade = 0;
  let cyclesDone = 0;
  return {
    async round() {
      const order: RoundOrder = { tickets: makeTickets(ticketsMade, cycles), atOnce, limitMs: seconds * 1000 };
      ticketsMade += cycles;
      const { answers, elapsedMs } = await ask<RoundResult>(order, order.limitMs + cycles * SLACK_MS_PER_TICKET);
      cyclesDone += answers.length;
      checkResults(results, answers, cyclesDone);
      return answers.length / (elapsedMs / 1000);
    },
    close,
  };
}
