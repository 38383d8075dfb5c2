// A client of Countersign's API. Arguments: the server's address, an agent's token and a reviewer's.
import { randomUUID } from 'node:crypto';
import { createClient } from '../support/client';
import { cardOf, type Card } from './card';
import { serveRounds } from './serve-rounds';

const [url = '', agent = '', reviewer = ''] = process.argv.slice(2);
const { post, close } = createClient(url);

serveRounds({
  addTicket: (ticket) => post('/tickets', reviewer, ticket),
  async cycle({ key }) {
    const headers = { 'idempotency-key': randomUUID() };
    const submission = await post<{ outcome: string; action?: Card }>(`/tickets/${key}/runs`, agent, {}, headers);
    const { id: actionId, fingerprint } = cardOf(key, submission);
    const decision = { verdict: 'approve', fingerprint };
    const { state } = await post<{ state: string }>(`/actions/${actionId}/decisions`, reviewer, decision);
    return { key, actionId, state };
  },
  close: async () => close(),
});
