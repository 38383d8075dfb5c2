import { Counter, Gauge, Histogram, Registry, collectDefaultMetrics } from 'prom-client';
import type { Vitals } from '@/lib/views/vitals';

export interface Metrics {
  began(): void;
  ended(labels: { method: string; route: string; status: number }, ms: number): void;
  /** In Prometheus's text format. */
  render(vitals: Vitals): Promise<{ type: string; text: string }>;
}

const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60];

/** These describe the installation, so every node reports the same. */
const VITALS: Record<keyof Vitals, [name: string, help: string]> = {
  events: ['log_events', 'Events in the main log'],
  pending: ['actions_pending', 'Actions that wait for a decision'],
  oldestPendingSeconds: ['oldest_pending_seconds', 'The age of the oldest of them'],
  applying: ['actions_applying', 'Writes that are being made'],
  unknown: ['actions_unknown', 'Writes whose outcome a person has to settle'],
  stops: ['stops_open', 'Stops that wait for a person'],
  halts: ['halts', 'Halts in force, of one agent or of all'],
  failingWebhooks: ['webhooks_failing', 'Webhooks whose last attempt failed'],
};

let ofProcess: Registry | undefined;

/** Begun by the first scrape, since measuring the event loop wakes an idle process a hundred times a second. */
function processMetrics(): Registry {
  if (!ofProcess) collectDefaultMetrics({ register: (ofProcess = new Registry()) });
  return ofProcess;
}

export function createMetrics(queuedWrites: () => number): Metrics {
  const registers = [new Registry()];
  const named = (name: string, help: string): { name: string; help: string; registers: Registry[] } => ({
    name: `countersign_${name}`,
    help,
    registers,
  });
  const requests = new Counter({
    ...named('http_requests_total', 'Requests that have ended'),
    labelNames: ['method', 'route', 'status'],
  });
  const durations = new Histogram({
    ...named('http_request_duration_seconds', 'How long they took, with any wait that was asked for'),
    labelNames: ['method', 'route'],
    buckets: SECONDS,
  });
  const open = new Gauge(named('http_requests_open', 'Requests under way, waiting agents and live pages included'));
  const queued = new Gauge(named('writes_queued', 'Transactions that wait for the database'));
  const gauges = Object.entries(VITALS).map(([key, spec]) => [key as keyof Vitals, new Gauge(named(...spec))] as const);
  let openCount = 0;

  return {
    began: () => void openCount++,
    ended(labels, ms) {
      openCount--;
      requests.inc(labels);
      durations.observe({ method: labels.method, route: labels.route }, ms / 1000);
    },
    async render(vitals) {
      open.set(openCount);
      queued.set(queuedWrites());
      for (const [key, gauge] of gauges) gauge.set(vitals[key]);
      const all = Registry.merge([...registers, processMetrics()]);
      return { type: all.contentType, text: await all.metrics() };
    },
  };
}
