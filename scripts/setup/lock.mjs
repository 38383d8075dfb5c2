import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT } from './root.mjs';

/** The one ignored folder that neither an install nor a build empties. */
const LOCK = join(ROOT, '.next/cache/setup.pid');

function tryToLock() {
  try {
    writeFileSync(LOCK, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (error.code !== 'EEXIST') throw error;
    return false;
  }
}

function isAbandoned() {
  try {
    const holder = Number(readFileSync(LOCK, 'utf8'));
    process.kill(holder, 0);
    // A restarted container hands out the same process ids again.
    return holder === process.pid;
  } catch (error) {
    return error.code === 'ESRCH';
  }
}

/** Two installs or builds at once in one clone would delete each other's files. */
export async function oneAtATime(work) {
  mkdirSync(dirname(LOCK), { recursive: true });
  let announced = false;
  while (!tryToLock()) {
    if (isAbandoned()) {
      rmSync(LOCK, { force: true });
      continue;
    }
    if (!announced) console.error(`Waiting for another install or build. If there is none, delete ${LOCK}.`);
    announced = true;
    await sleep(500);
  }
  const unlock = () => rmSync(LOCK, { force: true });
  // A step that fails or is stopped exits the process.
  process.on('exit', unlock);
  await work();
  process.off('exit', unlock);
  unlock();
}
