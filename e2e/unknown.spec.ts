import { readFileSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { expect } from '@playwright/test';
import { createClient, decide, write } from './crash/client';
import { test } from './crash/fixture';
import { account, expectAccessible, join } from './fixtures';
import { open, panel, withReason } from './work';

const PATH = 'results/note.txt';

// Two starts of the server, and the lease of the write that was cut off.
test.describe.configure({ timeout: 180_000 });

/** The server dies just after the file is in place, and another program changes it before the server is back. */
async function openUnknownWrite(page, installation) {
  const client = createClient(installation.tokens);
  const file = joinPath(installation.dataDir, 'workspaces/default', PATH);
  const doomed = await installation.start();
  await expect.poll(doomed.setupLink).toBeDefined();
  await join(page, doomed.setupLink(), account('Mei'));
  await page.goto('about:blank');
  const { action } = (await client.send(doomed, write('ada', 'once', PATH, 'As approved.\n'))).answer;
  await doomed.order('dieAtEffect', { when: 'after' });
  expect((await client.send(doomed, decide('rae', 'approve', action))).status).toBeUndefined();
  await doomed.ended;
  writeFileSync(file, 'Changed by another program.\n');

  const server = await installation.start();
  await expect.poll(() => client.listActions(server, 'unknown'), { timeout: 60_000 }).toHaveLength(1);
  await open(page, `${server.url}/inbox`);
  await page.getByRole('link', { name: 'Unknown 1' }).click();
  return { file, send: async (call) => (await client.send(server, call)).answer };
}

async function expectRecordIntact(installation) {
  expect(JSON.parse(await installation.cli('verify', '--json'))).toMatchObject({ verdict: 'intact', problems: [] });
}

test('an unknown write shows its log, its decision and the target, and a person takes it over', async ({
  page,
  installation,
}) => {
  const { file, send } = await openUnknownWrite(page, installation);

  await expect(page.getByRole('status').filter({ hasText: 'neither as it was nor as approved' })).toBeVisible();
  await expect(panel(page, /On disk now/)).toContainText(/−As approved\.\+Changed by another program\./);
  await expect(panel(page, 'What the log says').getByRole('listitem')).toContainText([/ada asked/, /rae approved/]);
  await expect(panel(page, /The change/)).toContainText('As approved.');
  await expectAccessible(page);
  expect((await send(write('ada', 'once', PATH, 'As approved.\n'))).action.state).toBe('unknown');

  await withReason(page, 'Take over', 'I will merge the two by hand.');

  await expect(page.getByRole('button', { name: 'Record what I found' })).toBeHidden();
  expect((await send(write('ada', 'once', PATH, 'As approved.\n'))).action.state).toBe('taken_over');
  expect(readFileSync(file, 'utf8')).toBe('Changed by another program.\n');
  await expectRecordIntact(installation);
});

test('an unknown write holds its target until a person records what they found', async ({ page, installation }) => {
  const { file, send } = await openUnknownWrite(page, installation);
  expect((await send(write('bot', 'retry', PATH, 'Another try.\n'))).stop.reason).toBe('idempotency_unproven');

  await withReason(page, 'Record what I found', 'The other program’s log has the first text.', () =>
    page.getByLabel('It was written').check(),
  );

  await expect(page.getByText('Mei looked, and recorded this outcome.').first()).toBeVisible();
  expect((await send(write('ada', 'once', PATH, 'As approved.\n'))).outcome).toBe('done');
  expect((await send(write('ada', 'next', PATH, 'Later work.\n'))).outcome).toBe('approval_required');
  expect(readFileSync(file, 'utf8')).toBe('Changed by another program.\n');
  await expectRecordIntact(installation);
});
