import { randomUUID } from 'node:crypto';
import type { Role } from '@/lib/kernel/roles';
import { cardOf, type Card } from '../cycle/card';
import { makeTickets } from '../cycle/tickets';
import { grow } from '../scale/grow';
import { serveMeasured, usageOf } from '../scale/measured';
import { visit } from '../scale/pages';
import { createClient, type Client } from '../support/client';
import { createToken } from '../support/server';

export type Figure = [what: string, value: number];

/** The built server on a new installation, with an admin signed in. */
export interface Site {
  url: string;
  startMs: number;
  client: Client;
  agent: string;
  reviewer: string;
  token(role: Role, name: string): Promise<string>;
  /** Answers how long the page took. */
  visit(path: string): Promise<number>;
  usage(): ReturnType<typeof usageOf>;
  close(): Promise<void>;
}

export async function openSite(folder: string): Promise<Site> {
  const { dataDir, cookie } = await grow(folder, 1);
  const [agent, reviewer] = [await createToken(dataDir, 'agent'), await createToken(dataDir, 'reviewer')];
  const { url, server, startMs, stop } = await serveMeasured(dataDir);
  const client = createClient(url);
  return {
    url,
    startMs,
    client,
    agent,
    reviewer,
    token: (role, name) => createToken(dataDir, role, name),
    visit: (path) => visit(url + path, cookie),
    usage: () => usageOf(server),
    close: () => (client.close(), stop()),
  };
}

let ticketsMade = 1_000;

/** Saves a ticket, runs it and approves it. Answers how long the approval took. */
export async function cycle({ client, agent, reviewer }: Site): Promise<number> {
  const [ticket = { key: '' }] = makeTickets(ticketsMade++, 1);
  await client.post('/tickets', reviewer, ticket);
  const key = { 'idempotency-key': randomUUID() };
  const submission = await client.post<{ outcome: string; action?: Card }>(
    `/tickets/${ticket.key}/runs`,
    agent,
    {},
    key,
  );
  const { id, fingerprint } = cardOf(ticket.key, submission);
  const startedMs = performance.now();
  await client.post(`/actions/${id}/decisions`, reviewer, { verdict: 'approve', fingerprint });
  return performance.now() - startedMs;
}
