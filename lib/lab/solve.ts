import { applyPolicy } from '@/lib/harness/apply-policy';
import { decideAction } from '@/lib/harness/decide';
import { recordFinding } from '@/lib/harness/finding';
import { getAction } from '@/lib/harness/read-actions';
import { closeSession } from '@/lib/harness/session-verbs';
import type { Context } from '@/lib/kernel/context';
import { newId } from '@/lib/kernel/ids';
import type { TaskId } from '@/lib/kernel/lab';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { CONTRACT_PARTS } from '@/lib/skills/contract';
import { inLanguage } from '@/lib/skills/language';
import { saveContract, saveRules } from '@/lib/skills/verbs';
import { replayKey } from '@/lib/workflow/replay';
import { reviseAction } from '@/lib/workflow/revise';
import { runTicket } from '@/lib/workflow/run';
import { saveTicket } from '@/lib/workflow/save-ticket';
import shipped from '@/skills/classify-ticket/contract.json';
import { approvalOf } from './approval';
import type { CheckId } from './checks/check';
import { blankParts } from './checks/contract';
import { answersIn } from './checks/queue';
import { trueEntry } from './checks/run';
import { saveEntry } from './entry';
import { gather, type Evidence } from './evidence';
import { checkLogCopy, getLogCopy } from './log-copy';
import { asCourse } from './plant';
import { assess, type TaskProgress } from './progress';
import { runProbes } from './run-probes';
import { MODEL_POLICY, MODEL_RULES, SCENARIOS } from './scenarios';
import type { Learner } from './seats';
import { noteOpened, openQueue, startIncident } from './steps';

type Done = Promise<Result<unknown>>;

interface Standing extends TaskProgress {
  context: Context;
  evidence: Evidence;
  lacks(id: CheckId): boolean;
  failed: boolean;
  /** Has someone else decide the learner's own card. */
  review(actionId: string): Done;
}

/** No task takes more moves than this from any state, the longest being the queue. */
const MAX_MOVES = 16;

export async function decide(context: Context, actionId: string, reason?: string): Done {
  const found = await getAction(context, { actionId });
  if (!found.ok) return found;
  const { state, fingerprint } = found.value;
  if (['stale', 'expired', 'needs_info'].includes(state)) return reviseAction(context, { actionId, fingerprint });
  return decideAction(context, reason ? { actionId, fingerprint, verdict: 'reject', reason } : approvalOf(found.value));
}

function say({ evidence }: Standing, words: keyof typeof SCENARIOS.words): string {
  return SCENARIOS.words[words][evidence.learner.seat.language];
}

function writeTicket({ context, evidence }: Standing): Done {
  const { key, title, description } = SCENARIOS.ownTicket;
  const { language } = evidence.learner.seat;
  return saveTicket(context, {
    key,
    title: title[language],
    description: description[language],
    risk: 'medium',
    source: 'synthetic',
  });
}

function runOwnTicket({ context, evidence }: Standing): Done {
  const key =
    evidence.tickets.find((ticket) => ticket.key === SCENARIOS.ownTicket.key)?.key ??
    evidence.tickets.at(-1)?.key ??
    '';
  return runTicket(context, { key, idempotencyKey: newId('page') });
}

function meetIncident(standing: Standing, task: 'recover' | 'unknown'): Done {
  const { context, evidence, actionId, failed } = standing;
  const action = evidence.actions.find((each) => each.action.id === actionId)?.action;
  if (action?.state === 'unknown')
    return recordFinding(context, { actionId: action.id, state: 'taken_over', reason: say(standing, 'takeOver') });
  return action?.state === 'pending' && !failed ? decide(context, action.id) : startIncident(context, { task });
}

