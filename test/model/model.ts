// What must hold after any commands. It imports nothing from the product: its tables are written out afresh, and what
// it knows of approvals, halts, tickets and the policy comes from the answers that callers got.
import { createHash } from 'node:crypto';
import { expect } from 'vitest';
import { MARK, ROLES } from './arbitraries';

const MOVES = {
  pending: ['pending', 'applying', 'needs_info', 'rejected', 'expired', 'stale', 'withdrawn'],
  needs_info: ['pending', 'rejected', 'expired', 'stale', 'withdrawn'],
  applying: ['stale', 'done', 'failed', 'unknown'],
  unknown: ['done', 'failed', 'taken_over'],
  done: ['rolled_back'],
  stale: ['pending'],
  expired: ['pending'],
  rejected: ['pending'],
  failed: ['pending'],
  withdrawn: [],
  taken_over: [],
  rolled_back: [],
};
export const STATES = Object.keys(MOVES);

const PEOPLE = ['reviewer', 'admin'];
const AGENTS_TOO = [...PEOPLE, 'agent'];
const MAY = {
  applyPolicy: ['admin'],
  runTicket: AGENTS_TOO,
  postSuggestion: AGENTS_TOO,
  callTool: AGENTS_TOO,
  reviseAction: AGENTS_TOO,
  withdrawAction: AGENTS_TOO,
  closeSession: AGENTS_TOO,
};

/** Writing the bytes that are there already is no effect: `done` and `failed` are both true of it. */
const alters = ({ before, after }) => before !== after;
const isPerson = (name) => PEOPLE.includes(ROLES[name]);
/** After an internal error the caller cannot know whether its call took effect. */
const isRefused = ({ result }) => !result.ok && result.problem.code !== 'unavailable';

