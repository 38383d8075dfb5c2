import { z } from 'zod';
import { inserter, updater } from '@/db/query';
import { actorNameSchema } from '@/lib/access/actors';
import { visitorVerb } from '@/lib/access/visitor-verb';
import type { Core } from '@/lib/kernel/context';
import { sha256 } from '@/lib/kernel/digest';
import { newId, newSecret } from '@/lib/kernel/ids';
import { echo, parse, refuseSecrets } from '@/lib/kernel/parse';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { anyText, fold } from '@/lib/kernel/text';
import { LANGUAGES, type Language } from '@/lib/skills/language';
import { createAttempt, newLabWorkspaceId } from './attempts';
import { findClass, findClassByCode } from './classes';
import { tidyCode } from './codes';
import { weighGuess } from './guesses';
import { LAB_LIMITS } from './limits';
import { storeNote } from './notes';
import { rationed } from './ration';
import {
  contextOfLearner,
  COURSE,
  COURSE_AGENT_NAME,
  findLearnerByCookie,
  findLearnerByRestoreCode,
  learnersIn,
  updateSignIn,
  type Learner,
} from './seats';

/** A learner's whole sign-in. Only its digest is stored. */
export interface SeatKey {
  secret: string;
}

const SEEN_EVERY_MS = 30_000;

const insertSeat = inserter('seats');
const updateSeen = updater('seats', ['seenAt']);

export function takeSeat(core: Core, classId: string, name: string, language: Language): Promise<Result<SeatKey>> {
  const workspaceId = newLabWorkspaceId();
  return core.store.write(workspaceId, async (tx) => {
    const group = await findClass(tx, classId);
    if (!group) return refuse('not_found', 'lab.noSuchClass', { id: classId });
    const others = await learnersIn(tx, classId);
    const foldedName = fold(name);
    if ([COURSE.name, COURSE_AGENT_NAME, ...others.map(({ seat }) => seat.foldedName)].includes(foldedName))
      return refuse('invalid_input', 'lab.nameTaken', { field: 'name', name });
    if (others.length >= group.seatLimit) return refuse('refused', 'lab.classFull', { limit: group.seatLimit });

    const secret = newSecret();
    const seat: Learner['seat'] = {
      id: newId('seat'),
      classId,
      number: others.length + 1,
      name,
      foldedName,
      language,
      workspaceId,
      digest: sha256(secret),
      restoreDigest: null,
      restoreExpiresAt: null,
      handRaisedAt: null,
      seenAt: core.now(),
    };
    await insertSeat(tx, seat);
    await createAttempt(tx, core, { seat, group }, { number: 1, kept: {} });
    return ok({ secret });
  });
}

/** Gives the seat to a new browser. The one that had it is signed out, and any code for restoring it is used up. */
export function handSeatOver(core: Core, learner: Learner, restoreDigest?: string): Promise<Result<SeatKey>> {
  return core.store.write(learner.attempt.workspaceId, async (tx) => {
    if (restoreDigest && !(await findLearnerByRestoreCode(tx, restoreDigest)))
      return refuse('expired', 'lab.codeExpired');
    const secret = newSecret();
    await updateSignIn(tx, {
      id: learner.seat.id,
      digest: sha256(secret),
      restoreDigest: null,
      restoreExpiresAt: null,
    });
    if (restoreDigest) await storeNote(tx, contextOfLearner(core, learner), { what: 'restored' });
    return ok({ secret });
  });
}

/** Takes a class's join code and a name, or the code that a trainer gave to restore a sign-in. */
export const joinClass = visitorVerb({
  name: 'lab.join',
  input: z.strictObject({
    code: anyText(LAB_LIMITS.noteChars),
    name: z.string().optional(),
    language: z.enum(LANGUAGES),
    address: z.string(),
  }),
  async run(core, { code: typed, name, language, address }) {
    const { reader } = core.store;
    const code = tidyCode(typed);
    const returning = await findLearnerByRestoreCode(reader, sha256(code));
    const group = await findClassByCode(reader, code);
    const expiresAt = returning?.seat.restoreExpiresAt ?? group?.codeExpiresAt;
    const limited = await weighGuess(core, address, code, expiresAt !== undefined);
    if (limited) return limited;
    if (expiresAt === undefined) return refuse('not_found', 'lab.wrongCode', { field: 'code', code: echo(code, 20) });
    if (expiresAt <= core.now()) return refuse('expired', 'lab.codeExpired');
    if (returning) return handSeatOver(core, returning, sha256(code));

    const named = parse(actorNameSchema, name, 'name');
    if (!named.ok) return named;
    return refuseSecrets({ name }) ?? takeSeat(core, group?.id ?? '', named.value, language);
  },
});

/** The seat is looked up each time, so a new attempt or a deleted class holds for the next request. */
export const authenticateLearner = visitorVerb({
  name: 'lab.authenticate',
  input: z.strictObject({ secret: z.string() }),
  async run(core, { secret }) {
    const learner = await findLearnerByCookie(core.store.reader, sha256(secret));
    if (!learner) return refuse('unauthenticated', 'lab.noSeat');
    const { id, seenAt, workspaceId } = learner.seat;
    if (core.now() - seenAt > SEEN_EVERY_MS)
      await core.store.write(workspaceId, (tx) => updateSeen(tx, { id, seenAt: core.now() }));
    return ok(rationed(contextOfLearner(core, learner), id));
  },
});
