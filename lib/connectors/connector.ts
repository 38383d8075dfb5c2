import type { Logger } from 'pino';
import type { Connector, ConnectorStatus, Offer } from '@/lib/kernel/connector';
import type { Finding } from '@/lib/kernel/phrase';
import { shorten } from '@/lib/kernel/text';
import { openEndpoints } from './endpoints-link';
import { codeOf, type Link, type LinkEvents } from './link';
import type { Masker } from './mask';
import { readOffer } from './offer';
import { cleanReply } from './reply';
import type { Filled } from './variables';

/** Not every upstream says when its tools change, and none says when it hangs. */
const CHECK_EVERY_MS = 30_000;
const FIRST_RETRY_MS = 250;
const OUTPUT_LINES = 20;
const SHOWN_CHARS = 400;

export interface Surroundings {
  masker: Masker;
  logger: Logger;
  /** Hears of each listing before whoever asked for it does. */
  onListed(connector: string, offer: Offer): Promise<void>;
}

/** Keeps one upstream within reach: starts it when it is needed, lists its tools, and starts it again when it dies. */
export function createConnector(name: string, filled: Filled, { masker, logger, onListed }: Surroundings): Connector {
  const { entry } = filled;
  const closing = new AbortController();
  let status: ConnectorStatus = { state: 'idle', since: Date.now(), output: [], skipped: [] };
  let link: Link | undefined;
  /** What the present link last listed. It is dropped as soon as there is reason to doubt it. */
  let offer: Offer | undefined;
  let last: { listed: string; offer: Offer } | undefined;
  let running: Promise<Offer | undefined> | undefined;
  let queued: Promise<Offer | undefined> | undefined;
  let supervised = false;
  let timer: NodeJS.Timeout | undefined;
  let failures = 0;
  let doubts = 0;
  const deadlines = new Set<{ at: number }>();

  const shown = (text: string): string => shorten(masker.text(text).replaceAll('\0', ''), SHOWN_CHARS);

  function become(state: ConnectorStatus['state'], why?: Finding): void {
    if (state === 'down' && status.state !== 'down' && supervised)
      logger.warn({ connector: name, why }, 'a connector is down');
    status = { ...status, state, why, since: state === status.state ? status.since : Date.now() };
  }

  function checkIn(ms: number): void {
    clearTimeout(timer);
    if (supervised && !closing.signal.aborted) timer = setTimeout(() => void list(), ms).unref();
  }

  function doubt(): void {
    offer = undefined;
    doubts++;
    checkIn(FIRST_RETRY_MS);
  }

  function goDown(why: Finding): void {
    link = offer = undefined;
    if (closing.signal.aborted) return;
    // Only a run that lasted counts as a recovery, so one that dies on each start is tried ever more rarely.
    if (status.state === 'up' && Date.now() - status.since > CHECK_EVERY_MS) failures = 0;
    become('down', why);
    checkIn(Math.min(FIRST_RETRY_MS * 2 ** failures++, CHECK_EVERY_MS));
  }

  async function open(): Promise<Link> {
    if (entry.kind === 'endpoints') return openEndpoints(entry);
    const events: LinkEvents = {
      closing: closing.signal,
      changed: doubt,
      ended: () => void (link === opened && goDown({ id: 'connector.ended' })),
      printed(line) {
        if (line.trim()) status.output = [...status.output.slice(1 - OUTPUT_LINES), shown(line.trimEnd())];
      },
    };
    // The SDK is large, and most commands never need it.
    const opened: Link = await (await import('./mcp-link')).openMcp(entry, events);
    return opened;
  }

  function faultOf(error: unknown): Finding {
    const { message, status: httpStatus } = error as Error & { status?: number };
    const code = codeOf(error) ?? '';
    if (code === 'ENOENT' || code === 'EACCES') return { id: 'connector.cannotRun', values: { code } };
    if (code === 'REQUEST_TIMEOUT') return { id: 'connector.silent' };
    if (code === 'CONNECTION_CLOSED') return { id: 'connector.ended' };
    if (httpStatus)
      return { id: httpStatus < 400 ? 'connector.redirected' : 'connector.status', values: { status: httpStatus } };
    return /^E[A-Z_]+$|CERT/.test(code) && code !== 'ERA_NEGOTIATION_FAILED'
      ? { id: 'connector.unreachable', values: { code } }
      : { id: 'connector.fault', values: { fault: shown(message) } };
  }

  async function listOnce(): Promise<Offer> {
    if (!link && status.state === 'idle') become('starting');
    const asked = (link ??= await open());
    const doubtsBefore = doubts;
    const tools = await asked.list();
    const listed = JSON.stringify(tools);
    if (last?.listed !== listed) {
      const listing = readOffer(name, tools, masker, last?.offer);
      last = { listed, offer: listing.offer };
      status.skipped = listing.skipped;
    }
    await onListed(name, last.offer);
    if (link !== asked) throw Object.assign(new Error('It ended.'), { code: 'CONNECTION_CLOSED' });
    become('up');
    offer = doubts === doubtsBefore ? last.offer : undefined;
    checkIn(offer ? CHECK_EVERY_MS : FIRST_RETRY_MS);
    return last.offer;
  }

  async function listNow(): Promise<Offer | undefined> {
    if (filled.fault) become('down', filled.fault);
    if (filled.fault || closing.signal.aborted) return undefined;
    const wasOpen = link !== undefined;
    try {
      return await listOnce();
    } catch (error) {
      // It may only be busy, and ending it now would put a call in doubt that still has time.
      if (link && [...deadlines].some(({ at }) => at > Date.now())) {
        checkIn(FIRST_RETRY_MS);
        return undefined;
      }
      const broken = link;
      goDown(faultOf(error));
      await broken?.close().catch(() => undefined);
      // A server that was restarted has forgotten the session, and answers well enough in a new one.
      return wasOpen ? listNow() : undefined;
    }
  }

  /** A listing under way may have begun before the change that the caller fears, so callers share the next. */
  function list(): Promise<Offer | undefined> {
    if (!running) return (running = listNow().finally(() => (running = undefined)));
    return (queued ??= running.then(() => {
      queued = undefined;
      return list();
    }));
  }

  return {
    name,
    kind: entry.kind,
    credentials: filled.names,
    status: () => status,
    list: () => (link ? list() : (running ?? list())),
    async ready() {
      if (offer) return offer;
      // Calls must not start a broken program as fast as they come.
      if (status.state === 'down' && failures > 2 && supervised && !running) return undefined;
      return link ? list() : (running ?? list());
    },
    async send(sending) {
      if (!link) return { state: 'failed', why: status.why ?? { id: 'connector.ended' } };
      const deadline = { at: Date.now() + sending.timeoutMs };
      deadlines.add(deadline);
      const reply = await link.send(sending).finally(() => deadlines.delete(deadline));
      if (reply.state !== 'done' && reply.why.id !== 'connector.saidFailed' && link && entry.kind !== 'endpoints')
        doubt();
      return cleanReply(reply, masker, sending.idempotencyKey !== undefined);
    },
    supervise() {
      supervised = true;
      checkIn(CHECK_EVERY_MS);
    },
    async close() {
      closing.abort();
      clearTimeout(timer);
      await Promise.all([link?.close(), queued ?? running]);
      await link?.close();
    },
  };
}