export function createModel() {
  const states = new Map();
  const effects = new Map();
  const approvers = new Map();
  const keys = new Map();
  const texts = new Map();
  const tickets = {};
  const files = {};
  const halts = new Set();
  let policy = { mode: 'confirm_writes', tier: 'approval', approvals: 1 };
  const effectsOf = (id) => effects.get(id) ?? 0;

  function checkAnswer(call, { events, actions }) {
    const { as, verb, input, result, traceId } = call;
    const logged = events.filter((event) => event.traceId === traceId);
    if (!(MAY[verb] ?? PEOPLE).includes(ROLES[as])) expect(result.problem?.code, `${as}'s ${verb}`).toBe('forbidden');
    if (isRefused(call)) {
      const refusals = logged.filter(({ type }) => type === 'request.refused').map(({ data }) => data.code);
      expect(refusals, 'the record of a refusal').toEqual([result.problem.code]);
    }
    if (result.ok && ROLES[as] === 'agent' && input.actionId)
      expect(actions.find(({ id }) => id === input.actionId).owner, 'whose action an agent changed').toBe(as);
  }

  function checkKey({ as, verb, input, result }) {
    // A reason or a session is no part of what makes two requests the same.
    const { idempotencyKey, reason: _reason, sessionId: _session, ...request } = input;
    if (!idempotencyKey || !result.ok) return;
    const { submission, replayed } = result.value;
    const use = { verb, request, sessionId: submission.sessionId };
    const known = keys.get(`${as} ${idempotencyKey}`) ?? { use, firstAnswers: 0 };
    keys.set(`${as} ${idempotencyKey}`, known);
    expect(use, 'a key that was used before').toEqual(known.use);
    expect(submission.action?.id, 'the action of a key').toBe((known.actionId ??= submission.action?.id));
    if (!replayed) expect(++known.firstAnswers, 'answers to one key that were not replays').toBe(1);
  }

  function learn(call) {
    const { as, verb, input, result, command } = call;
    if (verb === 'decideAction' && input.verdict === 'approve' && !isRefused(call))
      approvers.set(input.fingerprint, new Set(approvers.get(input.fingerprint)).add(as));
    if (!result.ok) return;
    if (verb === 'halt') halts.add(input.agent);
    if (verb === 'liftHalt') halts.delete(input.agent);
    if (verb === 'applyPolicy') policy = command;
    if (verb === 'saveTicket') {
      const text = JSON.stringify(input);
      if (texts.get(input.key) !== text) tickets[input.key] = (tickets[input.key] ?? 0) + 1;
      texts.set(input.key, text);
    }
  }

  const standing = () => ({ policy, halts: new Set(halts), tickets: { ...tickets } });

  function allows(
    { policy: { mode, tier, approvals }, halts: halted, tickets: versions },
    { card, owner, fingerprint },
  ) {
    const approved = (approvers.get(fingerprint)?.size ?? 0) >= approvals;
    if (card.undoes) return approved && isPerson(owner);
    if (halted.has(undefined) || halted.has(owner) || mode === 'read_only' || tier === 'absent') return false;
    if (card.ticket && card.ticket.version !== versions[card.ticket.key]) return false;
    return approved || (mode === 'by_tier' && tier === 'auto' && card.warnings.length === 0 && card.revision === 1);
  }

  function checkEffect({ intents, change }, { calls, standings, startedAt }) {
    expect(intents, `the intents that held ${change.target} as it changed`).toHaveLength(1);
    const [action] = intents;
    const { id, card, body, fingerprint } = action;
    expect(createHash('sha256').update(body).digest('hex'), 'the digest of a card').toBe(fingerprint);
    expect([change], 'what was done, against what the card showed').toEqual(card.changes);
    expect(change.target).toMatch(/^results\/(?!.*\.\.)/);
    expect(card.expiresAt, 'when the card expires').toBeGreaterThan(startedAt);
    const allowed = standings.some((then) => allows(then, action));
    expect(allowed, `whether approvals, policy, halts and ticket allowed the write of ${change.target}`).toBe(true);
    const ticket = /^results\/(t-\d)\.json$/i.exec(change.target)?.[1].toUpperCase();
    if (standings[0].tickets[ticket] && !card.undoes) expect(card.ticket?.key, 'whose result file it is').toBe(ticket);
    const causes = calls.filter(
      (call) => !isRefused(call) && (call.input.fingerprint === fingerprint || call.input.idempotencyKey),
    );
    expect(causes, 'the calls that were not refused, and could have written').not.toEqual([]);

    if (alters(change)) effects.set(id, effectsOf(id) + 1);
    if (change.after === null) delete files[change.target];
    else files[change.target] = change.after;
  }

  function checkEvent({ type, actionId, actor, data }) {
    if (type === 'action.decided') expect(isPerson(actor), `whether ${actor} may decide`).toBe(true);
    else if (type === 'action.requested') {
      expect([states.get(actionId), data.state]).toEqual([
        undefined,
        expect.stringMatching(/^(pending|applying|done)$/),
      ]);
      states.set(actionId, data.state);
    } else if (type.startsWith('action.')) {
      const [from, to] = [states.get(actionId), type === 'action.revised' ? 'pending' : type.replace('action.', '')];
      expect(MOVES[from], `the states after ${from}`).toContain(to);
      if (from === 'rejected' || from === 'failed') expect(isPerson(actor), `who revived it from ${from}`).toBe(true);
      states.set(actionId, to);
    }
  }

  function checkActions({ actions, holders }) {
    const untrue = actions.filter(({ id, state, card }) => {
      if (['applying', 'unknown', 'taken_over'].includes(state)) return effectsOf(id) > 1;
      return effectsOf(id) !== (['done', 'rolled_back'].includes(state) && card.changes.some(alters) ? 1 : 0);
    });
    expect(untrue, 'actions whose state is not true of their effects').toEqual([]);
    expect(Object.fromEntries(actions.map(({ id, state }) => [id, state]))).toEqual(Object.fromEntries(states));
    const holding = actions.filter(({ state }) => state === 'applying' || state === 'unknown').map(({ id }) => id);
    expect(holders.sort(), 'holds').toEqual(holding.sort());
  }

  /** Takes the calls of one step in the order in which they were answered, and what was seen after them. */
  function check(calls, seen, startedAt) {
    // A write that ran beside a halt, a ticket or a policy may have come before it or after it.
    const standings = [standing()];
    for (const call of calls) {
      checkAnswer(call, seen);
      checkKey(call);
      learn(call);
      standings.push(standing());
    }
    for (const effect of seen.effects) checkEffect(effect, { calls, standings, startedAt });
    seen.events.forEach(checkEvent);
    checkActions(seen);
    expect(seen.files, 'the sandbox').toEqual(files);
    expect(seen.tickets, 'the versions of the tickets').toEqual(tickets);
    expect(JSON.stringify(seen.events), 'the log').not.toContain(MARK);
  }

  return { check, effectsOf, halts };
}
