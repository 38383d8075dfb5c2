import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './root.mjs';
import { fail, runNode } from './run.mjs';
import { digestOfSources } from './sources.mjs';

/** Written last, so that a build that was cut short has none. */
const STAMP = join(ROOT, 'dist/built-from');
const BUILD_ID = join(ROOT, '.next/BUILD_ID');

export function hasBuild() {
  return [STAMP, BUILD_ID, join(ROOT, 'dist/cli.js')].every((path) => existsSync(path));
}

export function isBuildCurrent() {
  return hasBuild() && readFileSync(STAMP, 'utf8') === digestOfSources(ROOT);
}

/** Builds the pages into .next/ and the command line and the client into dist/. */
export async function build() {
  console.error('Building the pages and the command line. This takes up to a minute.');
  // Taken first, so that an edit made during the build leads to another.
  const digest = digestOfSources(ROOT);
  // With the stamp go the old chunks, which are named by their content and would pile up.
  rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
  const env = { NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' };
  const built =
    (await runNode(['node_modules/next/dist/bin/next', 'build'], { env })) &&
    (await runNode(['scripts/bundle/bundle.mjs'])) &&
    (await runNode(['--import', 'tsx', 'scripts/bundle/client.ts']));
  if (!built) fail('The build failed; the reason is above.');
  writeFileSync(STAMP, digest);
}
