import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { play } from './play';
import { stepsOf } from './arbitraries';
import { startCoverage } from './coverage';
import { STATES } from './model';

// To search further: MODEL_SEED=7 MODEL_RUNS=300 npx vitest run test/model
const seed = Number(process.env.MODEL_SEED ?? 1);
const numRuns = Number(process.env.MODEL_RUNS ?? 30);
const MOST_STEPS = 250;
const LIMIT_PER_RUN_MS = 10_000;

const PROBLEMS = [
  'idempotency_key_missing',
  'forbidden',
  'capability_absent',
  'refused',
  'not_found',
  'invalid_transition',
  'fingerprint_mismatch',
  'stale',
  'expired',
  'unacknowledged',
  'frozen',
  'halted',
  'in_progress',
  'already_rejected',
  'invalid_input',
  'idempotency_mismatch',
  'secret_in_input',
  'unavailable',
];
const STOPS = ['source_missing', 'high_risk', 'permission_denied', 'idempotency_unproven'];
const WAYS_OUT = ['released', 'resumed', 'closed', 'settled'];
const WRITES = ['of a result file', 'of a revision', 'under two approvals', 'beside other commands', 'by tier'];

test(
  'random commands from several actors break no invariant',
  async () => {
    const coverage = startCoverage();

    await fc.assert(
      fc.property(stepsOf(MOST_STEPS), (steps) => play(steps, coverage)),
      // Unbiased, since the weights are chosen to get deep. Shrinking is cut off in time to report what it has.
      {
        seed,
        numRuns,
        plugins: [
          fc.unbiased(),
          fc.interruptAfterTimeLimit(numRuns * LIMIT_PER_RUN_MS * 0.8, { failOnInterrupt: true }),
        ],
      },
    );

    const wanted = [
      ...STATES.map((state) => `state ${state}`),
      ...PROBLEMS.map((code) => `problem ${code}`),
      ...[...STOPS, ...WAYS_OUT].map((stop) => `stop ${stop}`),
      ...WRITES.map((kind) => `write ${kind}`),
      ...['replay', 'recovery', 'rollback', 'rollback while halted'],
    ];
    expect(wanted.filter((name) => !coverage.counts[name])).toEqual([]);
  },
  numRuns * LIMIT_PER_RUN_MS,
);
