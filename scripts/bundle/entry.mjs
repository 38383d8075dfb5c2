// Becomes dist/cli.js.
import '../check-node.cjs';
import { adaptNext } from './adapt-next.mjs';

if (process.argv[2] === 'serve' && !process.argv.includes('--dev')) adaptNext();

// Not a static import, which an old Node would trip over before it heard why.
await import('@/lib/cli/main');
