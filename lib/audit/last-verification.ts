import { z } from 'zod';
import type { Store } from '@/db/store';
import { lookup } from '@/lib/access/verb';
import type { Context } from '@/lib/kernel/context';
import { ok, type Result } from '@/lib/kernel/problem';
import { readHead } from '@/lib/log/read';
import type { Report } from './report';
import { verifyInTurn, verifyWorkspace } from './verify';

/** A log up to this long is verified afresh for each visit, in well under a second. */
export const AFRESH_EVENTS = 5_000;
const KEPT_MS = 60 * 60_000;

export interface Verification {
  /** The last verdict. `at` is when its check began, and is missing if that was for this very request. */
  last?: { report: Report; at?: number };
  /** The check under way, which goes through the events and then through the actions and the files. */
  running?: { events: number; of: number };
}

const ofStores = new WeakMap<Store, Map<string, Verification>>();

function kept({ store, workspaceId }: Context): Verification {
  return ofStores.getOrInsertComputed(store, () => new Map()).getOrInsert(workspaceId, {});
}

/** For after a change that the last verdict would contradict. */
export function forgetVerification(context: Context): void {
  kept(context).last = undefined;
}

async function verifyMeanwhile(context: Context, verification: Verification, of: number): Promise<void> {
  const at = context.now();
  const running = (verification.running = { events: 0, of });
  try {
    const report = await verifyWorkspace(context, {
      progress: (stage, more) => void (stage === 'events' && (running.events += more)),
    });
    verification.last = { report, at };
  } catch (err) {
    context.logger.error({ err, traceId: context.traceId }, 'could not verify the log');
    verification.last = undefined;
  } finally {
    verification.running = undefined;
  }
}

/** Answers at once, however long the log. A long one is checked in the background: when asked `again`, and after an hour. */
export const getVerification = lookup({
  name: 'log.verification',
  needs: 'audit',
  input: z.strictObject({ again: z.boolean().default(false) }),
  async run(context, { again }): Promise<Result<Verification>> {
    const { seq } = await readHead(context.store.reader, context.workspaceId);
    if (seq <= AFRESH_EVENTS) return ok({ last: { report: await verifyInTurn(context) } });
    const verification = kept(context);
    const isOld = context.now() - (verification.last?.at ?? -Infinity) > KEPT_MS;
    if (!verification.running && (again || isOld)) void verifyMeanwhile(context, verification, seq);
    return ok(structuredClone(verification));
  },
});
