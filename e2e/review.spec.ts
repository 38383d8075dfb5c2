import { readFileSync } from 'node:fs';
import { expect, expectAccessible, test } from './fixtures';
import { apiAs, BILLING, open, panel, result, resultPath, results, runTickets, withReason } from './work';

const APPROVE = { name: /^Approve and/ };
const WRITTEN = 'Written once, and read back';

test('a reviewer corrects the category from a list, and acknowledges the second opinion', async ({
  admin: page,
  server,
}) => {
  await runTickets(server);
  await open(page, '/inbox');

  await page.getByRole('button', { name: 'Edit' }).click();
  await page.getByLabel('Category').selectOption('returns');
  await page.getByRole('button', { name: 'Make the new card' }).click();

  await expect(panel(page, /The only change/)).toContainText('"category": "returns"');
  await expect(panel(page, 'The person says')).toContainText('chosen by Ada');
  await page.getByRole('button', APPROVE).click();
  await expect(page.getByRole('checkbox')).toBeFocused();
  expect(results(server)).toEqual([]);
  await page.getByRole('checkbox', { name: /another category: Billing/ }).check();
  await page.getByRole('button', APPROVE).click();
  await expect(page.getByText(WRITTEN)).toBeVisible();
  expect(result(server, 'T-1').category).toBe('returns');
});

test('a question reaches the agent, its answer comes back by itself, and a rejection carries its reason', async ({
  admin: page,
  server,
}) => {
  const agent = await apiAs(server, 'agent');
  const { action } = await agent('POST /actions', {
    tool: 'write_result',
    input: { path: 'results/a.md', content: 'x' },
    reason: 'A summary.',
  });
  await open(page, '/inbox');

  await withReason(page, 'Ask for more', 'A summary of what?');
  const asked = await agent(`GET /actions/${action.id}?wait=10`);
  expect(asked.decisions).toMatchObject([{ verdict: 'request_info', reviewer: 'Ada', reason: 'A summary of what?' }]);
  await agent(`POST /actions/${action.id}/revisions`, { fingerprint: asked.fingerprint, note: 'Of last week.' });
  await expect(panel(page, 'Decisions and changes')).toContainText(/A summary of what\?.*answered.*Of last week\./);
  await expect(panel(page, 'What changed since revision 1')).toContainText('It asks for the same as before.');

  await withReason(page, 'Reject', 'Not needed.');
  await expect(page.getByText('Ada rejected it')).toBeVisible();
  expect([(await agent(`GET /actions/${action.id}`)).state, results(server)]).toEqual(['rejected', []]);
});

test('a stop labels each piece of evidence, and a person classifies, releases or closes it', async ({
  admin: page,
  server,
}) => {
  const intake = await apiAs(server, 'intake');
  await runTickets(server, [
    { ...BILLING, key: 'VAGUE', description: 'Lorem ipsum dolor sit amet.' },
    { ...BILLING, key: 'RISKY', risk: 'high' },
  ]);
  await intake('POST /tickets', BILLING);
  const evidence = [
    { kind: 'quote', text: 'charged twice' },
    { kind: 'quote', text: 'a refund was promised' },
    { kind: 'none' },
  ];
  await (
    await apiAs(server, 'agent')
  )('POST /tickets/T-1/suggestions', {
    ticketVersion: 1,
    category: 'billing',
    recommendation: 'Refund.',
    confidenceNote: 'Sure.',
    evidence,
  });
  const openStop = async (key: string) => {
    await open(page, '/inbox?tab=stopped');
    await page.getByRole('link', { name: new RegExp(`^${key}`) }).click();
    await expect(panel(page, `Ticket ${key}`)).toBeVisible();
  };

  await openStop('T-1');
  await expect(panel(page, 'Checked by the server').getByRole('listitem')).toContainText([
    'Found in the ticket: “charged twice”',
    'Not in the ticket: “a refund was promised”',
    'No evidence was given',
  ]);
  await expect(page.getByRole('list', { name: 'Steps' })).toContainText('Read· not observed');
  await expectAccessible(page);
  await withReason(page, 'Close', 'It made that up.');
  await expect(page.getByRole('status', { name: 'Your last decision' })).toContainText('T-1 Closed');

  await openStop('RISKY');
  await withReason(page, 'Release to review', 'Routine after all.');
  await expect(page.getByRole('checkbox', { name: /marked high risk/ })).toBeVisible();
  expect(results(server)).toEqual([]);

  await openStop('VAGUE');
  await withReason(page, 'Classify it myself', 'It is from our test form.', () =>
    page.getByLabel('Category', { exact: true }).selectOption('technical_support'),
  );
  await page.getByRole('checkbox').check();
  await page.getByRole('button', APPROVE).click();
  await expect(page.getByText(WRITTEN)).toBeVisible();
  expect([results(server), result(server, 'VAGUE').category]).toEqual([['VAGUE.json'], 'technical_support']);
});

