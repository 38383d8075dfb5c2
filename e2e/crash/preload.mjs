// Loaded into the real server with `node --import`. The product has no fault hooks: they are all here.
import { callsEnded, watchCalls } from '../../test/faults/intercept.mjs';
import { numbering } from '../../test/faults/numbering.mjs';
import { journalEffects } from './journal.mjs';
import { SABOTAGE } from './sabotage.mjs';

const die = () => process.kill(process.pid, 'SIGKILL');

/** Calls `onStep` for each commit, and each file call that changes or flushes anything. */
function watchSteps(path, onStep) {
  // Earlier crashes are being recovered meanwhile, and those commits are no part of this write.
  let concernsPath = false;
  return watchCalls((call) => {
    if (call.medium === 'file') return call.changes ? onStep(call) : undefined;
    concernsPath ||= path === undefined || (call.changes && JSON.stringify(call.parameters).includes(path));
    if (call.name !== 'COMMIT' || !concernsPath) return undefined;
    concernsPath = false;
    return onStep(call);
  });
}

const dieAt = (when) => (when === 'before' ? die() : die);
const recorded = [];

const ORDERS = {
  record({ path }) {
    const nameOf = numbering();
    watchSteps(path, (call) => void recorded.push(nameOf(call)));
  },
  report: () => callsEnded().then(() => recorded),
  dieAtStep({ path, step, when }) {
    const nameOf = numbering();
    watchSteps(path, (call) => (nameOf(call) === step ? dieAt(when) : undefined));
  },
  dieAtEffect: ({ when }) => void watchCalls(({ isEffect }) => (isEffect ? dieAt(when) : undefined)),
  dieAfterSteps({ count, when }) {
    watchSteps(undefined, () => (count-- === 0 ? dieAt(when) : undefined));
  },
  countSteps: ({ count }) => new Promise((resolve) => watchSteps(undefined, () => void (count-- === 0 && resolve()))),
  sabotage: ({ how }) => void SABOTAGE[how](),
};

// Next's own child processes inherit the preload, and have no test to talk to.
if (process.send) {
  journalEffects(process.env.CRASH_JOURNAL, process.env.COUNTERSIGN_DATA);
  process.on('message', async ({ order, ...details }) => {
    process.send({ answer: await ORDERS[order](details) });
  });
  // A test that is itself killed must leave no server behind.
  process.on('disconnect', die);
}
