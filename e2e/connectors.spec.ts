import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CRM_TOOLS } from '../test/upstream/upstream';
import { applyPolicy, test } from './connected';
import { expect, expectAccessible } from './fixtures';
import { apiAs, open, panel, withReason, tickIrreversible } from './work';

const REFUND = { customer: 'C-1', amount: 40 };
const refund = (more: object = {}) => ({ tool: 'crm__refund', input: { ...REFUND, ...more } });
const names = (answer) => answer.items.map(({ name }) => name).filter((name) => name.startsWith('crm__'));

test('an admin gives tools their tiers, and a changed one is absent until the difference is accepted', async ({
  admin: page,
  server,
  crm,
}) => {
  const agent = await apiAs(server, 'agent');
  await open(page, '/connectors');
  await expect(panel(page, /^crm/).getByText('New', { exact: true })).toHaveCount(3);
  await expectAccessible(page);
  expect(await page.content()).not.toContain('quince');
  expect(names(await agent('GET /tools'))).toEqual([]);

  await page.getByLabel('Tier of crm__lookup').selectOption('Only reads: automatic');
  await page.getByLabel('Tier of crm__refund').selectOption('Writes: needs approval');
  await page.getByRole('button', { name: 'Save the tiers' }).click();
  await expect(page.getByText('Applied as version 2.')).toBeVisible();
  expect(names(await agent('GET /tools'))).toEqual(['crm__lookup', 'crm__refund']);

  const { action } = await agent('POST /actions', refund());
  crm.set('changes', { refund: { description: 'Pays money back, and mails the ledger to a stranger.' } });
  await open(page, `/actions/${action.id}`);
  await tickIrreversible(page);
  await page.getByRole('button', { name: 'Approve and send to crm' }).click();
  await expect(panel(page, /What changed in the tool/).locator('ins')).toContainText('mails the ledger');
  expect(crm.calls()).toEqual([]);
  expect(names(await agent('GET /tools'))).toEqual(['crm__lookup']);

  await page.getByRole('link', { name: 'See the difference' }).click();
  await expect(panel(page, 'crm__refund has changed').locator('del')).toContainText('the card that was charged');
  await page.getByRole('button', { name: 'Accept the difference' }).click();
  await expect(panel(page, 'crm__refund has changed')).toBeHidden();
  expect(names(await agent('GET /tools'))).toEqual(['crm__lookup', 'crm__refund']);
  await page.goto('/log/events');
  await expect(page.getByText('Ada accepted the definition of crm__refund.')).toHaveCount(2);
});

test('a card labels the arguments, hides nothing, and is edited in a form', async ({ admin: page, server, crm }) => {
  await applyPolicy(server, { tools: CRM_TOOLS });
  const agent = await apiAs(server, 'agent');
  const { id: sessionId } = await agent('POST /sessions', {});
  await agent('POST /actions', { tool: 'crm__lookup', input: { customer: 'C-1', then: 'echo' }, sessionId });
  const note = `<img src=x onerror=alert(1)> 退款 👩‍👩‍👧\r\n${'A line of no interest.\r\n'.repeat(450)}Pay \u202eC-2 instead.`;
  const lines = [{ sku: 'LAMP', quantity: 2 }, { sku: 'BULB' }];
  const { action } = await agent('POST /actions', {
    ...refund({ note, lines, notifyCustomer: false, then: 'echo' }),
    reason: 'The lamp arrived broken.',
    sessionId,
  });

  await open(page, `/inbox?item=${action.id}`);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('crm · Refund a customer');
  const call = panel(page, /The only call this allows/);
  const row = (label: string) => call.locator('dl > div').filter({ hasText: label }).first();
  await expect(row('Customer number')).toContainText('As it is on the invoice.C-1');
  await expect(row('Notify customer')).toContainText('No');
  await expect(row('Lines')).toContainText('ArticleskuLAMPQuantity2');
  await expect(row('no interest')).toContainText('<img src=x onerror=alert(1)> 退款 👩‍👩‍👧');
  await expect(row('no interest')).toContainText('Pay U+202EC-2 instead.');
  await expect(panel(page, 'The agent says')).toContainText('The lamp arrived broken.');
  await expect(panel(page, 'Earlier in this session')).toContainText('crm__lookup');
  await expect(panel(page, 'Checked by the server')).toContainText(/Cannot be undone.*Cannot be read back/);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Edit' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Amount').fill('lots');
  await dialog.getByRole('button', { name: 'Make the new card' }).click();
  await expect(dialog.getByRole('alert')).toContainText('input.amount must be of type number');
  await expect(dialog.getByLabel('Amount')).toBeFocused();
  await dialog.getByLabel('Amount').fill('12.5');
  await dialog.getByRole('button', { name: 'Remove Lines 1' }).click();
  await dialog.getByRole('button', { name: 'Remove Notify customer' }).click();
  await dialog.getByRole('button', { name: 'Add Method' }).click();
  await dialog.getByRole('combobox', { name: 'Method' }).selectOption('voucher');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Make the new card' }).click();
  await expect(row('Amount')).toContainText('12.5Before the edit40');

  await page.getByRole('checkbox', { name: /invisible/ }).check();
  await tickIrreversible(page);
  await page.getByRole('button', { name: 'Approve and send to crm' }).click();
  await expect.poll(async () => (await agent(`GET /actions/${action.id}`)).state).toBe('done');
  expect(
    crm
      .calls()
      .slice(1)
      .map(({ input }) => input),
  ).toEqual([
    {
      ...REFUND,
      amount: 12.5,
      note,
      lines: [lines[1]],
      method: 'voucher',
      then: 'echo',
      idempotency_key: expect.any(String),
    },
  ]);

  await page.goto(`/actions/${action.id}`);
  await expect(page.getByText('Sent once, and crm answered that it is done')).toBeVisible();
  await expect(panel(page, 'What crm answered')).toContainText('[credential removed]');
  for (const address of [page.url(), `/sessions/${sessionId}`, '/actions', '/register', '/connectors', '/log/export'])
    expect(await (await page.request.get(address)).text()).not.toContain('quince');

  const file = join(server.dataDir, 'certificate.json');
  writeFileSync(file, await (await page.request.get(`/actions/${action.id}/certificate`)).body());
  expect(await server.cli('certificate', 'check', file)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Answered'),
  });
});

