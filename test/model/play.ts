// First, so that the product finds the wrapped functions as it loads.
import { callsEnded } from '../faults/intercept.mjs';
import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { expect } from 'vitest';
import { verbs } from '@/lib/countersign';
import { sweep } from '@/lib/harness/sweep';
import { must } from '../installation';
import { world } from '../world';
import { ROLES } from './arbitraries';
import { CALLS } from './commands';
import { createModel } from './model';
import { observe } from './observer';
import { spoilNextWrite } from './write-faults';

/** A repeated approval waits for its write to end, which one whose result was lost will not do by itself. */
const PATIENCE_MS = 50;

const OPENING = ['T-0', 'T-1', 'T-2'].map((ticket) => ({
  commands: [{ name: 'saveTicket', as: 'rae', ticket, words: 'billing', risk: 'low' }],
}));

async function playIn(w, observer, steps, reached) {
  const actors = {};
  for (const [name, role] of Object.entries(ROLES)) actors[name] = await w.actor(role, name);
  const model = createModel();
  const repeatable = [];
  let seen = observer.look();

  function callFor(command) {
    if (command.name === 'repeat') return repeatable.at(-1 - command.nth);
    const [verb, input] = CALLS[command.name](command, seen, model);
    const call = { command, as: command.as, verb, input };
    if (input.idempotencyKey || input.verdict) repeatable.push(call);
    return call;
  }

  async function issue(command, answered) {
    if (command.name === 'wait') {
      w.advance(command.minutes * 60_000);

      return command.sweeps && sweep(w.core);
    }
    const call = callFor(command);
    if (!call) return;
    const traceId = `tr_${randomUUID()}`;
    const context = { ...actors[call.as], traceId, signal: AbortSignal.timeout(PATIENCE_MS) };
    answered.push({ ...call, traceId, result: await verbs[call.verb](context, call.input) });
  }

  for (const { commands, fault } of [...OPENING, ...steps]) {
    const startedAt = w.core.now();
    const answered = [];
    // A lost commit takes with it whatever shared it, and the model could no longer tell which answers to believe.
    const lift = spoilNextWrite(fault === 'resultLost' && commands.length > 1 ? undefined : fault);
    await Promise.all(commands.map((command) => issue(command, answered))).finally(lift);
    await callsEnded();
    seen = observer.look();

    const errors = answered.filter(({ result }) => result.problem?.code === 'unavailable');
    if (fault !== 'resultLost') expect(errors, w.serverLog.at(-1)).toEqual([]);
    model.check(answered, seen, startedAt);
    reached.note(answered, seen, model);
  }

  expect(await must(verbs.verifyLog(w.admin, {}))).toMatchObject({ verdict: 'intact', flaws: [] });
}

/** Plays the steps on a new installation, and has the model check each. `reached` collects what they came across. */
export async function play(steps, reached) {
  const w = await world();
  const observer = observe(w);
  try {
    await playIn(w, observer, steps, reached);
  } finally {
    // Shrinking a failure makes hundreds of installations, too many to keep until the test ends.
    observer.stop();
    await w.core.store.close();
    rmSync(w.dataDir, { recursive: true });
  }
}
