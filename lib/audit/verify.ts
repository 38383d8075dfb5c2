import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { DEFAULT_WORKSPACE, type Context } from '@/lib/kernel/context';
import { ok } from '@/lib/kernel/problem';
import { readStoredCheckpoint } from '@/lib/log/checkpoints';
import type { LogEvent } from '@/lib/log/events';
import { gatherAnchors } from './anchors';
import { followActions } from './follow-actions';
import { followCharges } from './follow-charges';
import { followCases } from './follow-cases';
import { followControls } from './follow-controls';
import { followFiles } from './follow-files';
import { followSkills } from './follow-skills';
import { followRows } from './follow-rows';
import { followTickets } from './follow-tickets';
import type { Audit, Follower } from './follower';
import { startFlawList, type Report } from './report';
import { takeTurns } from './turns';
import { walkChain } from './walk-chain';
import { usualWitness } from './witness-repository';

export interface VerifyOptions {
  /** The text of a checkpoint file. */
  checkpoint?: string;
  /** A witness's folder, in place of the usual one. */
  witness?: string;
  /** Leaves out the tables and the sandbox. */
  chainOnly?: boolean;
  progress?: Audit['progress'];
}

function followersOf(context: Context, audit: Audit): Follower[] {
  return [
    followActions(audit),
    followTickets(audit),
    followRows(audit),
    followControls(audit),
    followSkills(audit),
    followCases(audit),
    followCharges(context, audit),
    followFiles(context, audit),
  ];
}

async function show(follower: Follower, events: LogEvent[]): Promise<void> {
  for (const event of events) {
    const pending = follower.see(event);
    if (pending) await pending;
  }
}

/** Checks the chain against its checkpoints, the tables against the chain, and the sandbox against the approved writes. */
export async function verifyWorkspace(
  context: Context,
  { checkpoint, witness, chainOnly, progress = () => undefined }: VerifyOptions = {},
): Promise<Report> {
  const { store, workspaceId, dataDir, logger } = context;
  const { complain, report } = startFlawList();
  // The checkpoints come first, so that none is newer than the snapshot.
  const sources = {
    workspaceId,
    checkpoint,
    stored: readStoredCheckpoint(dataDir, workspaceId),
    // The operator's witness holds the main log only, and its place is no learner's business.
    witness: witness ?? (workspaceId === DEFAULT_WORKSPACE ? usualWitness(dataDir) : undefined),
  };
  const { anchors, ...reach } = await gatherAnchors(sources, complain);

  return store.snapshot(async (from) => {
    // What is wrong with the chain itself is listed first, since the rest may only follow from it.
    const later = startFlawList();
    const audit: Audit = { from, workspaceId, complain: later.complain, progress };
    const followers = new Set(chainOnly ? [] : followersOf(context, audit));
    // A record that has been tampered with need not have the shape that the code expects. That is a flaw, not a crash.
    function giveUp(follower: Follower, err: unknown): void {
      logger.error({ err, traceId: context.traceId }, `could not check the ${follower.name}`);
      later.complain({ id: 'verify.unreadable', values: { part: follower.name } });
      followers.delete(follower);
    }

    const events = await walkChain({ ...audit, complain }, anchors, async (page) => {
      for (const follower of followers) await show(follower, page).catch((error: unknown) => giveUp(follower, error));
    });
    for (const follower of followers) await follower.finish().catch((error: unknown) => giveUp(follower, error));
    const rest = later.report({ events });
    rest.flaws.forEach(complain);
    const all = report({ events, ...reach });
    return { ...all, unlisted: all.unlisted + rest.unlisted };
  });
}

/** A long log takes a while, and each reload of its page would otherwise start one more walk beside the others. */
const inTurn = takeTurns<Report>();

export function verifyInTurn(context: Context): Promise<Report> {
  return inTurn(`${context.dataDir}\0${context.workspaceId}`, () => verifyWorkspace(context));
}

export const verifyLog = lookup({
  name: 'log.verify',
  needs: 'audit',
  cost: { points: 30 },
  input: z.strictObject({}),
  run: async (context) => ok(await verifyInTurn(context)),
});
