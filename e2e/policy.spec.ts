import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from './fixtures';
import { apiAs, BILLING, open, panel, withReason } from './work';

const write = (path: string) => ({ tool: 'write_result', input: { path, content: 'text' } });
const editor = (page: Page) => page.locator('.cm-content');

/** By keys, because the editor keeps its own selection, and may put it back in the middle of a `fill`. */
async function replaceDraft(page: Page, yaml: string) {
  await editor(page).press('ControlOrMeta+a');
  await page.keyboard.insertText(yaml);
}

const UNASKED = `mode: by_tier
tools:
  write_result:
    tier: auto
    rules:
      - { when: input.path.endsWith(".md"), then: approval, reason: Notes are read. }
      - { when: input.path.endsWith(".bat"), then: refuse }
`;

test('an admin edits the policy, sees the lint and the forecast, applies it, and a waiting action goes stale', async ({
  admin: page,
  server,
}) => {
  const [agent, reviewer] = [await apiAs(server, 'agent'), await apiAs(server, 'reviewer')];
  const { action: waiting } = await agent('POST /actions', write('results/notes.md'));
  const { id, fingerprint } = (await agent('POST /actions', write('results/wipe.sh'))).action;
  await reviewer(`POST /actions/${id}/decisions`, { verdict: 'reject', fingerprint, reason: 'No scripts.' });
  await open(page, '/policy');
  await page.getByRole('link', { name: 'Editor' }).click();
  const [remarks, forecast] = [panel(page, 'Mistakes and warnings'), panel(page, 'Forecast')];
  const apply = page.getByRole('button', { name: 'Apply the policy' });
  await expect(forecast).toContainText('Nothing that a person rejected would pass unseen.');

  await replaceDraft(page, UNASKED.replace('input.path.endsWith(".bat")', 'input.pth.endsWith(".bat")'));
  await expect(remarks.getByRole('listitem')).toHaveText([/No such key: pth.*Line 7/]);
  await expect(page.locator('.cm-lintRange-error').first()).toBeVisible();
  await expect(apply).toBeDisabled();
  await replaceDraft(page, UNASKED);

  await expect(remarks.getByRole('listitem')).toHaveText([/matches none of the 2 past requests.*Line 7/]);
  await expect(forecast).toContainText(/One request that a person rejected would pass unseen.*wipe\.sh.*No scripts\./);
  await expect(forecast.getByRole('row', { name: /Cards/ })).toHaveText(/2\s*1\s*-1/);
  await expect(forecast).toContainText(/Rule: Notes are read\.Line 6/);
  await expect(page.getByText('One waiting card would go stale.')).toBeVisible();
  await expectAccessible(page);

  await remarks.getByRole('button', { name: 'Line 7' }).click();
  await page.keyboard.press('Shift+End');
  await page.keyboard.insertText('- { when: input.path.endsWith(".SH"), then: refuse }');
  await expect(forecast).toContainText('Nothing that a person rejected would pass unseen.');
  await expect(remarks).toContainText('No mistakes and no warnings.');
  await apply.click();

  await expect(page.getByText('Applied as version 2. One waiting card went stale.')).toBeVisible();
  await expect(page.getByText('Writes by write_result need no approval.')).toBeVisible();
  await open(page, `/actions/${waiting.id}`);
  await expect(page.getByText('Version 2 of the policy changed what it says of write_result.').first()).toBeVisible();
  expect((await agent(`GET /actions/${waiting.id}`)).state).toBe('stale');

  await open(page, '/policy/history');
  await expect(page.locator('ins').filter({ hasText: 'mode: by_tier' })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('link', { name: /Version 1/ }).click();
  await page.getByRole('link', { name: 'Edit from this version' }).click();
  await expect(editor(page)).toContainText('mode: confirm_writes');
  await apply.click();
  await expect(page.getByText('Applied as version 3.')).toBeVisible();
});

test('a draft outlives a colleague’s change, and replaces it only knowingly', async ({ admin: page, server }) => {
  await open(page, '/policy/edit');
  await replaceDraft(page, 'tools:\n  ');
  await page.keyboard.type('read_t');
  await page.getByRole('option', { name: 'read_ticket' }).click();
  await page.keyboard.insertText('{ tier: approval }');
  const file = join(server.dataDir, 'theirs.yaml');
  writeFileSync(file, 'tools: {}\n');
  await server.cli('policy', 'apply', file);
  const apply = page.getByRole('button', { name: 'Apply the policy' });

  await apply.click();
  await expect(page.getByText('Command line applied version 2 while you were editing.')).toBeVisible();
  await page.getByRole('button', { name: 'Go on with my draft' }).click();
  await apply.click();

  await expect(page.getByText('Applied as version 3.')).toBeVisible();
  expect((await server.cli('policy', 'show')).stdout).toBe('tools:\n  read_ticket: { tier: approval }');
});

test('the manifest is a page and a check for CI, and a person clears an exposed agent there', async ({
  admin: page,
  server,
}) => {
  const agent = await apiAs(server, 'agent', 'bot');
  const [copy, policy] = [join(server.dataDir, 'manifest.json'), join(server.dataDir, 'policy.yaml')];
  writeFileSync(copy, (await server.cli('policy', 'manifest')).stdout);
  const env = { COUNTERSIGN_TOKEN: await server.token('auditor') };
  const check = () => server.cliWith(env, 'policy', 'manifest', '--url', server.url, '--check', copy);
  expect(await check()).toMatchObject({ status: 0 });

  const unasked = '{ tier: approval, agents: { bot: auto, bto: absent }, labels: [outward] }';
  writeFileSync(policy, `mode: by_tier\ntools:\n  write_result: ${unasked}\n`);
  expect(await server.cli('policy', 'check', policy, '--strict')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('line 3: warning: There is no agent named bto'),
  });
  await server.cli('policy', 'apply', policy);

  expect(await check()).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('~ write_result: tier was "approval", and is now "auto"'),
  });
  await (
    await apiAs(server, 'intake')
  )('POST /tickets', BILLING);
  await agent('GET /tickets/T-1');
  expect((await agent('POST /actions', write('results/a.md'))).outcome).toBe('approval_required');
  await open(page, '/capabilities');
  await expect(page.getByText('Writes by write_result need no approval.')).toBeVisible();
  await expect(panel(page, 'bot').getByRole('row', { name: /write_result/ })).toContainText(/outward.*Auto.*results/);
  await expectAccessible(page);
  await withReason(page, 'Clear bot', 'It was restarted.');
  expect((await agent('POST /actions', write('results/b.md'))).outcome).toBe('done');
});
