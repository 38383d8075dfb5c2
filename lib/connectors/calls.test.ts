import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { verbs } from '@/lib/countersign';
import { superviseConnectors } from '@/lib/harness/offers';
import { sweep } from '@/lib/harness/sweep';
import { MASK } from '@/lib/kernel/secrets';
import { connected, PATIENTLY, REFUND, TRANSPORTS, worldWith } from '@/test/connected';
import { must, refusal } from '@/test/installation';
import { CRM_TOOLS, crmUpstream, PLANTED } from '@/test/upstream/upstream';

describe.each(TRANSPORTS)('over %s', (transport) => {
  test('a read passes, and a write waits and then happens once', async () => {
    const w = await connected(transport);
    const { items } = await must(verbs.listTools(w.agent, {}));
    expect(items.filter(({ name }) => name.startsWith('crm__'))).toMatchObject([
      {
        name: 'crm__lookup',
        effect: 'read',
        outputSchema: { required: ['name'] },
        annotations: { readOnlyHint: true },
      },
      { name: 'crm__refund', effect: 'write', title: 'Refund a customer', inputSchema: { $defs: { line: {} } } },
    ]);
    expect(await w.ask('crm__lookup', { customer: 'C-1' }, { idempotencyKey: undefined })).toMatchObject({
      state: 'done',
      result: { content: [{ type: 'text', text: 'Ada' }], structuredContent: { name: 'Ada' } },
    });

    const waiting = await w.ask('crm__refund', REFUND, { idempotencyKey: 'k' });
    expect(waiting.state).toBe('pending');
    expect(w.crm.calls()).toHaveLength(1);
    const [done] = await Promise.all([must(w.approve(waiting)), must(w.approve(waiting))]);
    expect(done).toMatchObject({ state: 'done', result: { content: [{ text: 'Done.' }] } });
    expect(await w.ask('crm__refund', REFUND, { idempotencyKey: 'k' })).toEqual(done);

    const [, sent, ...more] = w.crm.calls();
    expect(more).toEqual([]);
    expect(sent.input).toEqual({ ...REFUND, idempotency_key: sent.key });
    expect(sent.key).toMatch(/^[\da-f-]{36}$/);
    expect(await w.flaws()).toEqual([]);
  });

  test('an upstream that dies in a write leaves it unknown, holds the same request, and is used again', async () => {
    const w = await connected(transport);
    const input = { ...REFUND, then: 'die' };
    const lost = await w.write('crm__refund', input);
    expect(lost).toMatchObject({ state: 'unknown', detail: expect.stringContaining('no answer came back') });
    expect(await w.session(lost.sessionId)).toMatchObject({
      state: 'frozen',
      stop: { reason: 'idempotency_unproven' },
    });
    if (transport === 'http') await w.crm.listen();

    const retry = await must(w.send('crm__refund', input));
    expect(retry.submission).toMatchObject({ outcome: 'stopped', stop: { reason: 'idempotency_unproven' } });
    expect((await w.write('crm__refund', { ...REFUND, amount: 41 })).state).toBe('done');
    expect(w.crm.calls().map(({ input }) => input.amount)).toEqual([40, 41]);

    await must(verbs.recordFinding(w.reviewer, { actionId: lost.id, state: 'done', reason: 'It is in the ledger.' }));
    expect((await w.ask('crm__refund', input)).warnings).toMatchObject([{ gate: 'repeat' }]);
    expect(await w.flaws()).toEqual([]);
  });

  test('a write that passes its limit is unknown until its answer comes', async () => {
    const w = await connected(transport, { crm__refund: { tier: 'approval', timeout: '1.5s' } });
    const slow = await w.write('crm__refund', { ...REFUND, then: 'late' });
    expect(slow.state).toBe('unknown');
    w.crm.set('go');
    await vi.waitFor(async () => expect((await w.read(slow)).state).toBe('done'), PATIENTLY);
    expect(w.crm.calls()).toHaveLength(1);
    expect(await w.flaws()).toEqual([]);
  });

  test('a huge result fails a read, and does not undo a write; one past all bounds leaves it unknown', async () => {
    const w = await connected(transport);
    expect(await w.ask('crm__lookup', { customer: 'C-1', then: 'huge' })).toMatchObject({
      state: 'failed',
      result: { isError: true, content: [{ text: expect.stringContaining('Ask for less') }] },
    });
    expect(await w.write('crm__refund', { ...REFUND, then: 'huge' })).toMatchObject({
      state: 'done',
      result: { content: [{ text: expect.stringContaining('The call was made') }] },
    });
    expect((await w.write('crm__refund', { ...REFUND, then: 'flood' })).state).toBe('unknown');
    await vi.waitFor(
      async () => expect((await w.ask('crm__lookup', { customer: 'C-1' })).state).toBe('done'),
      PATIENTLY,
    );
    expect(w.stores('x'.repeat(2000))).toBe(false);
  });

  test('a planted credential is in no answer, log line or database row', async () => {
    const w = await connected(transport, { ...CRM_TOOLS, crm__update_ticket: { tier: 'approval' } });
    const answers: unknown[] = [await verbs.listTools(w.agent, {})];
    for (const then of ['echo', 'fail', 'throw']) {
      answers.push(await w.ask('crm__lookup', { customer: 'C-1', then }));
      answers.push(await w.write('crm__refund', { ...REFUND, then }));
    }
    for (const answer of answers) expect(JSON.stringify(answer)).toContain(MASK);
    expect(answers[1]).toMatchObject({
      result: {
        content: [{ type: 'text' }, { type: 'text', text: MASK }],
        structuredContent: { name: MASK, nextPageToken: 'token: abc123456' },
      },
    });
    answers.push(await refusal(w.send('crm__refund', { ...REFUND, method: PLANTED }), 'secret_in_input'));

    const { output } = (await w.connector()).status();
    if (transport !== 'http') expect(output).toContain(`calling with ${MASK}`);
    const everything = JSON.stringify([answers, output, w.serverLog, await w.events()]);
    for (const piece of ['plum', 'quince', Buffer.from(`key=${PLANTED}`).toString('base64').slice(8, 24)]) {
      expect(everything).not.toContain(piece);
      expect(w.stores(piece)).toBe(false);
    }
  });
});

