// Fills a data folder with 90 days of mixed work, by the real verbs. Arguments: the folder and the number of events.
import { randomUUID } from 'node:crypto';
import { contextFor } from '@/lib/access/context';
import { valueOf } from '@/lib/cli/failure';
import { openCore, verbs } from '@/lib/countersign';
import type { Action } from '@/lib/harness/present';
import { DEFAULT_WORKSPACE, type Actor, type Context } from '@/lib/kernel/context';
import { unchecked } from '@/lib/kernel/suggestion';
import { DAY_MS, MINUTE_MS } from '@/lib/kernel/time';
import { advanceCheckpoint } from '@/lib/log/checkpoints';
import { readHead } from '@/lib/log/read';
import type { Ticket } from '../cycle/driver';
import { makeTickets } from '../cycle/tickets';
import type { Grown } from '../scale/grow';
import { actorWith, adminCookie } from '../scale/people';

const SPAN_MS = 90 * DAY_MS;
const MOST_AT_ONCE = 64;
/** The rest of the events are work that still waits: about a tenth of the tickets, from the last two days. */
const DECIDED_SHARE = 0.95;
const WAITING_MS = 2 * DAY_MS;

const [dataDir = '', size = ''] = process.argv.slice(2);
const wanted = Number(size);
const endsAt = Date.now() - MINUTE_MS;
let now = endsAt - SPAN_MS;
const core = await openCore({ dataDir, now: () => now });
const several = (role: 'agent' | 'reviewer', count: number): Promise<Actor[]> =>
  Promise.all(Array.from({ length: count }, (_, index) => actorWith(core, role, `${role}-${index + 1}`)));
const [agents, reviewers] = [await several('agent', 12), await several('reviewer', 8)];
const grown: Grown = { events: 0, tickets: 0, cookie: '' };

const pick = (actors: Actor[], number: number): Actor => actors[number % actors.length] as Actor;

async function propose(ticket: Ticket): Promise<Action | undefined> {
  const number = ++grown.tickets;
  const risk = number % 41 === 0 ? 'high' : ticket.risk;
  valueOf(await verbs.saveTicket(contextFor(core, pick(reviewers, 0)), { ...ticket, risk }));
  const agent = contextFor(core, pick(agents, Math.floor(Math.sqrt(number % 139))));
  return valueOf(await verbs.runTicket(agent, { key: ticket.key, idempotencyKey: randomUUID() })).submission.action;
}

async function recategorise(reviewer: Context, actionId: string, fingerprint: string): Promise<Action> {
  const { card } = valueOf(await verbs.getReview(reviewer, { actionId }));
  const suggestion = card.suggestion && { ...unchecked(card.suggestion), category: 'product_question' };
  return valueOf(await verbs.reviseAction(reviewer, { actionId, fingerprint, suggestion }));
}

async function review({ id: actionId, fingerprint }: Action, number: number): Promise<void> {
  const reviewer = contextFor(core, pick(reviewers, number));
  const edited = number % 23 === 0 && (await recategorise(reviewer, actionId, fingerprint));
  const verdict = number % 13 === 0 ? 'reject' : number % 97 === 0 ? 'request_info' : 'approve';
  const acknowledge = edited ? edited.warnings.map(({ gate }) => gate) : [];
  const seen = edited ? edited.fingerprint : fingerprint;
  valueOf(await verbs.decideAction(reviewer, { actionId, fingerprint: seen, verdict, acknowledge, reason: 'Seen.' }));
}

for (let round = 0, decided = 0; grown.events < wanted; round++) {
  const share = grown.events / wanted;
  const waits = share > DECIDED_SHARE;
  const leftMs = waits
    ? (WAITING_MS * (1 - share)) / (1 - DECIDED_SHARE)
    : SPAN_MS - ((SPAN_MS - WAITING_MS) * share) / DECIDED_SHARE;
  now = Math.max(now, Math.round(endsAt - leftMs));
  // Enough rounds that every day has some, whatever the size.
  const atOnce = 1 + ((round * 37) % Math.min(MOST_AT_ONCE, Math.ceil(wanted / 1500)));
  const cards = await Promise.all(makeTickets(grown.tickets, atOnce).map(propose));
  now += waits ? 0 : 5000 * 2 ** (round % 10);
  if (!waits) await Promise.all(cards.filter((card) => card !== undefined).map((card) => review(card, ++decided)));
  grown.events = (await readHead(core.store.reader, DEFAULT_WORKSPACE)).seq;
}
now = Date.now();
grown.cookie = await adminCookie(core);
await advanceCheckpoint(core, DEFAULT_WORKSPACE);
await core.store.close();
console.log(JSON.stringify(grown));
