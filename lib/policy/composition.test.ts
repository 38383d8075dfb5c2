import { describe, expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import type { Action } from '@/lib/harness/present';
import { connected, PATIENTLY, REFUND } from '@/test/connected';
import { must, refusal } from '@/test/installation';
import { world } from '@/test/world';

const HOUR_MS = 3_600_000;
const refunds = { tools: ['crm__refund'], sum: 'input.amount', max: 10_000, per: '1d' };
const gatesOf = ({ warnings }: Action) => warnings.map(({ gate }) => gate);

async function withTotal(entry: object = { tier: 'approval' }, total: object = refunds) {
  const w = await connected();
  const policy = { mode: 'by_tier', tools: { crm__refund: entry }, totals: { refunds: total } };
  await w.policy(policy);
  let customers = 0;
  const refund = (amount: unknown, as = w.agent) =>
    verbs.callTool(as, {
      tool: 'crm__refund',
      input: { customer: `C-${++customers}`, amount } as never,
      idempotencyKey: `k${customers}`,
    });
  const ask = async (amount: number) => (await must(refund(amount))).submission.action!;
  const edit = (action: Action, amount: number) =>
    verbs.reviseAction(w.reviewer, {
      actionId: action.id,
      fingerprint: action.fingerprint,
      input: { ...REFUND, amount },
    });
  return { ...w, applied: policy, refund, ask, edit };
}

describe('a running total', PATIENTLY, () => {
  test.each(['auto', 'approval'])(
    'lets one of ten refunds of 9,999 through, at once and in new sessions (%s)',
    async (tier) => {
      const w = await withTotal({ tier });

      const answers = await Promise.all(Array.from({ length: 10 }, () => w.refund(9_999)));

      expect(answers.filter(({ ok }) => ok)).toHaveLength(1);
      expect(w.crm.calls()).toHaveLength(tier === 'auto' ? 1 : 0);
      expect((await refusal(w.refund(2), 'refused')).detail).toContain(
        'at most 10,000 per 1d for each agent, of which 1 is left',
      );
      await must(w.refund(1));
      await must(w.refund(9_999, await w.actor('agent', 'other')));
      expect(await w.flaws()).toEqual([]);
    },
  );

  test('counts a card while it waits, and from its approval once it is done', async () => {
    const w = await withTotal();
    const first = await w.ask(9_000);

    w.advance(30 * HOUR_MS);
    await refusal(w.refund(9_000), 'refused');
    await must(w.approve(first));
    w.advance(23 * HOUR_MS);
    await refusal(w.refund(9_000), 'refused');
    w.advance(2 * HOUR_MS);
    await must(w.refund(9_000));
  });

  test('holds through a reviewer’s edit, a rejection and a revival', async () => {
    const w = await withTotal();
    const [first, second] = [await w.ask(6_000), await w.ask(3_000)];

    await refusal(w.edit(second, 4_001), 'refused');
    const raised = await must(w.edit(second, 4_000));
    await refusal(w.refund(1), 'refused');
    await must(w.decide(first, 'reject'));
    await w.ask(6_000);
    await refusal(w.edit(first, 6_000), 'refused');
    expect((await must(w.approve(raised))).state).toBe('done');
  });

  test('is looked at again when a stop is released, and at the approval', async () => {
    const w = await withTotal({ tier: 'approval', rules: [{ when: 'input.amount > 8000', then: 'high_risk' }] });
    const { sessionId } = (await must(w.refund(9_000))).submission;
    const waiting = await w.ask(6_000);
    await refusal(verbs.releaseStop(w.reviewer, { sessionId, reason: 'Fine.' }), 'refused');

    // With its reservation lost, only the last look stands between this card and the total.
    w.database().exec('delete from charges');
    await must(w.approve(await w.ask(6_000)));
    await refusal(w.approve(waiting), 'refused');
    expect(w.crm.calls()).toHaveLength(1);
  });

  test('takes no negative amount and none that is not a number, and adds decimals exactly', async () => {
    const sum = 'has(input.note) ? dyn(input.note) : input.amount - 2.0';
    const w = await withTotal({ tier: 'auto' }, { ...refunds, sum, max: 0.75 });

    expect((await refusal(w.refund(1), 'refused')).detail).toContain('no amount');
    expect((await refusal(w.send('crm__refund', { ...REFUND, note: '1' }), 'refused')).detail).toContain('no amount');
    await w.policy({ ...w.applied, totals: { refunds: { ...refunds, max: 3.3 } } });
    for (let count = 0; count < 3; count++) await w.ask(1.1);
    await refusal(w.refund(1e300), 'refused');
  });

  test('starts from what was spent when it is added or renamed, and its loss shows', async () => {
    const w = await withTotal({ tier: 'auto' });
    await w.policy({ ...w.applied, totals: {} });
    await w.ask(9_000);

    for (const name of ['refunds', 'renamed']) {
      await w.policy({ ...w.applied, totals: { [name]: refunds } });
      await refusal(w.refund(1_001), 'refused');
    }
    expect(await w.flaws()).toEqual([]);
    w.database().exec('update charges set units = 1');
    expect(await w.flaws()).toMatchObject([{ id: 'verify.chargeDiffers' }]);
  });

  test('can span a label, count reads that come at once, and ask instead of refusing', async () => {
    const w = await connected();
    await w.policy({
      mode: 'by_tier',
      labels: ['crm'],
      tools: {
        crm__refund: { tier: 'auto', labels: 'crm' },
        crm__lookup: { tier: 'auto', effect: 'read', labels: 'crm' },
      },
      totals: { calls: { label: 'crm', max: 3, per: '1h', then: 'approval' } },
    });
    await w.ask('crm__refund', REFUND);

    const reads = await Promise.all([1, 2, 3, 4].map(() => w.ask('crm__lookup', { customer: 'C-1' })));

    expect(reads.map(({ state }) => state).sort()).toEqual(['done', 'done', 'pending', 'pending']);
    expect(w.crm.calls()).toHaveLength(3);
    const held = reads.find(({ state }) => state === 'pending')!;
    expect([gatesOf(held), (await must(w.approve(held))).state]).toEqual([['running_total'], 'done']);
    expect(await w.flaws()).toEqual([]);
  });
});

describe('labels', PATIENTLY, () => {
  test('what is forbidden is forbidden by any tool that carries the label', async () => {
    const w = await connected();
    const paying = { tier: 'approval', labels: ['pays'] };
    const policy = { labels: ['pays'], tools: { crm__refund: paying, crm__update_ticket: paying } };
    await w.policy(policy);
    const waiting = await w.ask('crm__refund', REFUND);

    await w.policy({ ...policy, forbid: [{ label: 'pays', except: ['billing'], reason: 'People pay.' }] });

    expect((await w.read(waiting)).state).toBe('stale');
    expect(await w.toolNames()).toEqual(['read_ticket', 'classify_ticket', 'write_result']);
    await refusal(w.send('crm__update_ticket', { id: 1, comment: 'Paid.' }), 'capability_absent');
    const { sessionId } = await refusal(w.send('crm__refund', REFUND), 'capability_absent');
    expect((await w.session(sessionId!)).stop?.reason).toBe('permission_denied');
    expect((await must(verbs.listTools(await w.actor('agent', 'billing'), {}))).items).toHaveLength(5);

    await w.policy({ ...policy, forbid: [{ label: 'pays', when: 'has(input.then)' }] });
    await refusal(w.send('crm__update_ticket', { id: 1, comment: 'Paid.', then: 'x' }), 'refused');
    await refusal(w.send('crm__refund', { ...REFUND, then: 'x' }), 'refused');
    await w.ask('crm__refund', REFUND);
  });

  test('after untrusted content, what goes outward needs approval until a person clears that', async () => {
    const w = await connected();
    const lookup = { tier: 'auto', effect: 'read', labels: ['untrusted', 'outward'] };
    await w.policy({
      mode: 'by_tier',
      tools: { crm__lookup: lookup, crm__refund: { tier: 'auto', labels: 'outward' } },
    });
    const refund = (amount: number) => w.ask('crm__refund', { customer: `C-${amount}`, amount });
    const clear = (as = w.reviewer) => verbs.clearExposure(as, { agent: 'Agent', reason: 'It was restarted.' });
    expect((await refund(1)).state).toBe('done');

    expect((await w.ask('crm__lookup', { customer: 'C-1' })).state).toBe('done');

    const held = await refund(2);
    expect([held.state, gatesOf(held)]).toEqual(['pending', ['untrusted_content']]);
    const overMcp = () => must(verbs.joinCall(w.agent, { tool: 'crm__lookup', input: { customer: 'C-2' }, wait: 0 }));
    const joined = await overMcp();
    expect([joined.outcome, (await overMcp()).id, w.crm.calls().length]).toEqual(['approval_required', joined.id, 2]);
    expect((await must(verbs.listExposures(w.reviewer, {}))).items).toMatchObject([
      { agent: 'agent', tool: 'crm__lookup' },
    ]);
    await refusal(clear(w.agent), 'forbidden');
    expect(await must(clear())).toEqual({ items: [] });
    expect((await refund(3)).state).toBe('done');

    await must(w.approve(joined.action!));
    expect((await refund(4)).state).toBe('pending');
    expect(await w.flaws()).toEqual([]);
    w.database().exec('delete from exposures');
    expect(await w.flaws()).toMatchObject([{ id: 'verify.controlDiffers', values: { kind: 'exposure' } }]);
  });

  test.each(['read_ticket', 'classify_ticket', 'getTicket', 'listTickets', 'run'])(
    'a ticket is untrusted through %s',
    async (way) => {
      const w = await world();
      await w.ticket();
      await w.policy({ mode: 'by_tier', tools: { write_result: { tier: 'auto', labels: 'outward' } } });
      expect((await w.request('results/a.md')).state).toBe('done');

      if (way === 'getTicket') await must(verbs.getTicket(w.agent, { key: 'T-1' }));
      else if (way === 'listTickets') await must(verbs.listTickets(w.agent, {}));
      else if (way === 'run') expect((await must(w.run())).submission.outcome).toBe('approval_required');
      else await must(verbs.callTool(w.agent, { tool: way, input: { key: 'T-1' } }));

      expect(gatesOf(await w.request('results/b.md'))).toEqual(['untrusted_content']);
    },
  );
});

describe('tiers for each agent', PATIENTLY, () => {
  test('a name gives only as it is spelt, and takes in any spelling', async () => {
    const w = await connected();
    await w.policy({
      tools: {
        read_ticket: { tier: 'auto', agents: { AGENT: 'absent' } },
        crm__lookup: { tier: 'absent', effect: 'read', agents: { AGENT: 'auto' } },
        crm__refund: { tier: 'absent', agents: { agent: 'approval' } },
      },
    });

    expect(await w.toolNames()).toEqual(['classify_ticket', 'write_result', 'crm__refund']);
    await w.ticket();
    await refusal(w.run(), 'capability_absent');
    const other = await w.actor('agent', 'other');
    const call = { tool: 'crm__refund', input: REFUND, idempotencyKey: 'k' };
    await refusal(verbs.callTool(other, call), 'capability_absent');
    // The reviewer has no such tool, and edits on the agent's terms.
    const { id: actionId, fingerprint } = await w.ask('crm__refund', REFUND);
    const edited = await must(
      verbs.reviseAction(w.reviewer, { actionId, fingerprint, input: { ...REFUND, amount: 5 } }),
    );
    expect((await must(w.approve(edited))).state).toBe('done');
  });

  test('a change for one agent makes only its own cards stale', async () => {
    const w = await world();
    const own = await w.request('results/a.md');
    const others = await w.request('results/b.md', 'b', {}, await w.actor('agent', 'other'));

    const applied = await w.policy({ tools: { write_result: { tier: 'approval', agents: { agent: 'absent' } } } });

    expect([applied.staleActions, (await w.read(own)).state]).toEqual([1, 'stale']);
    expect((await must(w.approve(others))).state).toBe('done');
  });
});

test('a rule can ask for two different people, also after an edit', async () => {
  const w = await world();
  const rules = [{ when: 'input.path.endsWith(".sh")', then: 'approval', approvals: 2 }];
  await w.policy({ tools: { write_result: { tier: 'approval', rules, limits: { content: { maxLength: 5 } } } } });
  const { id: actionId, fingerprint, approvalsNeeded } = await w.request('results/a.md');
  const edit = (content: string) =>
    verbs.reviseAction(w.reviewer, { actionId, fingerprint, input: { path: 'results/a.SH', content } });

  expect((await refusal(edit('too long'), 'refused')).detail).toContain('length must be 5 or less');
  const script = await must(edit('ls'));

  expect([approvalsNeeded, script.approvalsNeeded]).toEqual([1, 2]);
  await must(w.approve(script));
  expect((await must(w.approve(script))).state).toBe('pending');
  expect((await must(w.approve(script, w.admin))).state).toBe('done');
});

test('a card that was stored before these terms existed still has its policy’s digest', async () => {
  const w = await world();
  await w.request('results/a.md');

  const { body } = w.database().prepare('select body from cards').get() as { body: string };

  expect(JSON.parse(body).policy.digest).toBe('fa8a80bf4ee967424f4364b81a187d8f1465fa165e85ce9e7d0eb9507a8259d4');
});
