// npm runs this after it installs a clone, which it also does for a git URL, and before it packs one.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { build, isBuildCurrent } from './setup/build.mjs';
import { oneAtATime } from './setup/lock.mjs';
import { ROOT } from './setup/root.mjs';
import { setUp } from './setup/set-up.mjs';

// Set by setup/install.mjs, whose caller holds the lock.
if (process.env.COUNTERSIGN_BUILDS_AFTERWARDS) process.exit(0);

if (process.env.npm_command === 'pack') {
  await setUp();
} else if (!existsSync(join(ROOT, 'node_modules/esbuild'))) {
  console.error('Not building without the development dependencies. “npm start” installs them and builds.');
} else if (!isBuildCurrent()) {
  await oneAtATime(build);
}
