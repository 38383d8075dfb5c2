import type { Anchor, Complain } from '@/lib/log/chain-check';
import { parseCheckpoint, type Checkpoint } from '@/lib/log/checkpoints';
import { hasValidSignature } from '@/lib/log/signing';
import type { Report } from './report';
import { readWitnessed } from './witness-repository';

export interface AnchorSources {
  workspaceId: string;
  stored?: Checkpoint | 'forged';
  /** The text of a checkpoint file. */
  checkpoint?: string;
  /** The folder of a witness. */
  witness?: string;
}

export type Anchors = Pick<Report, 'signed' | 'witnessed'> & { anchors: Anchor[] };

function anchorOf({ seq, hash, at }: Checkpoint, source: Anchor['source']): Anchor {
  return { seq, hash, at, source };
}

async function gatherWitnessed(
  folder: string,
  workspaceId: string,
  anchors: Anchor[],
  complain: Complain,
): Promise<Report['witnessed']> {
  let furthest: Checkpoint | undefined;
  try {
    for await (const checkpoint of readWitnessed(folder, workspaceId)) {
      anchors.push(anchorOf(checkpoint, 'witness'));
      if (checkpoint.seq > (furthest?.seq ?? 0)) furthest = checkpoint;
    }
  } catch {
    furthest = undefined;
  }
  // The chain has to agree with all of them. Only the furthest is reported as signed, so only its signature matters.
  if (!furthest) complain({ id: 'verify.noWitness', values: { folder } });
  else if (!hasValidSignature(furthest)) complain({ id: 'verify.badCheckpoint', values: { source: 'witness' } });
  return furthest && { seq: furthest.seq, at: furthest.at };
}

/** Collects the checkpoints to hold a chain against. One that was asked for and cannot be used is a flaw, never passed over. */
export async function gatherAnchors(
  { workspaceId, stored, checkpoint, witness }: AnchorSources,
  complain: Complain,
): Promise<Anchors> {
  const anchors: Anchor[] = [];
  let signed: Report['signed'];

  function take(found: Checkpoint | undefined, source: Anchor['source']): void {
    if (!found || !hasValidSignature(found)) return complain({ id: 'verify.badCheckpoint', values: { source } });
    anchors.push(anchorOf(found, source));
    if (found.seq > (signed?.seq ?? 0)) signed = { seq: found.seq, at: found.at, publicKey: found.publicKey };
  }

  if (stored) take(stored === 'forged' ? undefined : stored, 'stored');
  if (checkpoint !== undefined) {
    const given = parseCheckpoint(checkpoint);
    if (given) take(given, 'given');
    else complain({ id: 'verify.notACheckpoint' });
  }
  const witnessed = witness === undefined ? undefined : await gatherWitnessed(witness, workspaceId, anchors, complain);
  return { anchors, signed, witnessed };
}