test('a ticket that changes under an open card shows what changed, and is renewed', async ({ admin: page, server }) => {
  const intake = await apiAs(server, 'intake');
  await runTickets(server);
  await open(page, '/inbox');
  await intake('POST /tickets', { ...BILLING, description: 'My parcel has not arrived.' });

  await page.getByRole('button', APPROVE).click();

  await expect(panel(page, /What changed in the ticket/).locator('ins')).toHaveText('My parcel has not arrived.');
  expect(results(server)).toEqual([]);
  await page.getByRole('button', { name: 'Renew' }).click();
  await expect(panel(page, /The only change/)).toContainText('"category": "delivery"');
});

test('a card that was revised behind an open page is not approved unseen', async ({ admin: page, server }) => {
  const agent = await apiAs(server, 'agent');
  const { action } = await agent('POST /actions', {
    tool: 'write_result',
    input: { path: 'results/a.md', content: 'harmless' },
  });
  await open(page, '/inbox');
  await agent(`POST /actions/${action.id}/revisions`, {
    fingerprint: action.fingerprint,
    input: { path: 'results/a.md', content: 'swapped' },
  });
  await expect(page.getByText('It was revised while you were reading')).toBeVisible();
  await expect(panel(page, /The only change/)).toContainText('harmless');

  await page.getByRole('button', APPROVE).click();

  await expect(page.getByRole('alert').filter({ hasText: 'The card has changed' })).toBeVisible();
  await expect(panel(page, /The only change/)).toContainText('swapped');
  expect(results(server)).toEqual([]);
});

test('all of a value is visible: hidden characters, markup and the last line of 10 kB', async ({
  admin: page,
  server,
}) => {
  const content = `说明书 👩‍👩‍👧 <img src=x onerror=alert(1)>\n${'filler line\n'.repeat(850)}pay\u202egro.live\u200b`;
  await (
    await apiAs(server, 'agent')
  )('POST /actions', { tool: 'write_result', input: { path: 'results/long.txt', content } });
  await open(page, '/inbox');

  const lines = panel(page, /The only change/).locator('ins');
  await expect(lines.first()).toHaveText('说明书 👩‍👩‍👧 <img src=x onerror=alert(1)>');
  await expect(lines.last()).toHaveText('payU+202Egro.liveU+200B');
  await lines.last().scrollIntoViewIfNeeded();
  await expect(lines.last()).toBeInViewport();

  await page.getByRole('checkbox', { name: /2 invisible/ }).check();
  await page.getByRole('button', APPROVE).click();
  await expect(page.getByText(WRITTEN)).toBeVisible();
  expect(readFileSync(resultPath(server, 'long.txt'), 'utf8')).toBe(content);
});

test('an approval from a tab that outlived a crash has one effect', async ({ admin: page, server }) => {
  await runTickets(server);
  await open(page, '/inbox');
  await server.restart('SIGKILL');

  await page.getByRole('button', APPROVE).click();

  await expect(page.getByText(WRITTEN)).toBeVisible();
  expect((await server.cli('log', 'export')).stdout.match(/"action\.done"/g)).toHaveLength(1);
});