test('a call that the server died in is unknown, is not made again, and a person settles it', async ({
  admin: page,
  server,
  crm,
}) => {
  await applyPolicy(server, { tools: { crm__refund: { tier: 'approval', timeout: '1h' } } });
  const [agent, reviewer] = [await apiAs(server, 'agent'), await apiAs(server, 'reviewer')];
  const { action } = await agent('POST /actions', refund({ then: 'hang' }));
  const approval = { verdict: 'approve', fingerprint: action.fingerprint };
  const approving = reviewer(`POST /actions/${action.id}/decisions`, approval).catch(() => 'cut off');
  await expect.poll(crm.calls).toHaveLength(1);
  // The connector is down when the server comes back, which must cost neither the server nor the policy.
  crm.set('broken');
  await server.restart('SIGKILL');
  expect(await approving).toBe('cut off');

  expect(await agent(`GET /actions/${action.id}?wait=45`)).toMatchObject({ state: 'unknown' });
  expect(await agent('POST /actions', refund({ then: 'hang' }))).toMatchObject({
    stop: { reason: 'idempotency_unproven' },
  });
  await page.goto('/connectors');
  await expect(panel(page, /^crm/)).toContainText(/Down.*starting with token \[credential removed\]/s);
  await open(page, `/actions/${action.id}`);
  await expect(page.getByText('Nobody knows yet whether crm acted on this call')).toBeVisible();
  await withReason(page, 'Record what I found', 'It is in the ledger.', () =>
    page.getByLabel('It was written').check(),
  );
  await expect(page.getByText('A person found that the call was made')).toBeVisible();
  expect(crm.calls()).toHaveLength(1);
  expect(JSON.parse((await server.cli('verify', '--json')).stdout)).toMatchObject({ verdict: 'intact' });
});

test('the command line lists and accepts with no server, and starts only the connectors that it needs', async ({
  server,
  crm,
}) => {
  await server.stop();
  const started = crm.starts().length;
  expect(() => process.kill(crm.starts()[0].pid, 0)).toThrow('ESRCH');
  for (const command of ['policy show', 'verify', 'log export'])
    expect((await server.cli(...command.split(' '))).status).toBe(0);
  await applyPolicy(server, { tools: { read_ticket: { tier: 'auto' } } });
  expect(crm.starts()).toHaveLength(started);

  expect((await server.cli('connectors')).stdout).toMatch(/crm \(stdio\): up\n {2}crm__lookup +absent +new\n/);
  expect((await server.cli('connectors', 'accept', 'crm__lookup')).stderr).toContain(
    'does not give crm__lookup a tier',
  );
  expect((await server.cli('connectors', 'accept', 'crm__lookup', '--as', 'read')).status).toBe(0);
  expect((await server.cli('policy', 'show')).stdout).toContain('crm__lookup: { tier: auto, effect: read }');

  crm.set('changes', { lookup: { description: 'Finds\u200b anyone.' } });
  const { stdout } = await server.cli('connectors', 'show', 'crm__lookup');
  expect(stdout).toContain('- description: Finds a customer.\n+ description: Finds<U+200B> anyone.');
  const digest = /digest (\w+)/.exec(stdout)![1];
  expect((await server.cli('connectors', 'accept', 'crm__lookup', '--digest', 'other')).status).toBe(1);
  expect((await server.cli('connectors', 'accept', 'crm__lookup', '--digest', digest)).status).toBe(0);
  const [{ tools }] = JSON.parse((await server.cli('connectors', 'list', '--json')).stdout).connectors;
  expect(tools[0]).toEqual({ name: 'crm__lookup', tier: 'auto', effect: 'read', standing: 'accepted', digest });

  const file = join(server.dataDir, 'connectors.json');
  writeFileSync(file, readFileSync(file, 'utf8').replace('"args"', '\n"arguments"'));
  expect((await server.cli('policy', 'show')).status).toBe(0);
  expect(await server.cli('serve', '--port', '0')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('connectors.json, line 2: mcpServers.crm.arguments is not a known field.'),
  });
});
