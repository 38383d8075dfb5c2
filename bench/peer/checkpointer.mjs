import assert from 'node:assert/strict';
import { SqliteSaver } from '@langchain/langgraph-checkpoint-sqlite';

const FULL = 2;

export function assertDurable({ db }) {
  assert.equal(db.pragma('journal_mode', { simple: true }), 'wal');
  assert.equal(db.pragma('synchronous', { simple: true }), FULL, 'The peer must fsync each commit.');
}

export function openCheckpointer(file) {
  const saver = SqliteSaver.fromConnString(file);
  // This switches to WAL, where better-sqlite3 defaults to NORMAL and a power cut can lose acknowledged commits.
  saver.setup();
  saver.db.pragma('synchronous = FULL');
  assertDurable(saver);
  return saver;
}
