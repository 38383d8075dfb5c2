import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Countersign } from '@/lib/client/client';
import type { Opener, Scenario } from '../benchmark';
import { summarise } from '../statistics';
import { buildProduct } from '../support/build-product';
import { createToken, startServer } from '../support/server';

/** Far below what a person or a model would notice. */
const GOAL_MS = 50;

function opener(mode: 'auto' | 'legacy'): Opener {
  return async (folder, { build, cycles, seconds }) => {
    buildProduct(build);
    const server = await startServer(folder);
    const reviewer = new Countersign({ url: server.url, token: await createToken(folder, 'reviewer') });
    const requestInit = { headers: { authorization: `Bearer ${await createToken(folder, 'agent')}` } };
    const agent = new Client({ name: 'bench', version: '1' }, { versionNegotiation: { mode } });
    await agent.connect(new StreamableHTTPClientTransport(new URL('/mcp', server.url), { requestInit }));
    let written = 0;

    async function approve(): Promise<void> {
      for await (const action of reviewer.actions({ state: 'pending' }))
        await reviewer.decide(action, { verdict: 'approve' });
    }

    /** The reviewer acts as soon as the agent hears that its call is waiting. */
    async function timeMs(): Promise<number> {
      const input = { path: `results/${++written}.txt`, content: String(written) };
      let approving: Promise<void> | undefined;
      const startedMs = performance.now();
      const result = await agent.callTool(
        { name: 'write_result', arguments: input },
        { onprogress: () => void (approving = approve()) },
      );
      const tookMs = performance.now() - startedMs;
      await approving;
      if (result.isError || readFileSync(join(folder, 'workspaces/default', input.path), 'utf8') !== input.content)
        throw new Error(`A write was not made: ${JSON.stringify(result)}`);
      return tookMs;
    }

    return {
      async round() {
        const times: number[] = [];
        for (const endMs = performance.now() + seconds * 1000; times.length < cycles && performance.now() < endMs;)
          times.push(await timeMs());
        return summarise(times).median;
      },
      close: () => agent.close().then(server.stop),
    };
  };
}

/** From an agent's call to its result, through a card, an approval and a write to disk. */
export const MCP_SCENARIOS: Scenario[] = [
  { name: 'mcp-write', title: 'An approved write over /mcp, 2026-07-28', countersign: opener('auto') },
  { name: 'mcp-write-older', title: 'An approved write over /mcp, 2025-11-25', countersign: opener('legacy') },
].map((scenario) => ({ ...scenario, unit: 'ms', goal: { atMost: GOAL_MS } }));
