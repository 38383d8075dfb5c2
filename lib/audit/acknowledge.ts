import { z } from 'zod';
import { command } from '@/lib/access/verb';
import { findHolder, refuseHeld } from '@/lib/harness/holds';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse } from '@/lib/kernel/problem';
import { idSchema, reasonSchema, text } from '@/lib/kernel/text';
import { record } from '@/lib/log/append';
import { sandboxOf } from '@/lib/sandbox/sandbox';
import { digestAt } from '@/lib/sandbox/survey';
import { forgetVerification } from './last-verification';

/** A file that the harness did not write can have any path that the disk allows. */
const DISK_PATH_CHARS = 4096;

/** A person puts their name to a file as it is now. The file is not touched, and a further change shows again. */
export const acknowledgeFile = command({
  name: 'file.acknowledge',
  needs: 'review',
  input: z.strictObject({
    path: text(DISK_PATH_CHARS),
    /** What the person was shown; `null` for a missing file. */
    digest: idSchema.nullable(),
    reason: reasonSchema,
  }),
  async run(context, { path, digest, reason }) {
    const { store, workspaceId, dataDir } = context;
    if ((await digestAt(sandboxOf(dataDir, workspaceId), path)) !== digest)
      return refuse('stale', 'audit.fileChangedAgain', { path: echo(path) });
    forgetVerification(context);
    return store.write(workspaceId, async (tx) => {
      const holder = await findHolder(tx, workspaceId, [path]);
      if (holder) return refuseHeld(holder);
      return ok({ seq: await record(tx, context, { type: 'file.acknowledged', data: { path, digest, reason } }) });
    });
  },
});
