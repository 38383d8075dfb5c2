import { resolve } from 'node:path';
import { closest, distance } from 'fastest-levenshtein';
import { parseNetwork } from '@/lib/notifications/address';
import { readModelSettings, type ModelSettings } from '@/lib/models/settings';
import { explain, Failure } from './failure';

export interface Environment {
  dataDir: string;
  databaseUrl?: string;
  publicUrl?: URL;
  webhookNetworks: string[];
  logLevel: string;
  requestsPerMinute?: number;
}

const PREFIX = 'COUNTERSIGN_';
const NAMES = [
  'DATA',
  'DATABASE_URL',
  'URL',
  'WITNESS',
  'WEBHOOK_NETWORKS',
  'LOG_LEVEL',
  'RATE_LIMIT',
  'MODEL',
  'TOKEN',
];
const LOG_LEVELS = ['debug', 'info', 'warn', 'error'];

/** Only near misses are refused: connectors may use any other name, and Kubernetes sets several for a service. */
function refuseMisspelt(environment: NodeJS.ProcessEnv): void {
  for (const given of Object.keys(environment).filter((name) => name.startsWith(PREFIX))) {
    const name = given.slice(PREFIX.length);
    const meant = { DATA_DIR: 'DATA', DB_URL: 'DATABASE_URL', DATABASE: 'DATABASE_URL' }[name];
    const nearest = meant ?? closest(name.toUpperCase(), NAMES);
    if (name === nearest || (!meant && distance(name.toUpperCase(), nearest) > (nearest.length > 5 ? 2 : 1))) continue;
    throw new Failure(`${given} is set, and is not a setting. Did you mean ${PREFIX}${nearest}?`, 2);
  }
}

function parseLogLevel(value: string): string {
  if (LOG_LEVELS.includes(value.toLowerCase())) return value.toLowerCase();
  throw new Failure(`COUNTERSIGN_LOG_LEVEL is “${value}”. Set it to one of ${LOG_LEVELS.join(', ')}.`, 2);
}

function parseRateLimit(value: string): number {
  if (/^[1-9]\d{0,8}$/.test(value)) return Number(value);
  throw new Failure(
    `COUNTERSIGN_RATE_LIMIT is “${value}”. Set it to a whole number of requests a minute, such as 6000.`,
    2,
  );
}

function parsePublicUrl(value: string): URL {
  const url = URL.parse(value);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url;
  throw new Failure(
    `COUNTERSIGN_URL is “${value}”. Set it to an address with no path, such as https://countersign.example.com.`,
    2,
  );
}

function parseNetworks(list = ''): string[] {
  return (list.match(/[^\s,]+/g) ?? []).map((entry) => {
    const network = parseNetwork(entry);
    if (network) return network;
    throw new Failure(
      `COUNTERSIGN_WEBHOOK_NETWORKS has “${entry}”. List IP addresses or networks, such as 10.1.2.3,192.168.0.0/24.`,
      2,
    );
  });
}

/** The value is not repeated, since it may hold a password. */
function checkDatabaseUrl(value: string): string {
  if (/^postgres(ql)?:\/\//.test(value)) return value;
  throw new Failure(
    'COUNTERSIGN_DATABASE_URL does not begin with postgres://. Write it as postgres://USER:PASSWORD@HOST/DATABASE.',
    2,
  );
}

export function readEnvironment(environment: NodeJS.ProcessEnv = process.env): Environment {
  refuseMisspelt(environment);
  const { COUNTERSIGN_DATA, COUNTERSIGN_URL, COUNTERSIGN_DATABASE_URL, COUNTERSIGN_RATE_LIMIT } = environment;
  return {
    dataDir: resolve(COUNTERSIGN_DATA || 'countersign-data'),
    databaseUrl: COUNTERSIGN_DATABASE_URL ? checkDatabaseUrl(COUNTERSIGN_DATABASE_URL) : undefined,
    publicUrl: COUNTERSIGN_URL ? parsePublicUrl(COUNTERSIGN_URL) : undefined,
    webhookNetworks: parseNetworks(environment.COUNTERSIGN_WEBHOOK_NETWORKS),
    logLevel: parseLogLevel(environment.COUNTERSIGN_LOG_LEVEL || 'info'),
    requestsPerMinute: COUNTERSIGN_RATE_LIMIT ? parseRateLimit(COUNTERSIGN_RATE_LIMIT) : undefined,
  };
}

/** The operator's model, if there is one. A `name` takes the place of COUNTERSIGN_MODEL. */
export function readModel(name?: string | true): ModelSettings | undefined {
  const model = readModelSettings(typeof name === 'string' ? { ...process.env, COUNTERSIGN_MODEL: name } : process.env);
  if (!model.ok) throw new Failure(explain(model.problem), 2);
  return model.value;
}
