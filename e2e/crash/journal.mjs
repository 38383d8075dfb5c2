import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { watchCalls } from '../../test/faults/intercept.mjs';

const HEAD = "SELECT max(seq) FROM events WHERE workspace_id = 'default'";

function headReader(dataDir) {
  const { COUNTERSIGN_DATABASE_URL: url, CRASH_PSQL: psql } = process.env;
  if (!url) {
    const head = new Database(join(dataDir, 'countersign.db'), { readonly: true }).prepare(HEAD).pluck();
    return () => head.get();
  }
  // If the database has just gone, this stalls the write until it is back, as a slow disk could.
  return () => {
    for (;;) {
      const { status, stdout } = spawnSync(psql, ['-XAtc', HEAD, url], { encoding: 'utf8' });
      if (status === 0) return Number(stdout);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
    }
  };
}

/**
 * Notes each call that changes a name in results/, both as it begins and as it ends, since the kill can come between.
 * `logged` is how far the log was committed as it began, read through a connection that the product does not have.
 */
export function journalEffects(journal, dataDir) {
  const note = (entry) => appendFileSync(journal, `\n${JSON.stringify(entry)}\n`);
  let head;
  let count = 0;

  watchCalls(({ isEffect, name, path, source }) => {
    if (!isEffect) return undefined;
    head ??= headReader(dataDir);
    const id = `${process.pid} ${count++}`;
    const digest = name === 'unlink' ? null : createHash('sha256').update(readFileSync(source)).digest('hex');
    note({ id, path, digest, logged: head() });
    return (error) => note({ id, happened: !error });
  });
}
