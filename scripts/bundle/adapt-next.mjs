import { readFileSync } from 'node:fs';

/** Readies Next to serve built pages. Both parts lean on its internals, and “npm run test:package” covers them. */
export function adaptNext() {
  // As in Next's own standalone server. Otherwise each start loads a 100 MB compiler to read next.config.ts.
  const { config } = JSON.parse(readFileSync(new URL('../.next/required-server-files.json', import.meta.url), 'utf8'));
  process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(config);

  // Standard output is for results, and no setting turns this one line off.
  const { log } = console;
  console.log = (...parts) => {
    if (String(parts[0]).includes('Running next.config')) console.log = log;
    else log(...parts);
  };
}
