import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export const WIRE_FORMATS = ['openai', 'anthropic'] as const;

export interface Asked {
  path: string;
  headers: IncomingHttpHeaders;
  model: string;
  tools: string[];
  system: string;
  /** The rest of the conversation, each message as text. */
  messages: { role: string; text: string }[];
}

/** What the model says, a tool that it calls (in OpenAI's format only), or what the endpoint answers instead. */
export type Turn = string | { tool: string; input: object } | { status: number; body?: unknown; headers?: object };

function textOf(content: unknown): string {
  return Array.isArray(content) ? content.map((part) => part.text).join('') : String(content ?? '');
}

function inFormat(asked: Asked, turn: Exclude<Turn, { status: number }>, id: string) {
  if (asked.path.endsWith('/messages')) {
    const usage = { input_tokens: 11, output_tokens: 7 };
    return {
      id,
      type: 'message',
      role: 'assistant',
      content: [{ type: 'text', text: turn }],
      stop_reason: 'end_turn',
      usage,
    };
  }
  const call = typeof turn === 'string' ? undefined : { name: turn.tool, arguments: JSON.stringify(turn.input) };
  const message = call ? { content: null, tool_calls: [{ id, type: 'function', function: call }] } : { content: turn };
  return {
    id,
    choices: [{ index: 0, message: { role: 'assistant', ...message }, finish_reason: call ? 'tool_calls' : 'stop' }],
    usage: { prompt_tokens: 11, completion_tokens: 7, total_tokens: 18 },
  };
}

/** A model's endpoint on loopback, in both wire formats, that answers as the script says. */
export async function scriptedModel(script: (asked: Asked, index: number) => Turn | Promise<Turn>) {
  const requests: Asked[] = [];
  const server = createServer(async (request, response) => {
    const body = (await json(request)) as Record<string, never>;
    const all = (body.messages as Record<string, string>[]).map(({ role, content }) => ({
      role: role!,
      text: textOf(content),
    }));
    const asked: Asked = {
      path: request.url!,
      headers: request.headers,
      model: body.model!,
      tools: ((body.tools ?? []) as { function: { name: string } }[]).map((tool) => tool.function.name),
      system: textOf(body.system ?? all.find(({ role }) => role === 'system')?.text),
      messages: all.filter(({ role }) => role !== 'system'),
    };
    const index = requests.push(asked) - 1;
    const turn = await script(asked, index);
    const raw =
      typeof turn === 'object' && 'status' in turn
        ? turn
        : { status: 200, body: inFormat(asked, turn, `turn_${index}`) };
    response.writeHead(raw.status, { 'content-type': 'application/json', ...('headers' in raw && raw.headers) });
    response.end(JSON.stringify(raw.body ?? {}));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    close: () => void server.close().closeAllConnections(),
  };
}
