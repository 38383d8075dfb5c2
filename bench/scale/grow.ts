import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { bundle } from '../support/bundle';
import { startNode } from '../support/processes';

export interface Grown {
  events: number;
  /** Each has been run, so there are as many actions. */
  tickets: number;
  /** Signs a request in as an admin. */
  cookie: string;
}

export type Installation = Grown & { dataDir: string };

/** An installation with at least this many events. One that an earlier run left in the folder is used again. */
export async function grow(folder: string, events: number, worker = 'scale/grow-worker'): Promise<Installation> {
  const dataDir = join(folder, `${events}-events`);
  const facts = `${dataDir}.json`;
  if (!existsSync(facts)) {
    console.error(`Making an installation with ${events} events.`);
    rmSync(dataDir, { recursive: true, force: true });
    const child = startNode([await bundle(worker), dataDir, String(events)], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const [printed, [status]] = await Promise.all([text(child.stdout as Readable), once(child, 'close')]);
    if (status !== 0) throw new Error(`Making the installation ended with status ${status}.`);
    writeFileSync(facts, printed);
  }
  return { ...(JSON.parse(readFileSync(facts, 'utf8')) as Grown), dataDir };
}
