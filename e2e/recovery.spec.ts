import { readFileSync, writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from './fixtures';
import type { Server } from './server';
import { apiAs, BILLING, open, panel, resultPath, results, withReason, tickIrreversible } from './work';

async function written(server: Server) {
  const reviewer = await apiAs(server, 'reviewer');
  await reviewer('POST /tickets', BILLING);
  const agent = await apiAs(server, 'agent');
  const { action } = await agent('POST /tickets/T-1/runs', {}, 'first-run');
  await reviewer(`POST /actions/${action.id}/decisions`, { verdict: 'approve', fingerprint: action.fingerprint });
  return { agent, action };
}

async function saved(page: Page, link: string) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: link, exact: true }).click(),
  ]);
  return download.path();
}

test('a reviewer finds a key, replays it, and sees a changed request refused', async ({ admin: page, server }) => {
  await written(server);
  await open(page, '/replay');
  await page.getByRole('main').getByRole('searchbox').fill('t-1');
  await page.keyboard.press('Enter');
  await page.waitForURL(/find=t-1/);
  await page.getByRole('link', { name: 'first-run' }).click();

  await page.getByRole('button', { name: 'Replay this key' }).click();

  await expect(page.getByText('Nothing ran again')).toBeVisible();
  await expect(panel(page, 'The first answer')).toContainText('approval_required');
  await expect(panel(page, 'The answer now')).toContainText('200 · Idempotent-Replayed');
  const [count, digests] = await Promise.all(
    [1, 2].map((row) => panel(page, 'Effects').getByRole('row').nth(row).getByRole('cell').allTextContents()),
  );
  expect([count, digests]).toEqual([
    ['1', '1'],
    [expect.stringMatching(/^[0-9a-f]{64}$/), digests![0]],
  ]);
  await expectAccessible(page);

  await page.getByText('Try the key with a changed request').click();
  await page.getByRole('button', { name: 'Send the changed request' }).click();
  await expect(panel(page, 'The answer now')).toContainText('422 · idempotency_mismatch');

  await page.getByRole('link', { name: 'Session log' }).click();
  await expect(page.getByText('Ada replayed the key first-run')).toBeVisible();
});

test('a rollback needs its own approval, and is refused once the file has changed', async ({ admin: page, server }) => {
  const { action } = await written(server);
  const approved = readFileSync(resultPath(server, 'T-1.json'));
  await open(page, `/actions/${action.id}`);
  writeFileSync(resultPath(server, 'T-1.json'), 'later work');

  await page.getByRole('button', { name: 'Roll back' }).click();
  await page.getByLabel('Reason').fill('Wrong category.');
  await page.getByRole('button', { name: 'Plan the rollback' }).click();
  await expect(page.getByText('a rollback would destroy later work')).toBeVisible();
  writeFileSync(resultPath(server, 'T-1.json'), approved);
  await page.getByRole('button', { name: 'Plan the rollback' }).click();

  await expect(panel(page, /The only change/)).toContainText('Deletes the file');
  expect(results(server)).toEqual(['T-1.json']);
  await tickIrreversible(page);
  await page.getByRole('button', { name: 'Approve and delete 1 file' }).click();
  await expect(panel(page, /On disk now/)).toContainText('There is no such file.');
  await page.getByRole('link', { name: 'The write that this undoes' }).click();
  await expect(page.getByText('This write was rolled back')).toBeVisible();
  expect([results(server), (await server.cli('verify')).status]).toEqual([[], 0]);
});

test('a halt holds for what is waiting and across a restart, until it is lifted', async ({ admin: page, server }) => {
  const [agent, other] = [await apiAs(server, 'agent', 'triage'), await apiAs(server, 'agent', 'other')];
  const write = (as: typeof agent, name: string) =>
    as('POST /actions', { tool: 'write_result', input: { path: `results/${name}`, content: '' } });
  await write(agent, 'a');
  await open(page, '/inbox');

  await withReason(page, 'Halt agents', 'It is looping.', () => page.getByLabel('Whom').selectOption('triage'));

  await expect(page.getByText('triage is halted.')).toBeVisible();
  await server.restart('SIGKILL');
  await open(page, page.url());
  await expect(page.getByRole('button', { name: 'Halted: cannot approve' })).toBeDisabled();
  expect([(await write(agent, 'b')).code, (await write(other, 'c')).outcome]).toEqual(['halted', 'approval_required']);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Lift the halt' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Lift the halt' }).click();
  await expect(page.getByRole('button', { name: /^Approve and/ })).toBeEnabled();

  // A halt from elsewhere reaches the open page by itself.
  await server.cli('halt', '--reason', 'Drill.');
  await expect(page.getByText('All agents are halted.')).toBeVisible();
  expect(results(server)).toEqual([]);
});

