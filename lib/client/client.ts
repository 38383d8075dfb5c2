import { CountersignError, send, type ApiRequest, type ClientOptions } from './request';
import type {
  Action,
  Certificate,
  Checkpoint,
  Exposures,
  Halts,
  Manifest,
  Session,
  Skill,
  Submission,
  Suggestion,
  Ticket,
  TicketInput,
  TicketResult,
  Tool,
} from './types';

export { CountersignError, type ClientOptions };
export type * from './types';

export interface KeyOptions {
  /** One is made for each call. Give your own to make the call safe to repeat after your program restarts. */
  idempotencyKey?: string;
  signal?: AbortSignal;
}

/** The card that the caller has seen. A change to a later one is refused. */
export type Seen = Pick<Action, 'id' | 'fingerprint' | 'revision'>;

export interface Revision {
  /** The answer to a reviewer's question, or why it has changed. */
  note?: string;
  input?: object;
  suggestion?: Suggestion;
}

export type Decision =
  | { verdict: 'approve'; reason?: string; acknowledge?: Action['warnings'][number]['gate'][] }
  | { verdict: 'reject' | 'request_info'; reason: string };

const LONGEST_WAIT_SECONDS = 45;
const PAGE_ITEMS = 200;

function at(kind: 'tickets' | 'actions' | 'sessions', id: string, rest = ''): string {
  return `/${kind}/${encodeURIComponent(id)}${rest}`;
}

/** A client for Countersign's API. A refusal is thrown as a `CountersignError`; a stop or a rejection is an answer. */
export class Countersign {
  readonly #options: ClientOptions;

