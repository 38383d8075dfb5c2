import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Pool } from 'pg';
import { ANY_WORKSPACE } from '../commits';
import type { CommitListener } from '../store';
import { COMMITS_CHANNEL } from './writer';

const RETRY_MS = 100;

export interface Listener {
  /** How long it has been connected without a break. */
  connectedMs(): number;
  close(): Promise<void>;
}

/** Keeps one connection open, which hears of other nodes' commits and shows them that this node is alive. */
export async function listenForCommits(pool: Pool, node: string, announce: CommitListener): Promise<Listener> {
  const closing = new AbortController();
  const { signal } = closing;
  let since: number | undefined;

  async function listenUntilLost(onListening: () => void): Promise<void> {
    const client = await pool.connect();
    try {
      client.on('notification', ({ payload = '' }) => {
        const [from, ...workspaceIds] = payload.split(' ');
        if (from !== node) announce(new Set(workspaceIds));
      });
      await client.query(`LISTEN ${COMMITS_CHANNEL}`);
      since = performance.now();
      onListening();
      await once(client, 'end', { signal });
    } finally {
      since = undefined;
      client.release(true);
    }
  }

  async function keepListening(): Promise<void> {
    while (!signal.aborted) {
      await sleep(RETRY_MS, undefined, { signal })
        // Whatever was committed meanwhile went unheard.
        .then(() => listenUntilLost(() => announce(ANY_WORKSPACE)))
        .catch(() => undefined);
    }
  }

  let ended: Promise<void> | undefined;
  await new Promise<void>((resolve, reject) => {
    let listened = false;
    ended = listenUntilLost(() => resolve(void (listened = true))).then(keepListening, (error: Error) =>
      listened ? keepListening() : reject(error),
    );
  });
  return {
    connectedMs: () => (since === undefined ? 0 : performance.now() - since),
    async close() {
      closing.abort();
      await ended;
    },
  };
}
