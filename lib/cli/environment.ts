import { resolve } from 'node:path';
import { parseNetwork } from '@/lib/notifications/address';
import { Failure } from './failure';

export interface Environment {
  dataDir: string;
  databaseUrl?: string;
  publicUrl?: URL;
  webhookNetworks: string[];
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

export function readEnvironment(): Environment {
  const { COUNTERSIGN_DATA, COUNTERSIGN_URL, COUNTERSIGN_DATABASE_URL } = process.env;
  return {
    dataDir: resolve(COUNTERSIGN_DATA || 'countersign-data'),
    databaseUrl: COUNTERSIGN_DATABASE_URL ? checkDatabaseUrl(COUNTERSIGN_DATABASE_URL) : undefined,
    publicUrl: COUNTERSIGN_URL ? parsePublicUrl(COUNTERSIGN_URL) : undefined,
    webhookNetworks: parseNetworks(process.env.COUNTERSIGN_WEBHOOK_NETWORKS),
  };
}
