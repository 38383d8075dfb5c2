import {
  fromJsonSchema,
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type CallToolRequest,
  type CallToolResult,
  type JsonSchemaType,
  type ServerContext,
  type Tool,
} from '@modelcontextprotocol/server';
import { verbs } from '@/lib/countersign';
import type { Context } from '@/lib/kernel/context';
import { echo } from '@/lib/kernel/parse';
import { describeProblem, ok, type Result } from '@/lib/kernel/problem';
import type { Json } from '@/lib/kernel/tool';
import { INSTRUCTIONS, SERVER_INFO } from './identity';
import { listTools } from './list-tools';
import { OWN_TOOLS, type ClientSettings } from './own-tools';
import { problemResult, standingResult } from './results';

/** One HTTP request. The server keeps nothing between two. */
export interface Exchange {
  context: Context;
  settings: ClientSettings;
  era: 'legacy' | 'modern';
  /** The tool that the request calls, if it calls one. */
  called?: unknown;
}

function valueOrThrow<T>(result: Result<T>, { traceId }: Context): T {
  if (result.ok) return result.value;
  const problem = describeProblem(result.problem, traceId);
  const code = problem.recovery === 'retry' ? ProtocolErrorCode.InternalError : ProtocolErrorCode.InvalidParams;
  throw new ProtocolError(code, `${problem.detail} ${problem.next}`, problem);
}

async function callTool(
  { context, settings }: Exchange,
  { name, arguments: input = {}, _meta }: CallToolRequest['params'],
  listed: Tool | undefined,
): Promise<Result<CallToolResult>> {
  const own = OWN_TOOLS.find(({ listing }) => listing === listed);
  if (own) return own.call(context, input, settings);
  // A tool that is not listed goes to the harness too, so that asking for it is logged.
  const reason = _meta?.['countersign/reason'] as string | undefined;
  const joined = await verbs.joinCall(context, { tool: name, input: input as Json, reason, ...settings });
  if (joined.ok) return ok(standingResult(joined.value, listed?.outputSchema !== undefined));
  if (joined.problem.id !== 'policy.notListed') return joined;
  throw new ProtocolError(
    ProtocolErrorCode.InvalidParams,
    `Unknown tool: ${echo(name)}. Use one that tools/list gives.`,
  );
}

function progressOf({ mcpReq }: ServerContext): Context['onProgress'] {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  return (progress) =>
    void mcpReq
      .notify({ method: 'notifications/progress', params: { progressToken, ...progress } })
      .catch(() => undefined);
}

/** The harness checks arguments, against the definition that an admin accepted. */
const LEAVE_TO_HARNESS: Parameters<typeof fromJsonSchema>[1] = {
  getValidator: () => (data) => ({ valid: true, data: data as never, errorMessage: undefined }),
};

export async function createServer(exchange: Exchange): Promise<McpServer> {
  const { context, settings, era, called } = exchange;
  const tools = called === undefined ? undefined : await listTools(context);
  const listed = tools?.ok ? tools.value.find(({ name }) => name === called) : undefined;
  const mcp = new McpServer(SERVER_INFO, {
    instructions: INSTRUCTIONS,
    // The older revision tells of changes over a stream that belongs to a protocol session, and there is none.
    capabilities: { tools: { listChanged: era === 'modern' } },
    jsonSchemaValidator: LEAVE_TO_HARNESS,
  });
  // The SDK holds Mcp-Param headers to the body only for a tool that is registered. The handler below replaces this one.
  if (listed && era === 'modern') {
    const inputSchema = fromJsonSchema(listed.inputSchema as JsonSchemaType, LEAVE_TO_HARNESS);
    mcp.registerTool(listed.name, { inputSchema }, () => ({ content: [] }));
  }

  mcp.server.setRequestHandler('tools/list', async ({ params }) => {
    if (params?.cursor)
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'The list has one page. Send no cursor.');
    valueOrThrow(await verbs.enterSession(context, { session: settings.session }), context);
    return { tools: valueOrThrow(await listTools(context), context) };
  });
  mcp.server.setRequestHandler('tools/call', async ({ params }, request) => {
    const following = { ...exchange, context: { ...context, onProgress: progressOf(request) } };
    const result = tools?.ok === false ? tools : await callTool(following, params, listed);
    return result.ok
      ? mcp.server.projectCallToolResult(result.value, listed?.outputSchema)
      : problemResult(result.problem, context.traceId);
  });
  return mcp;
}
