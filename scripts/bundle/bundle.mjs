// Bundles the command line and the server into dist/.
import { createRequire } from 'node:module';
import { build } from 'esbuild';
import { ROOT } from '../setup/root.mjs';

const manifest = createRequire(import.meta.url)('../../package.json');

await build({
  absWorkingDir: ROOT,
  entryPoints: { cli: 'scripts/bundle/entry.mjs', 'workbook-worker': 'lib/tickets/file/workbook-worker.js' },
  outdir: 'dist',
  bundle: true,
  // A command then loads only the libraries that it uses.
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // These find files of their own at run time. Every other library is bundled, and is a development dependency.
  external: Object.keys(manifest.dependencies),
  // Its main file loads its parts in a way that a bundler cannot follow.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  // Bundled CommonJS libraries still require Node's own modules.
  banner: {
    js: [
      '#!/usr/bin/env node',
      "import { createRequire as createBundleRequire } from 'node:module';",
      'const require = createBundleRequire(import.meta.url);',
    ].join('\n'),
  },
  logLevel: 'warning',
});
