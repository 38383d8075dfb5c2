import { createRequire } from 'node:module';
import { ROOT } from '../setup/root.mjs';

const manifest = createRequire(import.meta.url)('../../package.json');

/** How code for Node is bundled. The benchmarks use it too, so that what they time runs as it ships. */
export const BUNDLE_OPTIONS = {
  absWorkingDir: ROOT,
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node26',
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
};
