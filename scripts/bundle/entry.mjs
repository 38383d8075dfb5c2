// Becomes dist/cli.js.
import { readFileSync } from 'node:fs';
import '../check-node.cjs';

// Hands Next the settings that the pages were built with, as its own standalone server does. Otherwise each start loads
// a 100 MB compiler to read next.config.ts, and reports that on standard output.
if (process.argv[2] === 'serve' && !process.argv.includes('--dev')) {
  const { config } = JSON.parse(readFileSync(new URL('../.next/required-server-files.json', import.meta.url), 'utf8'));
  process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(config);
}

// Not a static import, which an old Node would trip over before it heard why.
await import('@/lib/cli/main');