/** The model answer to each task, one move at a time, from wherever the learner has got to. */
const NEXT_MOVE: Record<TaskId, (standing: Standing) => Done> = {
  ticket: writeTicket,
  contract(standing) {
    const {
      context,
      evidence: { contract, rules, learner },
      lacks,
      checks,
    } = standing;
    const { language } = learner.seat;
    if (lacks('parts')) {
      const parts = CONTRACT_PARTS.map((part) => [
        part,
        inLanguage((blankParts(contract).includes(part) ? shipped : contract)[part], language),
      ]);
      return saveContract(context, { language, ...Object.fromEntries(parts) });
    }
    const onlyOwnTicket = checks.every(({ id, status }) => id === 'ownTicket' || status === 'pass');
    return onlyOwnTicket ? writeTicket(standing) : saveRules(context, { pack: MODEL_RULES, basedOn: rules.version });
  },
  harness: ({ context, evidence }) =>
    evidence.policy.body === MODEL_POLICY ? runProbes(context, {}) : applyPolicy(context, { yaml: MODEL_POLICY }),
  async run(standing) {
    const { context, evidence, actionId, failed, lacks, review } = standing;
    const traced = evidence.actions.find(({ action }) => action.id === actionId);
    if (traced && !lacks('steps') && !lacks('waited') && !lacks('reviewed') && !lacks('written'))
      return saveEntry(context, { ...trueEntry(traced), output: traced.card.suggestion?.category ?? '' });
    if (traced?.action.state === 'pending' && !failed) return review(traced.action.id);
    if (!failed) return runOwnTicket(standing);
    // A stop or a rejection stands against one version of a ticket, so a fresh start takes a new one.
    const key = `${SCENARIOS.ownTicket.key}-${evidence.tickets.length + 1}`;
    const description = SCENARIOS.ownTicket.description[evidence.learner.seat.language];
    const saved = await saveTicket(context, { key, description, risk: 'medium', source: 'synthetic' });
    return saved.ok ? runTicket(context, { key, idempotencyKey: newId('page') }) : saved;
  },
  queue(standing) {
    const { context, evidence, moves } = standing;
    const next = answersIn(evidence).find(({ approved }) => approved === undefined);
    return next && moves[0]?.id === 'nextRequest'
      ? decide(context, next.actionId, next.item.bad ? say(standing, 'reject') : undefined)
      : openQueue(context, {});
  },
  recover(standing) {
    const {
      context,
      evidence: { actions },
      lacks,
    } = standing;
    if (!lacks('replay')) return meetIncident(standing, 'recover');
    const { action } = actions.find(({ action }) => action.state === 'done' && action.idempotencyKey !== null) ?? {};
    if (action?.idempotencyKey) return replayKey(context, { key: action.idempotencyKey, actorId: action.actorId });
    const waiting = actions.find(({ action }) => action.state === 'pending' && action.actorId === context.actor.id);
    return waiting ? decide(context, waiting.action.id) : runOwnTicket(standing);
  },
  stale(standing) {
    const { context, evidence, actionId, failed, lacks } = standing;
    const action = evidence.actions.find((each) => each.action.id === actionId)?.action;
    if (!action || failed) return startIncident(context, { task: 'stale' });
    return lacks('wentStale')
      ? noteOpened(context, { id: action.id })
      : closeSession(context, { sessionId: action.sessionId, reason: say(standing, 'outdated') });
  },
  unknown: (standing) => meetIncident(standing, 'unknown'),
  async tamper({ context, lacks }) {
    const copy = await getLogCopy(context, {});
    if (!copy.ok || !copy.value) return copy;
    const { seq, text } = copy.value;
    return checkLogCopy(context, {
      seq,
      text: lacks('editCaught') ? text.replace('"actor": "', '"actor": "not ') : text,
    });
  },
};

/** Finishes a task through the same verbs that the pages call. By default the course stands in for a partner. */
export async function solve(
  context: Context,
  learner: Learner,
  task: TaskId,
  review: Standing['review'] = (actionId) => decide(asCourse(context, learner), actionId),
): Promise<Result<undefined>> {
  for (let moves = 0; moves < MAX_MOVES; moves++) {
    const evidence = await gather(context, learner);
    const progress = assess(evidence).tasks[task];
    if (progress.done) return ok(undefined);
    const { checks } = progress;
    const moved = await NEXT_MOVE[task]({
      ...progress,
      context,
      evidence,
      review,
      lacks: (id) => checks.some((check) => check.id === id && check.status !== 'pass'),
      failed: checks.some(({ status }) => status === 'fail'),
    });
    if (!moved.ok) return moved;
  }
  return refuse('refused', 'lab.notSolved');
}
