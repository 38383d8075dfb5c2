import { join } from 'node:path';
import { build } from 'esbuild';
import { PACKAGE_ROOT } from '@/lib/kernel/package-root';
import { OUTPUT } from './paths';

/** Bundles `bench/ENTRY.ts` as `scripts/build.mjs` does the command line, so that timed code runs as it ships. */
export async function bundle(entry: string): Promise<string> {
  const outfile = join(OUTPUT, `${entry}.js`);
  await build({
    absWorkingDir: PACKAGE_ROOT,
    entryPoints: [`bench/${entry}.ts`],
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    external: ['next', 'better-sqlite3', 'pino'],
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    banner: {
      js: [
        "import { createRequire as createBundleRequire } from 'node:module';",
        'const require = createBundleRequire(import.meta.url);',
      ].join('\n'),
    },
    logLevel: 'warning',
  });
  return outfile;
}
