import { describe, expect, test } from 'vitest';
import { DURATIONS, ERRORS, inject, momentsOf, recordCalls } from './faults';
import { KINDS, trials } from './trial';

const LIMIT_MS = 120_000;

const FAULTS = Object.keys(ERRORS).flatMap((error) => Object.keys(DURATIONS).map((duration) => [error, duration]));

/** Once the database has failed for good no write begins, so its faults have nothing to spread to. */
const applies = (call, error, duration) =>
  ERRORS[error].strikes(call) && (call.medium === 'file' || !duration.includes('alike'));

describe.each(Object.keys(KINDS))('each call of a %s', (kind) => {
  test.each(FAULTS)(
    'can meet %s, %s, and what is recorded stays true',
    async (error, duration) => {
      const { trial, expectIntact } = await trials(kind);
      let calls;
      await trial(async (work) => (calls = await recordCalls(work)));
      const states = new Set();

      for (const call of calls.filter((call) => applies(call, error, duration))) {
        for (const when of momentsOf(call)) {
          try {
            const { state, answered } = await trial(async (work) => {
              const fault = inject({ step: call.step, when, error, duration });
              await work().finally(() => expect(fault.lift(), 'whether the fault struck').toBe(true));
            });
            if (call.flushes) expect(answered, 'a write that was not flushed').not.toBe('done');
            states.add(state);
          } catch (failure) {
            failure.message = `With the fault ${when} "${call.step}": ${failure.message}`;
            throw failure;
          }
        }
      }

      await expectIntact();
      const reached = duration.includes('alike') ? [] : ['never stored', 'pending', 'unknown'];
      expect([...states]).toEqual(expect.arrayContaining(['done', 'failed', ...reached]));
    },
    LIMIT_MS,
  );
});
