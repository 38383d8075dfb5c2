// Times one read, made directly and through Countersign in turns. Arguments: the data folder, the way, and the server's
// address and an agent's token where the way needs them.
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { contextFor } from '@/lib/access/context';
import { valueOf } from '@/lib/cli/failure';
import { openCore, verbs } from '@/lib/countersign';
import type { Submission } from '@/lib/harness/present';
import { COMMAND_LINE } from '@/lib/kernel/context';
import type { ToolResult } from '@/lib/kernel/tool';
import { readHead } from '@/lib/log/read';
import { summarise } from '../statistics';
import { createClient } from '../support/client';
import { POLICY, setUpUpstream, TEXT, TOOL } from './upstream';

export type Way = 'core' | 'api' | 'mcp';

export interface Order {
  calls: number;
  limitMs: number;
}

export interface Medians {
  directMs: number;
  throughMs: number;
}

type Call = () => Promise<unknown>;

const [dataDir = '', way, url = '', token = ''] = process.argv.slice(2);
const { command, args, input } = setUpUpstream(dataDir);
const request = { tool: `files__${TOOL}`, input };
const identity = { name: 'bench', version: '1' };

const core = await openCore({ dataDir });
valueOf(await verbs.applyPolicy(contextFor(core, COMMAND_LINE), { yaml: POLICY }));
const upstream = new Client(identity);
await upstream.connect(new StdioClientTransport({ command, args, stderr: 'ignore' }));

const WAYS: Record<Way, () => Promise<Call>> = {
  async core() {
    const created = await verbs.createToken(contextFor(core, COMMAND_LINE), { role: 'agent', name: 'agent' });
    const { actor } = valueOf(await verbs.authenticateToken(core, valueOf(created).token));
    return async () => valueOf(await verbs.callTool(contextFor(core, actor), request)).submission.action?.result;
  },
  async api() {
    const client = createClient(url);
    return async () => (await client.post<Submission>('/actions', token, request)).action?.result;
  },
  async mcp() {
    const client = new Client(identity, { versionNegotiation: { mode: 'auto' } });
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }));
    return () => client.callTool({ name: request.tool, arguments: input });
  },
};
const through = await WAYS[way as Way]();
const direct: Call = () => upstream.callTool({ name: TOOL, arguments: input });

async function timeMs(call: Call): Promise<number> {
  const startedMs = performance.now();
  const result = (await call()) as ToolResult | undefined;
  const tookMs = performance.now() - startedMs;
  if (result?.content[0]?.text !== TEXT) throw new Error(`A call did not return the file: ${JSON.stringify(result)}`);
  return tookMs;
}

async function round({ calls, limitMs }: Order): Promise<Medians> {
  const logged = async (): Promise<number> => (await readHead(core.store.reader, 'default')).seq;
  const [before, endMs] = [await logged(), performance.now() + limitMs];
  const [directs, throughs]: [number[], number[]] = [[], []];
  while (directs.length < calls && performance.now() < endMs) {
    directs.push(await timeMs(direct));
    throughs.push(await timeMs(through));
  }
  if ((await logged()) - before < throughs.length) throw new Error('Some calls are not in the log.');
  return { directMs: summarise(directs).median, throughMs: summarise(throughs).median };
}

process.on('message', (order: Order) => void round(order).then((medians) => process.send?.(medians)));
process.on(
  'disconnect',
  () => void Promise.all([upstream.close(), core.connectors.close()]).then(() => process.exit()),
);
process.send?.('ready');
