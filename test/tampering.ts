import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { canonicalJson, sha256 } from '@/lib/kernel/digest';
import { advanceCheckpoint } from '@/lib/log/checkpoints';
import { GENESIS, type LogEvent } from '@/lib/log/events';
import { runSql } from './engine';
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

/** Changes the database as someone would who had first removed its guards. */
export function tamper(w: World, sql: string) {
  runSql(w.dataDir, sql, { unguarded: true });
}

/** Makes the whole chain anew and signs it again, as someone with the whole data folder could. */
export async function rewrite(w: World, change: (event: LogEvent) => LogEvent, { sign = true } = {}) {
  const updates = [];
  let prev = GENESIS;
  for (const { hash: _, ...event } of (await w.events()).map(change)) {
    const body = canonicalJson({ ...event, prev });
    prev = sha256(body);
    updates.push(
      `UPDATE events SET type = '${event.type}', trace_id = '${event.traceId}', hash = '${prev}',
       body = '${body.replaceAll("'", "''")}' WHERE seq = ${event.seq}`,
    );
  }
  tamper(w, updates.join(';'));
  if (!sign) return;
  rmSync(join(w.dataDir, 'checkpoints'), { recursive: true });
  await advanceCheckpoint(w.core, 'default');
}
