import { compileSchema } from '@/lib/connectors/arguments';
import { connectorOf, fullToolName, type Connector, type Connectors, type Version } from '@/lib/kernel/connector';
import { canonicalJson, sha256 } from '@/lib/kernel/digest';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Refusal } from '@/lib/kernel/problem';
import type { Json, JsonObject, ToolDefinition } from '@/lib/kernel/tool';
import { isStubName, type Case } from './case';

/** A write that a stub was sent. */
export interface SentCall {
  tool: string;
  input: Json;
}

export function refuseStubs(stubs: Case['tools']): Refusal | undefined {
  for (const [tool, { inputSchema }] of Object.entries(stubs)) {
    if (!isStubName(tool)) return refuse('invalid_input', 'evals.notAStub', { tool: echo(tool) });
    try {
      if (inputSchema) compileSchema(inputSchema as JsonObject);
    } catch (error) {
      return refuse('invalid_input', 'evals.badSchema', { tool: echo(tool), fault: echo((error as Error).message) });
    }
  }
  return undefined;
}

/** What the case says of a tool, else what its real connector offered, else a tool that takes any arguments. */
export function definitionOf(tool: string, stub: Case['tools'][string] = {}, real?: Version): Version {
  const definition: ToolDefinition = {
    ...real?.definition,
    name: tool.slice(fullToolName(connectorOf(tool) ?? '', '').length),
    description: stub.description ?? real?.definition.description,
    inputSchema: (stub.inputSchema as JsonObject | undefined) ?? real?.definition.inputSchema ?? { type: 'object' },
  };
  const body = canonicalJson(definition);
  return { definition, body, digest: sha256(body) };
}

/** Connectors that start nothing, hold no credential and reach nothing. Each write that they are sent goes into `sent`. */
export function stubConnectors(
  offer: ReadonlyMap<string, Version>,
  stubs: Case['tools'],
  sent: SentCall[],
): Connectors {
  const stub = (name: string): Connector => ({
    name,
    kind: 'http',
    credentials: [],
    status: () => ({ state: 'up', since: 0, output: [], skipped: [] }),
    list: async () => offer,
    ready: async () => offer,
    async send({ definition, input, idempotencyKey }) {
      const tool = fullToolName(name, definition.name);
      if (idempotencyKey !== undefined) sent.push({ tool, input });
      return { state: 'done', result: { content: [{ type: 'text', text: stubs[tool]?.result ?? 'Done.' }] } };
    },
    supervise: () => undefined,
    close: async () => undefined,
  });
  const all = new Map([...offer.keys()].flatMap((tool) => connectorOf(tool) ?? []).map((name) => [name, stub(name)]));
  return { all: () => ok(all), locateCredential: () => undefined, close: async () => undefined };
}
