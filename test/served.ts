import { expect, onTestFinished, vi } from 'vitest';
import { startServer } from '@/lib/http/server';
import { mcpClient, type Revision } from './mcp';
import type { World } from './world';

/** Serves a world's API and MCP endpoint on loopback, until the test ends. */
export async function serve<W extends World>(w: W, port = 0) {
  const server = await startServer(w.core, { host: '127.0.0.1', port, pages: 'none' });
  onTestFinished(() => server.close());
  return {
    ...w,
    server,
    /** Its calls do not wait for a decision, unless the query says so. */
    async connect(revision: Revision = '2026-07-28', query = 'wait=0', token = w.agent.token, options?: object) {
      const connected = await mcpClient(`${server.url}/mcp?${query}`, token, revision, options);
      onTestFinished(() => connected.client.close());
      return connected;
    },
    /** The action that is waiting for a decision, once there is one. */
    nextCard: () =>
      vi.waitFor(
        async () => {
          const pending = (await w.actions()).filter(({ state }) => state === 'pending');
          expect(pending).not.toEqual([]);
          return pending[0]!;
        },
        { timeout: 25_000 },
      ),
  };
}
