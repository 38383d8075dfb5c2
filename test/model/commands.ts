import { randomUUID } from 'node:crypto';
import { stringify } from 'yaml';
import { CREDENTIAL, SUGGESTION } from '../world';
import { MARK } from './arbitraries';

const reason = 'It seemed best.';

const WORDS = {
  billing: `I was charged twice for one order. ${MARK}`,
  billingAgain: `I was charged twice for another order. ${MARK}`,
  vague: `Hello there. ${MARK}`,
};

const EVIDENCE = {
  found: [
    { kind: 'quote', text: WORDS.billing.slice(0, 20) },
    { kind: 'quote', text: MARK },
  ],
  invented: [{ kind: 'quote', text: `never said ${MARK}` }],
  none: [{ kind: 'none' }],
};

const keyOf = ({ key }) => (key === 'fresh' ? randomUUID() : key === 'none' ? undefined : key);
const suggestionOf = ({ content, evidence = 'found' }) => ({
  ...SUGGESTION,
  recommendation: `Try ${content}.`,
  evidence: EVIDENCE[evidence],
});

/** Counts from the newest. With nothing that suits, the command is aimed at something that does not. */
function pick(rows, states, { nth, astray }) {
  const suited = rows.filter(({ state }) => states.includes(state));
  const from = astray || suited.length === 0 ? rows : suited;
  return from.at(-1 - (nth % from.length)) ?? { id: 'missing', fingerprint: 'missing', card: { warnings: [] } };
}

/** A wrong fingerprint is that of an earlier revision, where there is one. */
const cardOf = (action, { wrongFingerprint }) => ({
  actionId: action.id,
  fingerprint: wrongFingerprint ? (action.earlierFingerprint ?? '0'.repeat(64)) : action.fingerprint,
});

function decide(command, { actions }) {
  const action = pick(actions, ['pending'], command);
  const acknowledge = command.unacknowledged ? [] : action.card.warnings.map(({ gate }) => gate);
  return ['decideAction', { ...cardOf(action, command), verdict: command.name, reason, acknowledge }];
}

const onSession = (command, { sessions }) => ({ sessionId: pick(sessions, ['frozen'], command).id, reason });

/** Turns a command's choices into a verb and its input, given what there is to aim at. */
export const CALLS = {
  saveTicket: ({ ticket, words, risk }) => [
    'saveTicket',
    { key: ticket, description: WORDS[words], risk, source: 'synthetic' },
  ],
  run: (command) => ['runTicket', { key: command.ticket, idempotencyKey: keyOf(command) }],
  suggest: (command, { tickets }) => [
    'postSuggestion',
    {
      ...suggestionOf(command),
      key: command.ticket,
      ticketVersion: (tickets[command.ticket] ?? 1) + (command.oldVersion ? -1 : 0),
      idempotencyKey: keyOf(command),
    },
  ],
  write: (command, { sessions }) => [
    'callTool',
    {
      tool: 'write_result',
      input: { path: command.path, content: `${command.secret ? CREDENTIAL : command.content} ${MARK}` },
      sessionId: command.inSession ? pick(sessions, ['active', 'frozen'], command).id : undefined,
      idempotencyKey: keyOf(command),
    },
  ],
  callOther: (command) => [
    'callTool',
    {
      tool: command.tool,
      input: command.tool === 'restore_file' ? { path: 'results/a.txt', content: null } : { key: 'T-0' },
      idempotencyKey: keyOf(command),
    },
  ],
  approve: decide,
  reject: decide,
  request_info: decide,
  revise(command, { actions }) {
    const action = pick(actions, ['pending', 'needs_info', 'stale', 'expired', 'rejected', 'failed'], command);
    const edit = action.card.ticket
      ? { suggestion: suggestionOf(command) }
      : { input: { path: command.path, content: `${command.content} ${MARK}` } };
    return ['reviseAction', { ...cardOf(action, command), ...(command.edit && edit) }];
  },
  withdraw: (command, { actions }) => [
    'withdrawAction',
    { actionId: pick(actions, ['pending', 'needs_info'], command).id, reason },
  ],
  release: (command, seen) => [
    'releaseStop',
    { ...onSession(command, seen), suggestion: command.supply ? SUGGESTION : undefined },
  ],
  resume: (command, seen) => ['resumeSession', onSession(command, seen)],
  close: (command, seen) => ['closeSession', onSession(command, seen)],
  // People here tell the truth. The harness takes their word, so a false finding would prove nothing about it.
  finding(command, { actions }, { effectsOf }) {
    const { id } = pick(actions, ['unknown'], command);
    const state = command.takeOver ? 'taken_over' : effectsOf(id) > 0 ? 'done' : 'failed';
    return ['recordFinding', { actionId: id, state, reason }];
  },
  rollBack: (command, { actions }) => [
    'rollBackAction',
    { actionId: pick(actions, ['done'], command).id, reason, idempotencyKey: keyOf(command) },
  ],
  halt: ({ agent }) => ['halt', { agent, reason }],
  lift: ({ nth }, _seen, { halts }) => ['liftHalt', { agent: [...halts][nth % halts.size] }],
  setPolicy({ mode, tier, approvals }) {
    const tools = {
      read_ticket: { tier: 'auto' },
      classify_ticket: { tier: 'auto' },
      write_result: { tier, approvals },
      send_message: { tier: 'absent' },
    };
    return ['applyPolicy', { yaml: stringify({ mode, tools }) }];
  },
};
