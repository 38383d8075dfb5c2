import * as fc from 'fast-check';

const { boolean, constant, constantFrom, nat, oneof, record } = fc;

export const ROLES = { ada: 'agent', bot: 'agent', rae: 'reviewer', roy: 'reviewer', ann: 'admin', aud: 'auditor' };

/** Must never reach the log. */
export const MARK = 'zebra-4417';

const GOOD_PATHS = ['results/a.txt', 'results/b.txt', 'results/deep/c.txt'];
const BAD_PATHS = ['results/../out.txt', 'elsewhere/a.txt', 'results/t-0.JSON', 'results/nul', 'results/deep'];

const mostly = (usual, odd, weight = 6) => oneof({ arbitrary: usual, weight }, { arbitrary: odd, weight: 1 });
const rarely = (weight = 9) => mostly(constant(false), constant(true), weight);
const anyone = constantFrom(...Object.keys(ROLES));
const agent = mostly(constantFrom('ada', 'bot'), anyone, 10);
const person = mostly(constantFrom('rae', 'roy', 'ann'), anyone);
const ticket = mostly(constantFrom('T-0', 'T-1', 'T-2'), constant('T-9'), 20);
const path = mostly(constantFrom(...GOOD_PATHS), constantFrom(...BAD_PATHS));
const content = constantFrom('one', 'two', 'three', 'four', 'five', 'six');
const key = mostly(constant('fresh'), constantFrom('shared-0', 'shared-1', 'none'));

/** Ids are not known in advance, so a command takes the nth of those that suit it or, if `astray`, of all. */
const aim = { nth: nat(2), astray: rarely(6) };
const decision = { as: person, ...aim, wrongFingerprint: rarely(), unacknowledged: rarely() };

/** Each command's weight, and its choices. */
const COMMANDS = {
  saveTicket: [
    4,
    {
      as: person,
      ticket,
      words: mostly(constantFrom('billing', 'billingAgain'), constant('vague')),
      risk: mostly(constant('low'), constantFrom('high', 'high', undefined), 2),
    },
  ],
  run: [5, { as: agent, ticket, key }],
  suggest: [
    5,
    {
      as: agent,
      ticket,
      key,
      content,
      oldVersion: rarely(),
      evidence: mostly(constant('found'), constantFrom('invented', 'none'), 4),
    },
  ],
  write: [16, { as: agent, path, content, key, secret: rarely(30), inSession: rarely(5), ...aim }],
  callOther: [2, { as: agent, tool: constantFrom('read_ticket', 'send_message', 'restore_file', 'made_up'), key }],
  repeat: [6, { nth: nat(8) }],
  approve: [30, decision],
  reject: [3, decision],
  request_info: [3, decision],
  revise: [7, { as: oneof(agent, person), ...aim, wrongFingerprint: rarely(), edit: boolean(), path, content }],
  withdraw: [2, { as: oneof(agent, person), ...aim }],
  release: [3, { as: person, ...aim, supply: boolean() }],
  resume: [2, { as: person, ...aim }],
  close: [2, { as: oneof(agent, person), ...aim }],
  finding: [4, { as: person, ...aim, takeOver: boolean() }],
  rollBack: [6, { as: person, ...aim, key }],
  halt: [2, { as: person, agent: constantFrom(undefined, undefined, 'ada') }],
  lift: [8, { as: person, nth: nat(1) }],
  setPolicy: [
    3,
    {
      as: mostly(constant('ann'), anyone),
      mode: constantFrom('confirm_writes', 'confirm_writes', 'by_tier', 'by_tier', 'by_tier', 'read_only'),
      tier: mostly(constantFrom('approval', 'auto'), constant('absent'), 12),
      approvals: constantFrom(1, 1, 2),
    },
  ],
  wait: [3, { minutes: constantFrom(1, 1, 60 * 24 * 8), sweeps: mostly(constant(true), constant(false), 3) }],
};

const command = oneof(
  ...Object.entries(COMMANDS).map(([name, [weight, choices]]) => ({
    weight,
    arbitrary: record({ name: constant(name), ...choices }),
  })),
);

/** The commands of one step are issued together. */
const step = record({
  commands: mostly(fc.tuple(command), fc.array(command, { minLength: 2, maxLength: 5 }), 3),
  fault: mostly(constant(undefined), constantFrom('beforeEffect', 'afterEffect', 'resultLost'), 4),
});

export const stepsOf = (maxLength) => fc.array(step, { maxLength, size: 'max' });