test('arguments are checked before a card is made, and the field is named', async () => {
  const w = await connected();
  const cases: [object, string][] = [
    [{ customer: 'C-1' }, 'input.amount is missing'],
    [{ ...REFUND, amount: '40' }, 'input.amount must be of type number, but is of type string'],
    [{ ...REFUND, amount: 0 }, 'the least allowed is 1'],
    [{ ...REFUND, method: 'cash' }, 'not one of: card, voucher'],
    [{ ...REFUND, lines: [{ sku: 'A' }, {}] }, 'input.lines.1.sku is missing'],
    [{ ...REFUND, approved: true }, 'input.approved is not a known field'],
  ];
  for (const [input, detail] of cases)
    expect((await refusal(w.send('crm__refund', input), 'invalid_input')).detail).toContain(detail);
  await refusal(w.send('crm__refund', REFUND, { idempotencyKey: undefined }), 'idempotency_key_missing');
  await refusal(w.send('crm__update_ticket', { id: 1, comment: 'x' }), 'capability_absent');
  expect([await w.actions(), w.crm.calls()]).toEqual([[], []]);
});

test('policy rules see the arguments, also after a reviewer’s edit', async () => {
  const rules = [{ when: 'input.amount > 10000', then: 'refuse', reason: 'Refunds stop at 10,000.' }];
  const w = await connected('stdio', { crm__refund: { tier: 'approval', rules } });
  await refusal(w.send('crm__refund', { ...REFUND, amount: 10_000.5 }), 'refused');
  const { id: actionId, fingerprint } = await w.ask('crm__refund', REFUND, { idempotencyKey: 'k' });
  const edit = (amount: unknown) =>
    verbs.reviseAction(w.reviewer, { actionId, fingerprint, input: { ...REFUND, amount } as never });
  await refusal(edit(20_000), 'refused');
  await refusal(edit('ten'), 'invalid_input');
  await must(w.approve(await must(edit(10))));

  expect(await w.ask('crm__refund', REFUND, { idempotencyKey: 'k' })).toMatchObject({ input: { amount: 10 } });
  expect(w.crm.calls().map(({ input }) => input.amount)).toEqual([10]);
});

test('a tool that answers that it failed has failed, and a person can renew it under the same key', async () => {
  const w = await connected();
  const read = await must(w.send('crm__lookup', { customer: 'C-1', then: 'fail' }));
  expect(read.submission).toMatchObject({
    outcome: 'not_done',
    action: { state: 'failed', result: { isError: true } },
  });
  const failed = await w.write('crm__refund', { ...REFUND, then: 'fail' });
  expect(failed).toMatchObject({ state: 'failed', result: { isError: true } });
  expect((await w.session(failed.sessionId)).state).toBe('active');

  const renewed = await must(verbs.reviseAction(w.reviewer, { actionId: failed.id, fingerprint: failed.fingerprint }));
  expect((await w.read(renewed)).result).toBeUndefined();
  expect(await w.flaws()).toEqual([]);
  await must(w.approve(renewed));
  const [, first, second] = w.crm.calls();
  expect(second.key).toBe(first.key);
});

test('a named target is held and remembered, whatever the other arguments are', async () => {
  const w = await connected('stdio', { crm__refund: { tier: 'approval', target: 'customer' } });
  expect(await w.write('crm__refund', { ...REFUND, then: 'die' })).toMatchObject({ scope: ['crm:customer=C-1'] });
  expect((await must(w.send('crm__refund', { customer: 'c-1', amount: 39 }))).submission.outcome).toBe('stopped');

  await must(w.decide(await w.ask('crm__refund', { customer: 'C-2', amount: 40 }), 'reject'));
  await refusal(w.send('crm__refund', { customer: 'C-2', amount: 40 }), 'already_rejected');
  const other = await w.ask('crm__refund', { customer: 'C-2', amount: 39 });
  expect(other.warnings).toMatchObject([{ gate: 'earlier_rejection' }]);
});

