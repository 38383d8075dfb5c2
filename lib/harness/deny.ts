import type { Transaction } from '@/db/store';
import type { Context } from '@/lib/kernel/context';
import { about, type Refusal } from '@/lib/kernel/problem';
import { recordRefusal } from '@/lib/log/append';
import { createSession, type SessionRow } from './sessions';
import { findOpenDenial, freeze, openStop } from './stops';

/**
 * Records a refusal, and if the caller reached for what it must not have, brings that to a person.
 * An agent has one such stop at most, so that a looping agent cannot bury the inbox; each session that it tries again
 * in freezes under the same stop.
 */
export async function deny(
  tx: Transaction,
  context: Context,
  verb: string,
  refusal: Refusal,
  inSession?: SessionRow,
): Promise<Refusal> {
  if (!refusal.denied)
    return recordRefusal(tx, context, verb, inSession ? about(refusal, { sessionId: inSession.id }) : refusal);
  const earlier = await findOpenDenial(tx, context.actor.id);
  if (earlier && inSession) await freeze(tx, inSession, earlier);
  const session = inSession ?? (earlier ? undefined : await createSession(tx, context, 'tools'));
  const logged = await recordRefusal(
    tx,
    context,
    verb,
    about(refusal, { sessionId: session?.id ?? earlier?.sessionId, recovery: 'person' }),
  );
  if (session && !earlier) await openStop(tx, context, session, { reason: 'permission_denied', why: refusal.denied });
  return logged;
}
