import {
  Client,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  type Progress,
  type Tool as McpTool,
  type Transport,
} from '@modelcontextprotocol/client';
import type { Sending } from '@/lib/kernel/connector';
import { isJsonObject } from '@/lib/kernel/json';
import { LIMITS } from '@/lib/kernel/limits';
import type { JsonObject, Reply, ToolDefinition, ToolResult } from '@/lib/kernel/tool';
import manifest from '@/package.json';
import type { HttpEntry, StdioEntry } from './file-schema';
import { errorResult, LIST_LIMIT_MS, patienceMs, replyToError, replyToStatus, START_LIMIT_MS } from './link';
import type { Link, LinkEvents } from './link';
import { CONNECTION_CLOSED, httpTransport, stdioTransport } from './mcp-transports';

/** A server that relays calls answers with these when it has lost its own upstream's answer, or given up on it. */
const RELAYED_DOUBT: number[] = [CONNECTION_CLOSED, -32001];
const USUAL_KEY_ARGUMENTS = ['idempotency_key', 'idempotencyKey'];
/** MCP has no idempotency key of its own, so it also travels in `_meta` for any server that cares to look. */
const KEY_IN_META = 'countersign/idempotencyKey';

async function connect(transport: Transport, mode: 'legacy' | 'auto', events: LinkEvents): Promise<Client> {
  const client = new Client(
    { name: manifest.name, version: manifest.version },
    {
      versionNegotiation: { mode },
      // Fulfilling a server's request for more input would send the call a second time.
      inputRequired: { autoFulfill: false },
      listMaxPages: LIMITS.connectorTools,
      listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: events.changed } },
    },
  );
  const giveUp = (): void => void transport.close();
  events.closing.addEventListener('abort', giveUp);
  try {
    events.closing.throwIfAborted();
    await client.connect(transport, { timeout: START_LIMIT_MS, signal: events.closing });
    return client;
  } catch (error) {
    await transport.close();
    throw error;
  } finally {
    events.closing.removeEventListener('abort', giveUp);
  }
}

async function connectTo(entry: StdioEntry | HttpEntry, events: LinkEvents): Promise<Client> {
  if (entry.kind === 'http') return connect(httpTransport(entry), 'auto', events);
  // Asking a process which revision it speaks means starting it twice, so that is kept for one that refuses the older.
  return connect(stdioTransport(entry, events.printed), 'legacy', events).catch((error: unknown) => {
    if (error instanceof ProtocolError) return connect(stdioTransport(entry, events.printed), 'auto', events);
    throw error;
  });
}

/** An argument that the card shows is sent as it was approved; the key fills only one that was left out. */
function withKey({ definition, input, idempotencyKey }: Sending, named: string | undefined): JsonObject {
  const { properties } = definition.inputSchema;
  const takes = (named ? [named] : USUAL_KEY_ARGUMENTS).find((name) => isJsonObject(properties) && name in properties);
  return takes && idempotencyKey ? { [takes]: idempotencyKey, ...(input as JsonObject) } : (input as JsonObject);
}

function replyToFailure(error: unknown): Reply {
  if (error instanceof SdkHttpError) return replyToStatus(error.status, (error.data.text as string | null) ?? '');
  if (error instanceof SdkError && error.code === SdkErrorCode.InvalidResult)
    return { state: 'unknown', why: { id: 'connector.garbled' } };
  if (error instanceof SdkError && error.code === SdkErrorCode.UnsupportedResultType)
    return { state: 'unknown', why: { id: 'connector.wantsInput' } };
  if (!(error instanceof ProtocolError)) return replyToError(error);
  const result = errorResult(error.message);
  return RELAYED_DOUBT.includes(error.code)
    ? { state: 'unknown', why: { id: 'connector.replyLost' }, result }
    : { state: 'failed', why: { id: 'connector.saidFailed' }, result };
}

export async function openMcp(entry: StdioEntry | HttpEntry, events: LinkEvents): Promise<Link> {
  const client = await connectTo(entry, events);
  let overflowed = false;
  client.onclose = events.ended;
  client.onerror = ({ message }) => void (overflowed ||= message.startsWith('ReadBuffer exceeded'));
  return {
    async list() {
      const signal = AbortSignal.timeout(LIST_LIMIT_MS);
      const { tools } = await client.listTools(undefined, { cacheMode: 'bypass', signal });
      return tools.map(
        ({ name, title, description, inputSchema, outputSchema, annotations }) =>
          ({ name, title, description, inputSchema, outputSchema, annotations }) as ToolDefinition,
      );
    },
    async send(sending) {
      const { definition, idempotencyKey, onProgress } = sending;
      // The numbers alone: an upstream's words have not been masked.
      const onprogress = onProgress && (({ progress, total }: Progress): void => onProgress({ progress, total }));
      const { name, inputSchema } = definition;
      try {
        const { content, structuredContent, isError } = await client.callTool(
          {
            name,
            arguments: withKey(sending, entry.idempotencyArgument),
            ...(idempotencyKey && { _meta: { [KEY_IN_META]: idempotencyKey } }),
          },
          // Given a definition, the SDK never sends a call again. Given no output schema, it cannot fail a write that was made.
          { timeout: patienceMs(sending), onprogress, toolDefinition: { name, inputSchema } as McpTool },
        );
        const result = { content, structuredContent } as ToolResult;
        return isError
          ? { state: 'failed', why: { id: 'connector.saidFailed' }, result: { ...result, isError } }
          : { state: 'done', result };
      } catch (error) {
        return overflowed ? { state: 'unknown', why: { id: 'connector.tooLarge' } } : replyToFailure(error);
      }
    },
    close: () => client.close(),
  };
}
