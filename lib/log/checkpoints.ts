import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Core } from '@/lib/kernel/context';
import { DATA_FOLDER } from '@/lib/kernel/data-folder';
import { replaceFile } from '@/lib/kernel/durable';
import { pause } from '@/lib/kernel/repeat';
import { isoTime } from '@/lib/kernel/time';
import { reaches, readHead, type Head } from './read';
import { hasValidSignature, publicKeyOf, signDocument, signedFields } from './signing';

const SIGN_EVERY_MS = 1000;

export const checkpointSchema = z.strictObject({
  type: z.literal('countersign.checkpoint.v1'),
  workspace: z.string(),
  seq: z.int().min(1),
  hash: z.string(),
  at: z.string(),
  ...signedFields,
});

/** A signed statement that a workspace's log had this event, with this hash, at this time. */
export type Checkpoint = z.output<typeof checkpointSchema>;

/** It checks the form, and not the signature. */
export function parseCheckpoint(text: string): Checkpoint | undefined {
  try {
    return checkpointSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function signHead({ dataDir, now }: Pick<Core, 'dataDir' | 'now'>, workspace: string, { seq, hash }: Head): Checkpoint {
  return signDocument(dataDir, {
    type: 'countersign.checkpoint.v1' as const,
    workspace,
    seq,
    hash,
    at: isoTime(now()),
  });
}

export function checkpointFileOf(dataDir: string, workspaceId: string): string {
  return join(dataDir, DATA_FOLDER.checkpoints, `${workspaceId}.json`);
}

/** The latest checkpoint, which is kept outside the database. `forged` if this installation did not sign what is there. */
export function readStoredCheckpoint(dataDir: string, workspaceId: string): Checkpoint | 'forged' | undefined {
  const file = checkpointFileOf(dataDir, workspaceId);
  if (!existsSync(file)) return undefined;
  const checkpoint = parseCheckpoint(readFileSync(file, 'utf8'));
  return checkpoint?.publicKey === publicKeyOf(dataDir, workspaceId) &&
    checkpoint.workspace === workspaceId &&
    hasValidSignature(checkpoint)
    ? checkpoint
    : 'forged';
}

/**
 * Signs the log's head and stores that. If the log no longer leads through the stored checkpoint, it does neither and
 * answers `undefined`: signing would vouch for the change, and overwrite the evidence of it.
 */
export async function advanceCheckpoint(core: Core, workspaceId: string): Promise<Checkpoint | undefined> {
  const { reader } = core.store;
  const stored = readStoredCheckpoint(core.dataDir, workspaceId);
  if (stored === 'forged' || (stored && !(await reaches(reader, workspaceId, stored)))) return undefined;
  const head = await readHead(reader, workspaceId);
  if (head.seq === (stored?.seq ?? 0)) return stored;
  const checkpoint = signHead(core, workspaceId, head);
  await replaceFile(checkpointFileOf(core.dataDir, workspaceId), `${JSON.stringify(checkpoint)}\n`);
  return checkpoint;
}

/** Keeps each workspace's checkpoint within a second of its head until the signal fires, and then once more. */
export async function keepCheckpointing(core: Core, signal: AbortSignal): Promise<void> {
  const { db, t } = core.store.reader;
  const seen = new Map<string, string>();
  const warned = new Set<string>();

  async function signWhatMoved(): Promise<void> {
    for (const { id } of await db.select({ id: t.workspaces.id }).from(t.workspaces)) {
      const { hash } = await readHead(core.store.reader, id);
      if (seen.get(id) === hash) continue;
      const refused = !(await advanceCheckpoint(core, id));
      seen.set(id, hash);
      if (refused && !warned.has(id))
        core.logger.error({ workspace: id }, 'the log does not match its checkpoint; run “countersign verify”');
      if (refused) warned.add(id);
    }
  }

  for (let last = false; !last;) {
    await pause(SIGN_EVERY_MS, signal);
    last = signal.aborted;
    await signWhatMoved().catch((err: unknown) => core.logger.error({ err }, 'could not store a checkpoint'));
  }
}
