import { resolve } from 'node:path';
import { parseNetwork } from '@/lib/notifications/address';
import { Failure } from './failure';

export interface Environment {
  dataDir: string;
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

export function readEnvironment(): Environment {
  const { COUNTERSIGN_DATA, COUNTERSIGN_URL, COUNTERSIGN_DATABASE_URL } = process.env;
  // Going on would quietly put the data somewhere other than where the operator asked.
  if (COUNTERSIGN_DATABASE_URL) {
    throw new Failure('COUNTERSIGN_DATABASE_URL is set, and this version stores its data in SQLite only. Unset it.', 2);
  }
  return {
    dataDir: resolve(COUNTERSIGN_DATA || 'countersign-data'),
    publicUrl: COUNTERSIGN_URL ? parsePublicUrl(COUNTERSIGN_URL) : undefined,
    webhookNetworks: parseNetworks(process.env.COUNTERSIGN_WEBHOOK_NETWORKS),
  };
}
