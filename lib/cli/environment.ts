import { resolve } from 'node:path';
import { Failure } from './failure';

export interface Environment {
  dataDir: string;
  publicUrl?: URL;
}

function parsePublicUrl(value: string): URL {
  const url = URL.parse(value);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url;
  throw new Failure(
    `COUNTERSIGN_URL is “${value}”. Set it to an address with no path, such as https://countersign.example.com.`,
    2,
  );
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
  };
}
