import type { Sending } from '@/lib/kernel/connector';
import type { Finding } from '@/lib/kernel/phrase';
import { LONGEST_TIMER_MS } from '@/lib/kernel/time';
import type { Reply, ToolDefinition, ToolResult } from '@/lib/kernel/tool';

/** How long an upstream has to list its tools. One that takes longer is taken to hang. */
export const LIST_LIMIT_MS = 10_000;
/** Long enough for a package runner to fetch the server first. */
export const START_LIMIT_MS = 30_000;
/** How long past its limit a write's answer is still waited for, since it would settle an `unknown` action. */
const LATE_ANSWER_MS = 240_000;

/** One open connection to an upstream. What comes out of it has not been masked yet. */
export interface Link {
  list(): Promise<ToolDefinition[]>;
  send(sending: Sending): Promise<Reply>;
  close(): Promise<void>;
}

export interface LinkEvents {
  /** Fires when the connector is closed, which ends a start that is still under way. */
  closing: AbortSignal;
  changed(): void;
  ended(): void;
  printed(line: string): void;
}

/** The harness's own timer must fire first: it is the one that raises the stop. */
export function patienceMs({ timeoutMs, idempotencyKey }: Sending): number {
  return Math.min(timeoutMs + (idempotencyKey ? LATE_ANSWER_MS : 250), LONGEST_TIMER_MS);
}

export function textResult(text: string): ToolResult {
  return { content: [{ type: 'text', text }] };
}

export function errorResult(text: string): ToolResult {
  return { ...textResult(text), isError: true };
}

/** A client error or a redirect that asks for the request again says that it was not acted on. No other status does. */
export function replyToStatus(status: number, body: string): Reply {
  const refused = (status >= 400 && status < 500 && status !== 408) || status === 307 || status === 308;
  const why: Finding = { id: status < 400 ? 'connector.redirected' : 'connector.status', values: { status } };
  return { state: refused ? 'failed' : 'unknown', why, result: errorResult(`HTTP ${status}\n${body}`.trim()) };
}

/** The system's code for a network error, which `fetch` and the SDK each wrap. */
export function codeOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const { code, data } = error as { code?: unknown; data?: { cause?: unknown } };
  return codeOf(error.cause ?? data?.cause) ?? (typeof code === 'string' ? code : undefined);
}

const BEFORE_SENDING = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT|UNABLE_TO_VERIFY/;

export const TOO_LARGE = 'ANSWER_TOO_LARGE';

/** Only a connection that was never made proves that nothing was done. */
export function replyToError(error: unknown): Reply {
  const code = codeOf(error) ?? '';
  if (BEFORE_SENDING.test(code)) return { state: 'failed', why: { id: 'connector.unreachable', values: { code } } };
  return { state: 'unknown', why: { id: code === TOO_LARGE ? 'connector.tooLarge' : 'connector.replyLost' } };
}
