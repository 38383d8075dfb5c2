import type { Row } from '@/db/schema';
import type { Decision } from '@/lib/harness/cards';
import { digestOf, sha256 } from '@/lib/kernel/digest';
import { echo } from '@/lib/kernel/parse';
import type { FindingId, PhraseValues } from '@/lib/kernel/phrase';
import type { Card } from '@/lib/kernel/records';
import type { Complain } from '@/lib/log/chain-check';
import type { LogEvent } from '@/lib/log/events';
import type { ActionRecord, RawAction } from './action-records';
import { followTrail, type EventOf, type Trail } from './trail';

function isSameDecision(row: Decision, { seq, at, actor, actorId, data }: EventOf<'action.decided'>): boolean {
  const logged = [
    seq,
    Date.parse(at),
    actor,
    actorId,
    data.verdict,
    data.revision,
    data.fingerprint,
    data.reason ?? null,
  ];
  return [
    row.seq,
    row.at,
    row.reviewerName,
    row.reviewerId,
    row.verdict,
    row.revision,
    row.fingerprint,
    row.reason,
  ].every((value, index) => value === logged[index]);
}

function parsed<T>(text: string): T | undefined {
  try {
    return JSON.parse(text) as T;
  } catch {
    return undefined;
  }
}

function isSameResult(text: string | null, digest: string | undefined): boolean {
  const result = text === null ? undefined : parsed(text);
  return text === null ? digest === undefined : result !== undefined && digestOf(result) === digest;
}

function isSameAction(action: RawAction, { requested, state, fingerprints }: Trail): boolean {
  const logged = [
    requested?.seq,
    requested?.sessionId,
    requested?.data.tool,
    requested?.data.ticket?.key ?? null,
    requested?.data.idempotencyKey ?? null,
    state,
    fingerprints.length,
    fingerprints.at(-1),
  ];
  return [
    action.seq,
    action.sessionId,
    action.tool,
    action.ticketKey,
    action.idempotencyKey,
    action.state,
    action.revision,
    action.fingerprint,
  ].every((value, index) => value === logged[index]);
}

/** The stored cards that are what the log says they are, by revision. */
function soundCards(rows: Row<'cards'>[], events: LogEvent[]): Map<number, Card> {
  const digests = new Map<number, string>();
  for (const { type, data } of events) {
    if (type === 'action.requested' || type === 'action.revised') digests.set(data.revision, data.fingerprint);
    if (type === 'card.erased')
      for (const [revision, digest] of Object.entries(data.digests)) digests.set(Number(revision), digest);
  }
  const sound = rows.filter(({ revision, body }) => sha256(body) === digests.get(revision));
  return new Map(sound.map(({ revision, body }) => [revision, JSON.parse(body) as Card]));
}

export interface CheckedAction {
  trail: Trail;
  /** The present card, if it is sound. */
  card?: Card;
}

/** Holds one action's row, cards, decisions, result and key against its events, and those against the harness's rules. */
export function checkAction(
  { action, events, cards: rows, decisions, keySessionId }: ActionRecord,
  complain: Complain,
): CheckedAction {
  const { id: actionId, idempotencyKey: key } = action;
  const flaw = (id: FindingId, values?: PhraseValues, seq?: number): void =>
    complain({ id, actionId, seq, values: { action: echo(actionId), ...values } });
  const cards = soundCards(rows, events);
  const trail = followTrail(actionId, events, (revision) => cards.get(revision), complain);

  if (!trail.requested) flaw('verify.actionNotLogged');
  else if (!isSameAction(action, trail))
    flaw('verify.actionDiffers', { state: echo(action.state), logged: trail.state ?? '' });
  const unsound = rows.find(
    ({ revision, fingerprint, erasedAt }) =>
      !cards.has(revision) ||
      fingerprint !== trail.fingerprints[revision - 1] ||
      (erasedAt !== null) !== revision in trail.erased,
  );
  if (trail.requested && (unsound || rows.length !== trail.fingerprints.length))
    flaw('verify.cardDiffers', { revision: unsound?.revision ?? trail.fingerprints.length });
  if (trail.requested && !isSameResult(action.result, trail.resultDigest)) flaw('verify.resultEdited');

  for (const row of decisions) {
    if (!trail.decided.some((event) => isSameDecision(row, event)))
      flaw('verify.decisionForged', { reviewer: echo(row.reviewerName), verdict: echo(row.verdict) });
  }
  for (const { seq, actor } of trail.decided) {
    if (!decisions.some((row) => row.seq === seq)) flaw('verify.decisionMissing', { reviewer: actor, seq }, seq);
  }

  if (key !== null && keySessionId !== action.sessionId) flaw('verify.keyMissing', { key: echo(key) });
  return { trail, card: cards.get(action.revision) };
}
