import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, eq, inArray } from 'drizzle-orm';
import { readCard } from '@/lib/harness/cards';
import { findHolder } from '@/lib/harness/holds';
import { HOLDING } from '@/lib/harness/transitions';
import type { Context } from '@/lib/kernel/context';
import { sha256 } from '@/lib/kernel/digest';
import { echo } from '@/lib/kernel/parse';
import { isSkillTarget } from '@/lib/kernel/skill';
import type { LogEvent } from '@/lib/log/events';
import { parseEvent, readPages } from '@/lib/log/read';
import { sandboxOf } from '@/lib/sandbox/sandbox';
import { digestAt, listEntries } from '@/lib/sandbox/survey';
import type { Audit, Follower } from './follower';

const FILES_A_TURN = 200;

type FileState = [path: string, digest: string | null];

/** What the record says that a file holds from this event on: a finished write, or what a person saw and put their name to. */
export function vouchedFor({ type, data }: LogEvent): FileState | undefined {
  if (type === 'file.acknowledged') return [data.path, data.digest];
  if (type !== 'action.done' && type !== 'action.failed' && type !== 'action.taken_over') return undefined;
  const counts = type === 'action.done' || data.why?.id === 'recovery.finding';
  return counts && data.target !== undefined && !isSkillTarget(data.target) && data.targetDigest !== undefined
    ? [data.target, data.targetDigest]
    : undefined;
}

/**
 * The server goes on writing while the files are read. A file that it changed was, at that moment, either under an
 * intent that is still held or part of an event that has since been logged; so the holds are read first.
 */
async function* approvedSince({ store: { reader }, workspaceId }: Context, seq: number): AsyncGenerator<FileState> {
  const { actions } = reader.t;
  for (const action of await reader.db
    .select()
    .from(actions)
    .where(and(eq(actions.workspaceId, workspaceId), inArray(actions.state, HOLDING)))) {
    const changes = await readCard(reader, action).then(
      (card) => card.changes,
      () => [],
    );
    for (const { target, after } of changes) yield [target, after === null ? null : sha256(after)];
  }
  for await (const page of readPages(reader, workspaceId, seq)) {
    for (const stored of page) {
      const state = vouchedFor(parseEvent(stored));
      if (state) yield state;
    }
  }
}

/** The sandbox against the approved writes. */
export function followFiles(context: Context, { complain, progress }: Audit): Follower {
  const root = sandboxOf(context.dataDir, context.workspaceId);
  // Kept as bytes in a one-byte string, since a long log can vouch for hundreds of thousands of files.
  const packed = (digest: string): string => Buffer.from(sha256(digest), 'hex').toString('latin1', 0, 16);
  const expected = new Map<string, string>();
  let lastSeq = 0;

  return {
    name: 'files',
    see(event) {
      lastSeq = event.seq;
      const [path, digest] = vouchedFor(event) ?? [];
      if (path !== undefined && digest) expected.set(path, packed(digest));
      else if (path !== undefined) expected.delete(path);
    },
    async finish() {
      const suspects = new Map<string, { digest: string | null; known: boolean }>();
      let count = 0;

      async function compare(path: string): Promise<void> {
        const digest = await digestAt(root, path);
        if ((digest === null ? undefined : packed(digest)) !== expected.get(path))
          suspects.set(path, { digest, known: expected.has(path) });
        expected.delete(path);
        progress('files', 1);
        if (++count % FILES_A_TURN === 0) await nextTurn();
      }

      for (const { path } of listEntries(root)) if (!expected.has(path)) await compare(path);
      for (const path of expected.keys()) await compare(path);
      if (suspects.size === 0) return;
      for await (const [path, digest] of approvedSince(context, lastSeq))
        if (suspects.get(path)?.digest === digest) suspects.delete(path);
      for (const [path, { digest, known }] of suspects) {
        // Such a file cannot be acknowledged: the way on is a finding on the write.
        const holder = await findHolder(context.store.reader, context.workspaceId, [path]);
        if (holder?.state === 'unknown') {
          complain({ id: 'verify.fileUnsettled', values: { path: echo(path, 600) }, actionId: holder.id });
          continue;
        }
        const id = digest === null ? 'verify.fileMissing' : known ? 'verify.fileChanged' : 'verify.fileUnapproved';
        complain({ id, values: { path: echo(path, 600) }, file: { path, digest } });
      }
    },
  };
}
