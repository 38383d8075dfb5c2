// Judges a run from the clients' ledger, the journal of effects and the exported log. It shares no code with the product.
import { digestOf } from './disk';

const WROTE = ['done', 'rolled_back'];
const MAY_HAVE_WRITTEN = ['unknown', 'taken_over'];

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

/** What the log says of each action. These runs revise nothing, so an action has one card and at most one intent. */
export function readHistories(events) {
  const histories = new Map();
  for (const event of events) {
    const { type, actionId, actor, data, seq } = event;
    if (type === 'action.requested') histories.set(actionId, { ...data, id: actionId, actor, decisions: [] });
    const history = histories.get(actionId);
    if (!history || !type.startsWith('action.')) continue;
    if (type === 'action.decided') history.decisions.push({ ...data, actor, seq });
    else if (type !== 'action.requested') history.state = type.replace('action.', '');
    if (type === 'action.applying') history.intent = event;
    if (data.from === 'applying') history.ending = event;
  }
  return histories;
}

function* judgeSubmissions({ ledger, histories, actions, events }) {
  const sessions = new Set(events.map(({ sessionId }) => sessionId));
  const acknowledged = ledger.filter(({ call, status }) => call.key && status < 300);
  for (const { call, answer } of acknowledged) {
    const action = actions.get(answer.action?.id);
    if (!sessions.has(answer.sessionId) || (answer.action && !(action && histories.has(action.id))))
      yield `lost submission: key ${call.key}`;
    else if (action && call.body.input && action.input.content !== call.body.input.content)
      yield `altered submission: key ${call.key}`;
  }
  for (const [key, answers] of groupBy(acknowledged, ({ call }) => `${call.as} ${call.key}`)) {
    if (new Set(answers.map(({ answer }) => answer.sessionId)).size > 1) yield `key used twice: ${key} had two answers`;
  }
  for (const [key, made] of groupBy(histories.values(), ({ actor, idempotencyKey }) => `${actor} ${idempotencyKey}`)) {
    if (made.length > 1) yield `key used twice: ${key} made ${made.length} actions`;
  }
}

function* judgeDecisions({ ledger, histories, actions }) {
  const decisions = ledger.filter(({ call }) => call.body.verdict);
  for (const { call, answer } of decisions.filter(({ status }) => status < 300)) {
    const { as, actionId, body } = call;
    const action = actions.get(actionId);
    const logged = histories.get(actionId)?.decisions.filter((d) => d.actor === as && d.verdict === body.verdict);
    const stored = action?.decisions.filter((d) => d.reviewer === as && d.verdict === body.verdict);
    if (!logged?.length || !stored?.length) yield `lost decision: ${as}'s ${body.verdict} of ${actionId}`;
    else if (logged.length > 1) yield `decision counted twice: ${as}'s ${body.verdict} of ${actionId}`;
    else if (
      !['applying', 'unknown'].includes(answer.state) &&
      action.state !== answer.state &&
      action.state !== 'rolled_back'
    )
      yield `changed answer: ${actionId} was answered as ${answer.state}, and is ${action.state}`;
  }
  const sent = new Set(decisions.map(({ call }) => `${call.as} ${call.body.verdict} ${call.body.fingerprint}`));
  for (const { id, decisions: logged } of histories.values()) {
    if (logged.some(({ actor, verdict, fingerprint }) => !sent.has(`${actor} ${verdict} ${fingerprint}`)))
      yield `invented decision: on ${id}`;
  }
}

function* judgeEffects({ effects, histories, actions }) {
  const intents = groupBy(
    [...histories.values()].filter(({ intent }) => intent),
    ({ scope }) => scope[0],
  );
  const counts = new Map();
  for (const { path, digest, logged } of effects) {
    const author = intents
      .get(path)
      ?.find(
        ({ id, intent, ending, decisions, fingerprint }) =>
          intent.seq <= logged &&
          (!ending || logged < ending.seq || ending.type === 'action.unknown') &&
          decisions.some((d) => d.verdict === 'approve' && d.fingerprint === fingerprint && d.seq <= logged) &&
          digestOf(actions.get(id)?.input.content ?? null) === digest,
      );
    if (author) counts.set(author.id, (counts.get(author.id) ?? 0) + 1);
    else yield `unapproved effect: on ${path}, with the log at event ${logged}`;
  }
  for (const { id, state } of actions.values()) {
    const count = counts.get(id) ?? 0;
    if (count > 1) yield `repeated effect: ${id} had ${count}`;
    else if (!MAY_HAVE_WRITTEN.includes(state) && WROTE.includes(state) !== (count === 1))
      yield `untrue state: ${id} is ${state}, with ${count} effects`;
    if (state !== histories.get(id)?.state) yield `untrue state: ${id} is ${state}, and the log says otherwise`;
  }
}

/** Each broken promise, as a line that starts with its kind. */
export function judge(evidence) {
  const { ledger, verification, mayBeUnavailable } = evidence;
  return [
    ...judgeSubmissions(evidence),
    ...judgeDecisions(evidence),
    ...judgeEffects(evidence),
    ...ledger
      .filter(({ status }) => status >= 500 && !(mayBeUnavailable && status === 503))
      .map(({ call }) => `server error: on ${call.route}`),
    ...(verification.verdict === 'intact' ? [] : [`verify: ${JSON.stringify(verification.problems)}`]),
  ];
}
