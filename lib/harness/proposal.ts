import type { Workspace } from '@/lib/access/workspaces';
import { digestOf } from '@/lib/kernel/digest';
import type { Result } from '@/lib/kernel/problem';
import type { HeldRequest } from '@/lib/kernel/records';
import type { Json } from '@/lib/kernel/tool';
import type { EventDraft } from '@/lib/log/events';
import type { StopCause } from './stops';

/**
 * A request on its way into the harness, with the receipts of any gates that were run above it.
 * It has no `input` when the skill gave no suggestion, and can then only become a stop.
 */
export interface Proposal extends HeldRequest {
  /** Set by the verbs through which a person asks for a tool that only people have. No caller's input can set it. */
  byPerson?: true;
  /** What the server did to arrive at it. These are logged first, in the same commit. */
  steps?: EventDraft[];
  /** Set when a step ran out of time or broke down, which is a stop whatever the gates say. */
  stop?: StopCause;
  /** What the target must hold for this to make sense: a rollback undoes only what its write left. */
  expects?: string | null;
}

/** Works out a proposal outside any transaction. It is asked again if the ticket or the settings move meanwhile. */
export type Proposer = (workspace: Workspace, actionId: string) => Promise<Result<Proposal>>;

export function proposeCall(tool: string, input: Json, reason?: string): Proposal {
  return { tool, input, reason, requestDigest: digestOf({ tool, input }), receipts: [] };
}
