import type { Problem } from './types';

export interface ClientOptions {
  /** The server's address, such as `http://127.0.0.1:3000`. */
  url: string | URL;
  token: string;
  /** How often a request is sent again when the server is busy or does not answer. The default is 5. */
  retries?: number;
  fetch?: typeof fetch;
}

/** A refusal, or a server that stayed out of reach. */
export class CountersignError extends Error {
  override readonly name = 'CountersignError';
  /** Whether an earlier try went unanswered, and so may have had its effect. */
  resent = false;

  constructor(
    message: string,
    /** The server's answer. Without one, the request may or may not have arrived. */
    readonly problem: Problem | undefined,
    /** Send the request again with this key, and it still has one effect at most. */
    readonly idempotencyKey: string | undefined,
    options?: { cause?: unknown },
  ) {
    super(message, options);
  }
}

export interface ApiRequest {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  path: string;
  query?: Record<string, string | number | undefined>;
  body?: object;
  idempotencyKey?: string;
  signal?: AbortSignal;
}

/** Longer than the longest wait that the server makes. */
const TRY_LIMIT_MS = 60_000;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5_000;
const DEFAULT_RETRIES = 5;

type Try<T> = { value: T } | { error: CountersignError; again: boolean; pauseMs?: number };

function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : ms);
    signal?.addEventListener('abort', end);
  });
}

/** A header holds only ASCII, and a key is often made from a ticket's, which may be Chinese. */
function keyHeader(key: string): string {
  return JSON.stringify(key.replace(/[^ -~]+/gu, encodeURIComponent));
}

async function tryOnce<T>(options: ClientOptions, url: URL, headers: Headers, request: ApiRequest): Promise<Try<T>> {
  const { method, idempotencyKey, signal } = request;
  const body = request.body && JSON.stringify(request.body);
  const limit = AbortSignal.timeout(TRY_LIMIT_MS);
  const failure = (message: string, problem?: Problem, cause?: unknown): CountersignError =>
    new CountersignError(message, problem, idempotencyKey, { cause });
  try {
    const response = await (options.fetch ?? fetch)(url, {
      method,
      headers,
      body,
      redirect: 'manual',
      signal: signal ? AbortSignal.any([signal, limit]) : limit,
    });
    const type = response.headers.get('content-type') ?? '';
    const pauseMs = Number(response.headers.get('retry-after') ?? NaN) * 1000;
    if (response.ok && type.startsWith('application/json')) return { value: (await response.json()) as T };
    if (type.startsWith('application/problem+json')) {
      const problem = (await response.json()) as Problem;
      return {
        error: failure(`${problem.detail} ${problem.next}`, problem),
        again: problem.recovery === 'retry',
        pauseMs,
      };
    }
    await response.body?.cancel();
    const error = failure(
      `${url.origin} answered HTTP ${response.status}, and not as Countersign does. Check the address.`,
    );
    // These are a proxy's answers while the server restarts.
    return { error, again: [429, 502, 503, 504].includes(response.status), pauseMs };
  } catch (cause) {
    return {
      error: failure(`Countersign did not answer at ${url.origin}. Check that it is running.`, undefined, cause),
      again: true,
    };
  }
}

/** Sends one request until it is answered. Every try carries the same key, and no route has a second effect when resent. */
export async function send<T>(options: ClientOptions, request: ApiRequest): Promise<T> {
  const { path, query = {}, idempotencyKey, signal } = request;
  const url = new URL(`/api/v1${path}`, options.url);
  for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, String(value));
  const headers = new Headers({ authorization: `Bearer ${options.token}`, 'content-type': 'application/json' });
  if (idempotencyKey !== undefined) headers.set('idempotency-key', keyHeader(idempotencyKey));

  for (let tries = 0, unanswered = false; ; tries++) {
    signal?.throwIfAborted();
    const tried = await tryOnce<T>(options, url, headers, request);
    if ('value' in tried) return tried.value;
    signal?.throwIfAborted();
    tried.error.resent = unanswered;
    unanswered ||= tried.error.problem === undefined;
    if (!tried.again || tries >= (options.retries ?? DEFAULT_RETRIES)) throw tried.error;
    // The random part keeps many clients from coming back together.
    const backOffMs = Math.min(FIRST_PAUSE_MS * 2 ** tries, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
    await pause(Math.max(backOffMs, tried.pauseMs || 0), signal);
  }
}