test('a read that hangs is a stop, and other calls go on', async () => {
  const w = await connected('stdio', { crm__lookup: { tier: 'auto', effect: 'read', timeout: '1.5s' } });
  const hanging = must(w.send('crm__lookup', { customer: 'C-1', then: 'hang' }));
  expect((await w.ask('crm__lookup', { customer: 'C-2' })).state).toBe('done');
  expect((await hanging).submission).toMatchObject({ outcome: 'stopped', stop: { reason: 'timeout' } });
});

test('a process that has frozen is ended and started again', { timeout: 60_000 }, async () => {
  const w = await connected('stdio', { crm__lookup: { tier: 'auto', effect: 'read', timeout: '1s' } });
  await (
    await must(superviseConnectors(w.core))
  ).listed;
  await w.send('crm__lookup', { customer: 'C-1', then: 'freeze' });
  await vi.waitFor(() => expect(w.crm.starts()).toHaveLength(2), { timeout: 40_000 });
  await vi.waitFor(async () => expect((await w.ask('crm__lookup', { customer: 'C-1' })).state).toBe('done'), PATIENTLY);
  expect(() => process.kill(w.crm.starts()[0].pid, 0)).toThrow('ESRCH');
});

test('a connector that is down keeps its policy, fails a write unsent, and comes back by itself', async () => {
  const w = await connected();
  await (
    await must(superviseConnectors(w.core))
  ).listed;
  const waiting = await w.ask('crm__refund', REFUND);
  w.crm.set('broken');
  process.kill(w.crm.starts()[0].pid, 'SIGKILL');
  const connector = await w.connector();
  await vi.waitFor(() => expect(connector.status().state).toBe('down'), PATIENTLY);

  expect(await w.toolNames()).toContain('crm__refund');
  expect((await refusal(w.send('crm__lookup', { customer: 'C-1' }), 'unavailable')).detail).toContain('crm is down');
  expect(await must(w.approve(waiting))).toMatchObject({
    state: 'failed',
    detail: expect.stringContaining('nothing was sent'),
  });
  await w.policy({ tools: CRM_TOOLS, mode: 'read_only' });

  w.crm.unset('broken');
  await vi.waitFor(() => expect(connector.status().state).toBe('up'), PATIENTLY);
  expect(w.crm.calls()).toEqual([]);
});

test('an answer whose stream breaks off is lost at once, not at the time limit', async () => {
  const crm = crmUpstream();
  onTestFinished(crm.remove);
  crm.set('response', 'sse');
  const w = await worldWith({ mcpServers: { crm: await crm.listen() } });
  await w.policy({ tools: { crm__refund: { tier: 'approval', timeout: '1h' } } });
  const writing = w.write('crm__refund', { ...REFUND, then: 'hang' });
  await vi.waitFor(() => expect(crm.calls()).toHaveLength(1), PATIENTLY);
  await crm.stop();
  expect((await writing).state).toBe('unknown');
});

test('a call whose server has gone quiet is unknown, and is not made again', async () => {
  const w = await connected('stdio', { crm__refund: { tier: 'approval', timeout: '1h' } });
  const waiting = await w.ask('crm__refund', { ...REFUND, then: 'late' });
  const approving = w.approve(waiting);
  await vi.waitFor(() => expect(w.crm.calls()).toHaveLength(1), PATIENTLY);
  await vi.waitFor(async () => {
    w.advance(60_000);
    await sweep(w.core);
    expect(await w.read(waiting)).toMatchObject({
      state: 'unknown',
      detail: expect.stringContaining('may or may not'),
    });
  });
  w.crm.set('go');
  await approving;
  expect(w.crm.calls()).toHaveLength(1);
  expect(await w.flaws()).toEqual([]);
});

test('a process gets the path and the variables named for it, and no other', async () => {
  const w = await connected();
  const system = /^(__CF_|LC_CTYPE)/;
  expect(w.crm.starts().map(({ env }) => env.filter((name: string) => !system.test(name)).sort())).toEqual([
    ['CRM_TOKEN', 'PATH'],
  ]);
});

test('a write on the auto tier needs the by_tier mode, whatever the upstream hints', async () => {
  const w = await connected();
  const tools = { crm__refund: { tier: 'auto' } };
  await expect(w.policy({ tools })).rejects.toThrow('cannot be on the auto tier');
  await w.policy({ tools, mode: 'by_tier' });
  expect(await w.ask('crm__refund', REFUND)).toMatchObject({ state: 'done', result: { content: [{ text: 'Done.' }] } });
  expect(await w.flaws()).toEqual([]);
});

test('closing ends a process that never answered', async () => {
  const crm = crmUpstream();
  onTestFinished(crm.remove);
  crm.set('mute');
  const w = await worldWith({ mcpServers: { crm: crm.stdio() } });
  const listing = (await w.connector()).list();
  await vi.waitFor(() => expect(crm.starts()).toHaveLength(1), PATIENTLY);
  await w.core.connectors.close();
  expect(() => process.kill(crm.starts()[0].pid, 0)).toThrow('ESRCH');
  expect(await listing).toBeUndefined();
});
