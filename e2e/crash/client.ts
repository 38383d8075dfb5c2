import { Agent, request } from 'node:http';
import { json } from 'node:stream/consumers';

const agent = new Agent({ keepAlive: true });

export const write = (as, key, path, content) => ({
  as,
  key,
  route: '/actions',
  body: { tool: 'write_result', input: { path, content } },
});

export const rollBack = (as, key, action) => ({
  as,
  key,
  route: `/actions/${action.id}/rollback`,
  body: { reason: 'Not wanted after all.' },
});

export const decide = (as, verdict, { id, fingerprint, warnings }) => ({
  as,
  actionId: id,
  route: `/actions/${id}/decisions`,
  body: { verdict, fingerprint, reason: 'Looked at it.', acknowledge: warnings.map(({ gate }) => gate) },
});

/** Calls the API, and keeps its own record of every call and its answer, which is all that a real client would know. */
export function createClient(tokens) {
  const ledger = [];

  async function exchange(server, { as, route, key, body }) {
    const headers = { authorization: `Bearer ${tokens[as]}`, ...(key && { 'idempotency-key': key }) };
    const response = await new Promise((resolve, reject) =>
      request(`${server.url}/api/v1${route}`, { method: body ? 'POST' : 'GET', headers, agent }, resolve)
        .on('error', reject)
        .end(body && JSON.stringify(body)),
    );
    return { status: response.statusCode, answer: await json(response) };
  }

  return {
    ledger,

    /** With no `status`, the server died before it answered. */
    async send(server, call) {
      const entry = { call, ...(await exchange(server, call).catch(() => undefined)) };
      ledger.push(entry);
      return { ...entry, ok: entry.status < 300 };
    },

    async listActions(server, state?) {
      const actions = [];
      for (let cursor; cursor !== null;) {
        const query = new URLSearchParams({ limit: '200', ...(state && { state }), ...(cursor && { cursor }) });
        const { answer } = await exchange(server, { as: 'rae', route: `/actions?${query}` });
        actions.push(...answer.items);
        cursor = answer.nextCursor;
      }
      return actions;
    },
  };
}
