import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './root.mjs';
import { fail, runNode } from './run.mjs';

function packagesIn(lockfile) {
  try {
    return JSON.parse(readFileSync(lockfile, 'utf8')).packages;
  } catch {
    return undefined;
  }
}

/** npm writes its own list of what it installed as its last step, so an install that was cut short has none. */
export function matchesLockfile(root) {
  const wanted = packagesIn(join(root, 'package-lock.json'));
  const present = packagesIn(join(root, 'node_modules/.package-lock.json'));
  if (!wanted || !present) return false;
  return Object.entries(wanted).every(([path, { version, optional }]) => {
    // The project itself is listed under '', and an optional package may be for another platform.
    if (path === '' || (optional && !present[path])) return true;
    return present[path]?.version === version && existsSync(join(root, path, 'package.json'));
  });
}

/** False on a system that its binaries do not cover. A wrong binary can crash its process. */
function sqliteLoads() {
  const probe = "new (require('better-sqlite3'))(':memory:')";
  return spawnSync(process.execPath, ['--eval', probe], { cwd: ROOT }).status === 0;
}

export function isInstalled() {
  return matchesLockfile(ROOT) && sqliteLoads();
}

export async function install() {
  const npm = process.env.npm_execpath ?? fail('Run this through npm, as in “npm start”.');
  console.error('Installing the dependencies.');
  // The build needs the development dependencies, and npm hands its flags down: “npm pack --dry-run” ends up here.
  const args = [npm, 'ci', '--include=dev', '--include=optional', '--no-audit', '--no-dry-run'];
  if (!(await runNode(args, { env: { COUNTERSIGN_BUILDS_AFTERWARDS: '1' } })))
    fail('The install failed; npm says why above.');
  if (!sqliteLoads()) {
    fail(
      'better-sqlite3 has no binary that loads on this system. Install Python, make and a C++ compiler, run ' +
        '“npm run build-release --prefix node_modules/better-sqlite3”, and try again.',
    );
  }
}
