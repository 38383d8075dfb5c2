import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { canonicalJson, sha256 } from '@/lib/kernel/digest';
import { advanceCheckpoint } from '@/lib/log/checkpoints';
import { GENESIS, type LogEvent } from '@/lib/log/events';
import { must } from './installation';
import { world, type World } from './world';

/** An installation with one write done, one waiting, and a checkpoint of it all. */
export async function history() {
  const w = await world();
  await w.ticket();
  const done = await must(w.approve((await must(w.run())).submission.action!));
  const pending = await w.request('results/waiting.txt');
  await advanceCheckpoint(w.core, 'default');
  return { w, done, pending };
}

/** The database as someone would have it who had first removed its guards. */
export function unguarded(w: World) {
  const database = w.database();
  database.pragma('foreign_keys = OFF');
  for (const name of database.prepare(`SELECT name FROM sqlite_schema WHERE type = 'trigger'`).pluck().all())
    database.exec(`DROP TRIGGER ${name}`);
  return database;
}

/** Makes the whole chain anew and signs it again, as someone with the whole data folder could. */
export async function rewrite(w: World, change: (event: LogEvent) => LogEvent, { sign = true } = {}) {
  const update = unguarded(w).prepare('UPDATE events SET type = ?, trace_id = ?, body = ?, hash = ? WHERE seq = ?');
  let prev = GENESIS;
  for (const { hash: _, ...event } of (await w.events()).map(change)) {
    const body = canonicalJson({ ...event, prev });
    update.run(event.type, event.traceId, body, (prev = sha256(body)), event.seq);
  }
  if (!sign) return;
  rmSync(join(w.dataDir, 'checkpoints'), { recursive: true });
  await advanceCheckpoint(w.core, 'default');
}
