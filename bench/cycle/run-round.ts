import type { Answer, Driver, RoundOrder, RoundResult, Ticket } from './driver';

const ADDED_AT_ONCE = 32;

async function inLanes(
  tickets: Ticket[],
  lanes: number,
  work: (ticket: Ticket) => Promise<unknown>,
  deadline: number = Infinity,
): Promise<void> {
  // The lanes share one iterator, so each takes the next ticket as soon as it is free.
  const queue = tickets.values();
  async function lane(): Promise<void> {
    for (const ticket of queue) {
      await work(ticket);
      if (performance.now() >= deadline) return;
    }
  }
  await Promise.all(Array.from({ length: lanes }, lane));
}

export async function runRound(driver: Driver, { tickets, atOnce, limitMs }: RoundOrder): Promise<RoundResult> {
  await inLanes(tickets, ADDED_AT_ONCE, (ticket) => driver.addTicket(ticket));
  const answers: Answer[] = [];
  const started = performance.now();
  await inLanes(tickets, atOnce, async (ticket) => answers.push(await driver.cycle(ticket)), started + limitMs);
  return { answers, elapsedMs: performance.now() - started };
}
