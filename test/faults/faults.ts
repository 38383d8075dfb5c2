import { watchCalls } from './intercept.mjs';
import { numbering } from './numbering.mjs';

/** `strikes` says which calls can fail this way. */
export const ERRORS = {
  'an I/O error': { file: 'EIO', database: 'SQLITE_IOERR', strikes: () => true },
  'a full disk': {
    file: 'ENOSPC',
    database: 'SQLITE_FULL',
    strikes: ({ changes, name }) => changes || name === 'close',
  },
};

/** `spreads` says whether a later call fails too. */
export const DURATIONS = {
  once: () => false,
  'from then on': (first, later) => later.medium === first.medium,
  'from then on, for files and database alike': () => true,
};

/** A call that changes nothing fails in one way only, and a descriptor is gone even if closing it fails. */
export function momentsOf({ name, changes }) {
  if (name === 'close') return ['after'];
  return changes ? ['before', 'after'] : ['before'];
}

function fail(call, when, error) {
  const code = ERRORS[error][call.medium];
  const raise = () => {
    throw Object.assign(new Error(`${code}: injected ${when} ${call.label}`), { code });
  };
  if (when === 'before') raise();
  return () => {
    // SQLite may or may not give up the whole transaction on these errors. A fault "before" is the case where it does not.
    if (call.database?.inTransaction) call.database.exec('ROLLBACK');
    raise();
  };
}

/** The calls that `work` makes, each with the name by which `inject` finds it again. */
export async function recordCalls(work) {
  const nameOf = numbering();
  const calls = [];
  const stop = watchCalls((call) => void calls.push({ ...call, step: nameOf(call) }));
  await work().finally(stop);
  return calls;
}

/** Fails the named call. `lift` ends the fault, and tells whether it struck. */
export function inject({ step, when, error = 'an I/O error', duration = 'once' }) {
  const nameOf = numbering();
  let first;
  const stop = watchCalls((call) => {
    if (!first) return nameOf(call) === step ? fail((first = call), when, error) : undefined;
    // SQLite ends the transaction even when it cannot write, so a plain ROLLBACK does not fail.
    const spreads = DURATIONS[duration](first, call) && ERRORS[error].strikes(call) && call.label !== 'ROLLBACK';
    return spreads ? fail(call, momentsOf(call)[0], error) : undefined;
  });
  return { lift: () => (stop(), first !== undefined) };
}
