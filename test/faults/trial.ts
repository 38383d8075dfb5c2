// First, so that the product finds the wrapped functions as it loads.
import { callsEnded, watchCalls } from './intercept.mjs';
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { verbs } from '@/lib/countersign';
import { LEASE_MS } from '@/lib/harness/apply';
import { sweep } from '@/lib/harness/sweep';
import { must } from '../installation';
import { world } from '../world';

function directWrite({ w, path }) {
  const [after, idempotencyKey] = [`under test ${randomUUID()}\n`, randomUUID()];
  return { after, submit: () => w.call(path, after, { idempotencyKey }) };
}

/** Each brings a new path to where this kind of write starts from, and gives the write. */
export const KINDS = {
  create: directWrite,
  replace: async (target) => (await target.write(), directWrite(target)),
  async delete({ w, write }) {
    const request = { actionId: (await write()).id, reason: 'Not wanted.', idempotencyKey: randomUUID() };
    return { after: null, submit: () => verbs.rollBackAction(w.reviewer, request) };
  },
};

/** An installation in which one write after another is made to fail, and is then held to the truth. */
export async function trials(kind) {
  const w = await world();
  const database = w.database();
  const column = (sql, ...values) => database.prepare(sql).pluck().all(values);
  let path = 'results/first/note.txt';
  const read = () => (existsSync(join(w.sandbox, path)) ? readFileSync(join(w.sandbox, path), 'utf8') : null);

  let effects = 0;
  onTestFinished(watchCalls(({ isEffect }) => (isEffect ? (error) => void (error || effects++) : undefined)));
  const unhandled = [];
  const onUnhandled = (reason) => unhandled.push(reason);
  process.on('unhandledRejection', onUnhandled);
  onTestFinished(() => void process.off('unhandledRejection', onUnhandled));

  async function write() {
    const content = `next ${randomUUID()}\n`;
    const action = await must(w.approve(await w.request(path, content)));
    expect([action.state, read()], 'a write with no fault').toEqual(['done', content]);
    return action;
  }

  function expectTruth(action, { before, after }) {
    const state = action?.state ?? 'never stored';
    const seen = { content: read(), effects };
    const [untouched, applied] = [
      { content: before, effects: 0 },
      { content: after, effects: 1 },
    ];
    expect(['never stored', 'pending', 'done', 'failed', 'unknown']).toContain(state);
    if (state === 'unknown') expect([untouched, applied], 'an unknown write').toContainEqual(seen);
    else expect(seen, `a write that is ${state}`).toEqual(state === 'done' ? applied : untouched);
    const folder = dirname(join(w.sandbox, path));
    expect(existsSync(folder) ? readdirSync(folder) : [], 'its folder').toEqual(seen.content ? ['note.txt'] : []);
    expect(column('SELECT action_id FROM holds'), 'holds').toEqual(state === 'unknown' ? [action.id] : []);
  }

  /** `during` is given the submission and its approval to run under a fault. Answers the state that the fault left. */
  async function trial(during) {
    // In a folder of its own, so that making the folder is among the calls, and anything else in it is a stray.
    path = `results/${randomUUID()}/note.txt`;
    const { after, submit } = await KINDS[kind]({ w, path, write });
    await callsEnded();
    const change = { before: read(), after };
    const [lastSeq] = column('SELECT max(seq) FROM actions');
    const made = () => column('SELECT id FROM actions WHERE seq > ?', lastSeq);
    effects = 0;

    let submitted, approved;
    await during(async () => {
      submitted = await submit();
      if (submitted.ok) approved = await w.approve(submitted.value.submission.action);
      await callsEnded();
    });
    w.advance(2 * LEASE_MS);
    await sweep(w.core);

    const [id] = made();
    const left = id && (await w.read({ id }));
    expectTruth(left, change);
    for (const answer of [submitted, approved])
      if (answer && !answer.ok) expect(answer.problem.code, 'the refusal').toBe('unavailable');
    if (submitted.ok) expect(id, 'the acknowledged submission').toBe(submitted.value.submission.action.id);
    if (approved?.ok) expect(left.state, 'the acknowledged outcome').toBe(approved.value.state);
    if (left?.state === 'unknown') expect((await w.session(left.sessionId)).stop, 'its stop').toBeDefined();

    // A client that heard an error sends both calls again.
    const again = await must(w.approve((await must(submit())).submission.action));
    expect(made(), 'the actions of one key').toEqual([again.id]);
    expect(again.state, 'after a retry').toBe(!left || left.state === 'pending' ? 'done' : left.state);
    expectTruth(again, change);

    if (again.state === 'unknown') {
      const state = effects > 0 ? 'done' : 'failed';
      await must(verbs.recordFinding(w.reviewer, { actionId: again.id, state, reason: 'Looked at the file.' }));
    }
    await write();
    expect(unhandled, 'unhandled rejections').toEqual([]);
    return { state: left?.state ?? 'never stored', answered: approved?.value?.state };
  }

  async function expectIntact() {
    expect(Object.keys(w.files()).filter((name) => basename(name) !== 'note.txt')).toEqual([]);
    expect(await must(verbs.verifyLog(w.admin, {}))).toMatchObject({ verdict: 'intact', flaws: [] });
  }

  // The first write ever makes calls that no later one does.
  await write();
  return { trial, expectIntact };
}
