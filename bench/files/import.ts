import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Submission } from '@/lib/harness/present';
import { LIMITS } from '@/lib/kernel/limits';
import { cardOf } from '../cycle/card';
import { makeTickets } from '../cycle/tickets';
import { cpuMsOf, peakMbOf, type Cost } from '../scale/cost';
import type { Installation } from '../scale/grow';
import { startMeasured, usageOf } from '../scale/measured';
import { visit } from '../scale/pages';
import { printCosts, printRow } from '../scale/print';
import { percentile } from '../statistics';
import { createClient } from '../support/client';
import { awaitChild, stopNode } from '../support/processes';
import { createToken, printed } from '../support/server';
import { makeFile, type Format } from './file';

const START_LIMIT_MS = 120_000;
/** Far quicker than a person, and slow enough to leave the import most of the machine. */
const REVIEW_EVERY_MS = 300;
const IDLE_REVIEWS = 10;

type Waits = Record<'inbox' | 'decision', number[]>;

/** Makes a function that opens the inbox and approves one new card, and notes how long each took. */
function reviewerAt(url: string, { cookie, tickets }: Installation, token: string): (waits: Waits) => Promise<void> {
  const client = createClient(url);
  let next = tickets;
  return async (waits) => {
    for (const ticket of makeTickets(next++, 1)) {
      await client.post('/tickets', token, ticket);
      const ran = await client.post<Submission>(
        `/tickets/${ticket.key}/runs`,
        token,
        {},
        { 'idempotency-key': ticket.key },
      );
      const { id, fingerprint } = cardOf(ticket.key, ran);
      const openedAt = performance.now();
      await visit(`${url}/inbox`, cookie);
      const decidedAt = performance.now();
      await client.post(`/actions/${id}/decisions`, token, { verdict: 'approve', fingerprint });
      waits.inbox.push(decidedAt - openedAt);
      waits.decision.push(performance.now() - decidedAt);
    }
  };
}

/** Announces a file over the limit and sends none of it, so only a refusal that comes at once can end this. */
async function offerTooMuch(url: string, cookie: string): Promise<void> {
  const headers = { cookie, 'content-length': 2 * LIMITS.importBytes };
  const offer = request(`${url}/import/file?store`, { method: 'POST', headers });
  offer.flushHeaders();
  const [{ statusCode }] = (await once(offer, 'response')) as [IncomingMessage];
  offer.on('error', () => undefined).destroy();
  if (statusCode !== 413) throw new Error(`A file over the limit was answered with ${statusCode}.`);
}

export async function timeImports(installation: Installation, count: number, format: Format): Promise<void> {
  const { dataDir, cookie } = installation;
  const token = await createToken(dataDir, 'reviewer');
  const file = makeFile(count, format);
  const server = startMeasured(dataDir, ['serve', '--port', '0', '--no-samples'], ['ignore', 'pipe', 'inherit', 'ipc']);
  const url = await awaitChild(server, 'The server', START_LIMIT_MS, printed(server, /ready at (\S+)\n/));

  async function time(job: string, work: () => Promise<unknown>): Promise<Cost> {
    const [before, startedAt] = [await usageOf(server), performance.now()];
    await work();
    const [wallMs, after] = [performance.now() - startedAt, await usageOf(server)];
    return { job, wallMs, cpuMs: cpuMsOf(after) - cpuMsOf(before), peakMb: peakMbOf(after) };
  }
  async function send(step: 'preview' | 'store', expected: string): Promise<void> {
    const query = new URLSearchParams({ options: '{"name":"large","source":"synthetic"}', [step]: '' });
    const init = { method: 'POST', body: new Uint8Array(file), headers: { cookie } };
    const answer = await (await fetch(`${url}/import/file?${query}`, init)).text();
    if (!answer.includes(`"${expected}":${count}`)) throw new Error(`The import answered: ${answer.slice(-500)}`);
  }
  async function exportAll(): Promise<void> {
    const csv = await (await fetch(`${url}/export?file=large`, { headers: { cookie } })).text();
    if (csv.split('\r\n').length !== count + 2) throw new Error(`The export is not whole: ${csv.slice(-500)}`);
  }

  const review = reviewerAt(url, installation, token);
  const [idle, busy]: [Waits, Waits] = [
    { inbox: [], decision: [] },
    { inbox: [], decision: [] },
  ];
  async function importBesideReviewer(): Promise<void> {
    const importing = send('store', 'created').then(() => true);
    while (!(await Promise.race([importing, sleep(REVIEW_EVERY_MS, false)]))) await review(busy);
  }
  async function* costs(): AsyncGenerator<Cost> {
    yield time('refuse a file over the limit', () => offerTooMuch(url, cookie));
    yield time(`preview ${(file.length / 1e6).toFixed(1)} MB`, () => send('preview', 'created'));
    yield time('import, beside a reviewer', importBesideReviewer);
    yield time('export', exportAll);
  }

  try {
    await review({ inbox: [], decision: [] });
    for (let done = 0; done < IDLE_REVIEWS; done++) await review(idle);
    printRow('', 'Wall ms', 'CPU ms', 'Peak MB');
    await printCosts(costs());
    printRow('\nThe reviewer’s wait, ms'.padEnd(33), 'Median', '95th', 'Longest');
    for (const [when, waits] of Object.entries({ idle, 'during the import': busy }))
      for (const [what, all] of Object.entries(waits))
        printRow(`${what}, ${when}`, ...[0.5, 0.95, 1].map((share) => percentile(all, share).toFixed(0)));
  } finally {
    await stopNode(server, () => server.kill('SIGTERM'));
  }
}
