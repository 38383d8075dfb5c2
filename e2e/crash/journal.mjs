import { createHash } from 'node:crypto';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { watchCalls } from '../../test/faults/intercept.mjs';

/**
 * Notes each call that changes a name in results/, both as it begins and as it ends, since the kill can come between.
 * `logged` is how far the log was committed as it began, read through a connection that the product does not have.
 */
export function journalEffects(journal, dataDir) {
  const note = (entry) => appendFileSync(journal, `${JSON.stringify(entry)}\n`);
  let head;
  let count = 0;

  watchCalls(({ isEffect, name, path, source }) => {
    if (!isEffect) return undefined;
    head ??= new Database(join(dataDir, 'countersign.db'), { readonly: true })
      .prepare("SELECT max(seq) FROM events WHERE workspace_id = 'default'")
      .pluck();
    const id = count++;
    const digest = name === 'unlink' ? null : createHash('sha256').update(readFileSync(source)).digest('hex');
    note({ id, path, digest, logged: head.get() });
    return (error) => note({ id, happened: !error });
  });
}
