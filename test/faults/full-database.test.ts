import { expect, test } from 'vitest';
import { recordCalls } from './faults';
import { watchCalls } from './intercept.mjs';
import { KINDS, trials } from './trial';

const MOST_TRIES = 40;
const NO_LIMIT = 2 ** 31;

/** Stops the database from growing as its nth transaction begins. `lift` ends that, and tells if that one felt it. */
function fillAt(nth) {
  let writer;
  let begun = -1;
  let felt = false;
  const stop = watchCalls(({ name, database }) => {
    // SQLite takes a limit below the present size as the present size.
    if (name === 'BEGIN' && ++begun === nth) (writer = database).pragma('max_page_count = 1');
    return (error) => (felt ||= begun === nth && error?.code === 'SQLITE_FULL');
  });
  return { lift: () => (stop(), writer?.pragma(`max_page_count = ${NO_LIMIT}`), felt) };
}

test.each(Object.keys(KINDS))('a database that fills up during a %s leaves a state that is true', async (kind) => {
  const { trial, expectIntact } = await trials(kind);
  let calls;
  await trial(async (work) => (calls = await recordCalls(work)));
  const states = [];

  for (const nth of calls.filter(({ name }) => name === 'BEGIN').keys()) {
    // A transaction can fit in the pages that are there already, so this goes on until one does not.
    let felt = false;
    for (let tries = 0; !felt && tries < MOST_TRIES; tries++) {
      const { state } = await trial(async (work) => {
        const full = fillAt(nth);
        await work().finally(() => (felt = full.lift()));
      });
      if (felt) states.push(state);
    }
  }

  await expectIntact();
  // The submission, the intent and the result could each not be stored; the last is found again by reading back.
  expect(states).toEqual(['never stored', 'pending', 'done']);
});
