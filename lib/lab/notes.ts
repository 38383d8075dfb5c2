import { asc, eq } from 'drizzle-orm';
import { inserter, param, prepared } from '@/db/query';
import type { Connection, Transaction } from '@/db/store';
import type { Context } from '@/lib/kernel/context';
import { digestOf } from '@/lib/kernel/digest';
import type { Note } from '@/lib/kernel/lab';
import { record } from '@/lib/log/append';

export type StoredNote<What extends Note['what'] = Note['what']> = Note & { what: What; seq: number; at: number };

const insertNote = inserter('notes');
const selectNotes = prepared((db, { notes }) =>
  db
    .select()
    .from(notes)
    .where(eq(notes.workspaceId, param('workspaceId')))
    .orderBy(asc(notes.seq)),
);

/** Each note is an event too, which is how a learner's guide and the trainer's board hear of it. */
export async function storeNote(tx: Transaction, context: Context, body: Note): Promise<void> {
  const seq = await record(tx, context, { type: 'lab.noted', data: { what: body.what, digest: digestOf(body) } });
  await insertNote(tx, { workspaceId: tx.workspaceId, seq, at: context.now(), body });
}

export function note(context: Context, body: Note): Promise<void> {
  return context.store.write(context.workspaceId, (tx) => storeNote(tx, context, body));
}

export async function readNotes(from: Connection, workspaceId: string): Promise<StoredNote[]> {
  return (await selectNotes(from, { workspaceId })).map(({ body, seq, at }) => ({ ...body, seq, at }));
}

export function notesOf<What extends Note['what']>(notes: StoredNote[], what: What): StoredNote<What>[] {
  return notes.filter((each): each is StoredNote<What> => each.what === what);
}