test('the log page names a changed file, takes an acknowledgement, and says how far it is witnessed', async ({
  admin: page,
  server,
}) => {
  const { agent } = await written(server);
  await open(page, '/log');
  await expect(page.getByText(/^Intact: \d+ events/)).toBeVisible();
  await expect(page.getByText('Not witnessed.')).toBeVisible();

  writeFileSync(resultPath(server, 'T-1.json'), '{}');
  await open(page, '/log');
  await expect(page.getByText('results/T-1.json has been edited')).toBeVisible();
  await expectAccessible(page);
  await withReason(page, 'Acknowledge', 'Emptied by hand.');
  await expect(page.getByText(/^Intact/)).toBeVisible();

  expect((await server.cli('witness', test.info().outputPath('witness'))).status).toBe(0);
  await open(page, '/log');
  await expect(page.getByText('That is all of them.')).toBeVisible();
  const [log, checkpoint] = [await saved(page, 'Export'), await saved(page, 'Checkpoint')];
  expect((await server.cli('verify', '--file', log, '--checkpoint', checkpoint)).status).toBe(0);

  const { traceId } = await agent('POST /actions', { tool: 'launch', input: {} });
  await page.getByRole('main').getByRole('searchbox').fill(traceId);
  await page.keyboard.press('Enter');
  await expect(page.getByText('The policy does not mention a tool named launch', { exact: false })).toBeVisible();
});

test('a certificate and the register are downloaded, and the ticket is then erased', async ({
  admin: page,
  server,
}) => {
  const { action } = await written(server);
  await open(page, '/register');
  await expect(page.getByRole('row').nth(1).getByRole('cell')).toContainText([
    'results/T-1.json',
    'T-1',
    'billing',
    'first-run',
    'reviewer-program',
    'Delete the file',
  ]);
  await expectAccessible(page);
  const [csv, template] = [
    readFileSync(await saved(page, 'CSV for Excel'), 'utf8'),
    readFileSync(await saved(page, 'Blank template'), 'utf8'),
  ];
  expect([csv, csv.startsWith(template), template.split('\r\n').length]).toEqual([
    (await server.cli('register')).stdout.replace(/^\ufeff?/, '\ufeff'),
    true,
    2,
  ]);

  await page.getByRole('link', { name: 'results/T-1.json' }).click();
  const certificate = await saved(page, 'Certificate');
  expect(await server.cli('certificate', 'check', certificate)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^valid\n.*Approved: +reviewer-program/s),
  });
  writeFileSync(certificate, readFileSync(certificate, 'utf8').replace('reviewer-program', 'Ada'));
  expect(await server.cli('certificate', 'check', certificate)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('has been changed'),
  });

  await open(page, '/tickets/T-1');
  await withReason(page, 'Erase', 'The customer asked.');
  await expect(page.getByText('The ticket’s text has been erased')).toBeVisible();
  await page.goto(`/actions/${action.id}`);
  await expect(page.getByText('The text on this card has been erased')).toBeVisible();
  expect([(await page.content()).includes('was charged twice'), (await server.cli('verify')).status]).toEqual([
    false,
    0,
  ]);
});

test('the session list is filtered from its form, and each filter has an address', async ({ admin: page, server }) => {
  const { agent } = await written(server);
  await agent('POST /actions', { tool: 'send_message', input: {} });
  await open(page, '/sessions');
  await expect(page.getByRole('row')).toHaveCount(3);

  await page.getByLabel('Reviewer').fill('reviewer-program');
  await page.getByLabel('Started from').fill('2020-01-01T08:00');
  await page.getByRole('button', { name: 'Filter' }).click();

  await expect(page.getByRole('row')).toHaveText([/Session/, /Run of T-1/]);
  // The browser is in Shanghai.
  expect(new URL(page.url()).searchParams.get('from')).toBe('2020-01-01T00:00:00.000Z');
  await page.reload();
  await expect(page.getByLabel('Started from')).toHaveValue('2020-01-01T08:00');
});

test('on a phone each list shows its states with no sideways scrolling', async ({ admin: page, server }) => {
  await written(server);
  await page.setViewportSize({ width: 390, height: 800 });

  for (const list of ['/tickets', '/actions', '/sessions', '/replay', '/register']) {
    await open(page, list);
    await expect(page.getByRole('table').getByText('Done', { exact: true })).toBeInViewport({ ratio: 1 });
  }
  await expectAccessible(page);
  expect((await page.request.get('/favicon.ico')).headers()['content-type']).toBe('image/svg+xml');
});
