// Bundles the command line and the server into dist/.
import { build } from 'esbuild';
import { BUNDLE_OPTIONS } from './options.mjs';

await build({
  ...BUNDLE_OPTIONS,
  entryPoints: { cli: 'scripts/bundle/entry.mjs', 'workbook-worker': 'lib/tickets/file/workbook-worker.js' },
  outdir: 'dist',
  // A command then loads only the libraries that it uses.
  splitting: true,
});