  constructor(options: ClientOptions) {
    const token: unknown = options.token;
    // The token is not repeated, as it would be by the error of a header that cannot hold it.
    if (typeof token !== 'string' || !/^[!-~]+$/.test(token.trim()))
      throw new TypeError('The token is missing, or is not one. Make one under “Connect an agent”.');
    if (!/^https?:\/\//.test(String(options.url)))
      throw new TypeError('The url is not the server’s address. Give one such as http://127.0.0.1:3000.');
    this.#options = { ...options, token: token.trim() };
  }

  #get<T>(path: string, query?: ApiRequest['query']): Promise<T> {
    return send(this.#options, { method: 'GET', path, query });
  }

  #post<T>(path: string, body: object): Promise<T> {
    return send(this.#options, { method: 'POST', path, body });
  }

  #submit(
    path: string,
    body: object,
    { idempotencyKey = crypto.randomUUID(), signal }: KeyOptions,
  ): Promise<Submission> {
    return send(this.#options, { method: 'POST', path, body, idempotencyKey, signal });
  }

  async *#pages<Item>(path: string, query?: ApiRequest['query']): AsyncGenerator<Item> {
    let cursor: string | undefined;
    do {
      const page: { items: Item[]; nextCursor: string | null } = await this.#get(path, {
        ...query,
        limit: PAGE_ITEMS,
        cursor,
      });
      yield* page.items;
      cursor = page.nextCursor ?? undefined;
    } while (cursor !== undefined);
  }

  /** Creates a ticket, or its next version. */
  saveTicket(ticket: TicketInput & { basedOn?: number }): Promise<Ticket> {
    return this.#post('/tickets', ticket);
  }

  getTicket(key: string): Promise<Ticket> {
    return this.#get(at('tickets', key));
  }

  /** Every ticket, oldest first. */
  tickets(): AsyncGenerator<Ticket> {
    return this.#pages('/tickets');
  }

  /** The classification contract, the categories and the rules. */
  getSkill(): Promise<Skill> {
    return this.#get('/skill');
  }

  async listTools(): Promise<Tool[]> {
    return (await this.#get<{ items: Tool[] }>('/tools')).items;
  }

  /** Has the built-in agent read, classify and suggest. */
  run(key: string, options: KeyOptions = {}): Promise<Submission> {
    return this.#submit(at('tickets', key, '/runs'), {}, options);
  }

  /** Suggests what to do about the version of a ticket that was read. */
  suggest(
    ticket: Pick<Ticket, 'key' | 'version'>,
    suggestion: Suggestion,
    options: KeyOptions = {},
  ): Promise<Submission> {
    return this.#submit(
      at('tickets', ticket.key, '/suggestions'),
      { ...suggestion, ticketVersion: ticket.version },
      options,
    );
  }

  call(
    tool: string,
    input: object,
    options: KeyOptions & { reason?: string; sessionId?: string } = {},
  ): Promise<Submission> {
    return this.#submit('/actions', { tool, input, reason: options.reason, sessionId: options.sessionId }, options);
  }

  /** For people and auditors: every ticket with its own columns and what was decided, oldest first. */
  results(filter: { file?: string; language?: 'en' | 'zh' } = {}): AsyncGenerator<TicketResult> {
    return this.#pages('/results', filter);
  }

  getAction(id: string): Promise<Action> {
    return this.#get(at('actions', id));
  }

  /** Every action that this token may see, oldest first. */
  actions(filter: { state?: Action['state'] } = {}): AsyncGenerator<Action> {
    return this.#pages('/actions', filter);
  }

  /**
   * The action once it is neither `pending` nor `applying`, or as it stands after `seconds`. With no `seconds`, it waits
   * for as long as that takes, also while the server is away.
   */
  async wait({ id }: Pick<Action, 'id'>, options: { seconds?: number; signal?: AbortSignal } = {}): Promise<Action> {
    const { seconds, signal } = options;
    const deadline = Date.now() + (seconds ?? Infinity) * 1000;
    const patient = seconds === undefined ? { ...this.#options, retries: Infinity } : this.#options;
    for (;;) {
      const wait = Math.max(0, Math.min(LONGEST_WAIT_SECONDS, (deadline - Date.now()) / 1000));
      const action = await send<Action>(patient, { method: 'GET', path: at('actions', id), query: { wait }, signal });
      if ((action.state !== 'pending' && action.state !== 'applying') || Date.now() >= deadline) return action;
    }
  }

  /** Answers a question, edits the request, or with no change plans it afresh. */
  async revise({ id, fingerprint, revision }: Seen, change: Revision = {}): Promise<Action> {
    try {
      return await this.#post(at('actions', id, '/revisions'), { ...change, fingerprint });
    } catch (error) {
      // If the first answer was lost, the retry has met the card that the first try made.
      const conflict = error instanceof CountersignError && error.problem?.status === 409 && error.resent;
      const now = conflict ? await this.getAction(id) : undefined;
      if (now?.revision === revision + 1 && now.note === change.note) return now;
      throw error;
    }
  }

  withdraw({ id }: Pick<Action, 'id'>, reason: string): Promise<Action> {
    return this.#post(at('actions', id, '/withdraw'), { reason });
  }

  /** For people. An approval answers once its write has ended. */
  decide({ id, fingerprint }: Seen, decision: Decision): Promise<Action> {
    return this.#post(at('actions', id, '/decisions'), { ...decision, fingerprint });
  }

  /** For people: settles an `unknown` action with what they found. */
  recordFinding({ id }: Pick<Action, 'id'>, state: 'done' | 'failed' | 'taken_over', reason: string): Promise<Action> {
    return this.#post(at('actions', id, '/finding'), { state, reason });
  }

  /** For people: asks to undo a write, which needs an approval of its own. */
  rollBack({ id }: Pick<Action, 'id'>, reason: string, options: KeyOptions = {}): Promise<Submission> {
    return this.#submit(at('actions', id, '/rollback'), { reason }, options);
  }

  getCertificate({ id }: Pick<Action, 'id'>): Promise<Certificate> {
    return this.#get(at('actions', id, '/certificate'));
  }

  getCheckpoint(): Promise<Checkpoint> {
    return this.#get('/checkpoint');
  }

  openSession(): Promise<Session> {
    return this.#post('/sessions', {});
  }

  getSession(id: string): Promise<Session> {
    return this.#get(at('sessions', id));
  }

  /** For people: turns a session's stop into a card. */
  releaseStop(sessionId: string, reason: string, suggestion?: Suggestion): Promise<Submission> {
    return this.#post(at('sessions', sessionId, '/release'), { reason, suggestion });
  }

  /** For people. */
  resumeSession(id: string, reason: string): Promise<Session> {
    return this.#post(at('sessions', id, '/resume'), { reason });
  }

  closeSession(id: string, reason: string): Promise<Session> {
    return this.#post(at('sessions', id, '/close'), { reason });
  }

  /** For people and auditors: each agent with every tool that it can reach. */
  getManifest(): Promise<Manifest> {
    return this.#get('/manifest');
  }

  /** For people and auditors: the agents that have read untrusted content. */
  getExposures(): Promise<Exposures> {
    return this.#get('/exposures');
  }

  /** For people: lets such an agent send outward unasked again. */
  clearExposure(agent: string, reason: string): Promise<Exposures> {
    return this.#post('/exposures/clear', { agent, reason });
  }

  getHalts(): Promise<Halts> {
    return this.#get('/halt');
  }

  /** For people: halts every agent, or the one named. */
  halt(reason: string, agent?: string): Promise<Halts> {
    return send(this.#options, { method: 'PUT', path: '/halt', body: { reason, agent } });
  }

  /** For people. */
  liftHalt(options: { agent?: string; reason?: string } = {}): Promise<Halts> {
    return send(this.#options, { method: 'DELETE', path: '/halt', query: options });
  }
}
