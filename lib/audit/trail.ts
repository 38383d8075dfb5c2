import { canMove } from '@/lib/harness/transitions';
import { sha256 } from '@/lib/kernel/digest';
import type { Gate, Receipt } from '@/lib/kernel/gates';
import type { FindingId } from '@/lib/kernel/phrase';
import { ACTION_STATES, type ActionState, type Card } from '@/lib/kernel/records';
import type { Complain } from '@/lib/log/chain-check';
import type { LogEvent, StateChange } from '@/lib/log/events';

export type EventOf<Type extends LogEvent['type']> = Extract<LogEvent, { type: Type }>;

/** What an action's events say of it. */
export interface Trail {
  requested?: EventOf<'action.requested'>;
  state?: ActionState;
  /** By revision, from 1. */
  fingerprints: string[];
  decided: EventOf<'action.decided'>[];
  resultDigest?: string;
  /** The digest of what is left of each erased revision. */
  erased: Record<string, string>;
}

const STATE_AFTER = new Map(ACTION_STATES.map((state) => [`action.${state}`, state]));
const OF_ANY_CALL: Gate[] = ['permission', 'input', 'secrets', 'sandbox'];
const OF_A_CARD: Gate[] = [...OF_ANY_CALL, 'idempotency'];

/** Whether none failed, and these gates passed in this order. */
function hasPassed(receipts: Receipt[] | undefined, gates: Gate[]): boolean {
  const passed = receipts
    ?.filter(({ gate, verdict }) => verdict === 'pass' && gates.includes(gate))
    .map(({ gate }) => gate);
  return passed?.join() === gates.join() && !receipts?.some(({ verdict }) => verdict === 'fail');
}

function isRequestSound({ data: { state, receipts, scope } }: EventOf<'action.requested'>): boolean {
  if (state === 'pending') return hasPassed(receipts, OF_A_CARD);
  if (state === 'done' || state === 'failed') return scope.length === 0 && hasPassed(receipts, OF_ANY_CALL);
  return (
    state === 'applying' &&
    hasPassed(receipts, [...OF_A_CARD, 'approval']) &&
    receipts.every(({ verdict }) => verdict === 'pass')
  );
}

function isApproved({ decided, fingerprints }: Trail, card: Card | undefined): boolean {
  const approvals = decided.filter(
    ({ data }) =>
      data.verdict === 'approve' &&
      data.fingerprint === fingerprints.at(-1) &&
      (card?.warnings ?? []).every(({ gate }) => data.acknowledged?.includes(gate)),
  );
  return new Set(approvals.map(({ actorId }) => actorId)).size >= (card?.policy.approvals ?? 1);
}

function faultInResult(change: StateChange, card: Card | undefined): FindingId | undefined {
  const { why, receipts, targetDigest, resultDigest } = change;
  // A read changes nothing, and a person's finding is their word, with the digest that they saw beside it.
  if (card?.scope.length === 0 || why?.id === 'recovery.finding') return undefined;
  // Another system cannot be read back, so its answer stands in.
  if (card?.outside) return resultDigest && hasPassed(receipts, ['recheck']) ? undefined : 'verify.receipts';
  if (!hasPassed(receipts, why?.id === 'recovery.applied' ? ['read_back'] : ['recheck', 'read_back']))
    return 'verify.receipts';
  const after = card?.erased ? undefined : card?.changes[0]?.after;
  return after === undefined || targetDigest === (after === null ? null : sha256(after))
    ? undefined
    : 'verify.otherBytes';
}

function faultInMove(
  trail: Trail,
  to: ActionState,
  change: StateChange,
  card: Card | undefined,
): FindingId | undefined {
  if (change.from !== trail.state || !canMove(change.from, to)) return 'verify.stepOutOfOrder';
  if (to === 'done') return faultInResult(change, card);
  if (to !== 'applying') return undefined;
  if (!isApproved(trail, card)) return 'verify.unapproved';
  return hasPassed(change.receipts, ['approval', 'recheck']) ? undefined : 'verify.receipts';
}

/** Walks one action's events, and complains of each step that the harness would never have taken. */
export function followTrail(
  actionId: string,
  events: LogEvent[],
  cardOf: (revision: number) => Card | undefined,
  complain: Complain,
): Trail {
  const trail: Trail = { fingerprints: [], decided: [], erased: {} };

  function step(event: LogEvent): FindingId | undefined | false {
    if ('resultDigest' in event.data) trail.resultDigest = event.data.resultDigest;
    switch (event.type) {
      case 'action.requested':
        if (trail.requested) return 'verify.stepOutOfOrder';
        Object.assign(trail, { requested: event, state: event.data.state, fingerprints: [event.data.fingerprint] });
        return !isRequestSound(event) && 'verify.receipts';
      case 'action.revised': {
        const inOrder = event.data.from === trail.state && canMove(event.data.from, 'pending');
        trail.state = 'pending';
        trail.resultDigest = undefined;
        trail.fingerprints.push(event.data.fingerprint);
        return inOrder ? !hasPassed(event.data.receipts, OF_A_CARD) && 'verify.receipts' : 'verify.stepOutOfOrder';
      }
      case 'action.decided':
        trail.decided.push(event);
        return (
          (event.data.fingerprint !== trail.fingerprints.at(-1) || !trail.state || !canMove(trail.state, 'rejected')) &&
          'verify.stepOutOfOrder'
        );
      case 'card.erased':
        Object.assign(trail.erased, event.data.digests);
        return undefined;
      default: {
        const to = STATE_AFTER.get(event.type);
        const fault = to && faultInMove(trail, to, event.data as StateChange, cardOf(trail.fingerprints.length));
        trail.state = to ?? trail.state;
        return fault;
      }
    }
  }

  for (const event of events) {
    const id = step(event);
    if (id) complain({ id, seq: event.seq, actionId, values: { action: actionId, seq: event.seq } });
  }
  return trail;
}
