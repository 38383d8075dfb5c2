// Builds the pages into .next/ and the command line into dist/.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'esbuild';

const root = join(import.meta.dirname, '..');

const next = createRequire(import.meta.url).resolve('next/dist/bin/next');
const pages = spawnSync(process.execPath, [next, 'build'], {
  cwd: root,
  stdio: 'inherit',
  env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1' },
});
if (pages.status !== 0) process.exit(pages.status ?? 1);

// Chunks are named by their content, so old ones would pile up.
rmSync(join(root, 'dist'), { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: { cli: 'lib/cli/main.ts' },
  outdir: 'dist',
  bundle: true,
  // A command then loads only the libraries that it uses.
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // These find files of their own at run time.
  external: ['next', 'better-sqlite3', 'pino'],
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
