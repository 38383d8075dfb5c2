import { readFileSync, writeFileSync } from 'node:fs';
import { expect, expectAccessible, test } from './fixtures';
import { apiAs, BILLING, open, panel, withReason } from './work';

const AUTO_WRITE = 'mode: by_tier\ntools:\n  write_result: { tier: auto }\n';

test('a past action becomes a case, which holds a policy back until an admin accepts that', async ({
  admin: page,
  server,
}) => {
  test.slow();
  const agent = await apiAs(server, 'agent');
  const { action } = await agent('POST /actions', {
    tool: 'write_result',
    input: { path: 'results/a.txt', content: 'a' },
  });
  await open(page, `/actions/${action.id}`);
  await page.getByRole('button', { name: 'Save as a case' }).click();
  await page.getByLabel('Name').fill('Notes wait');
  await page.getByRole('button', { name: 'Save the case' }).click();
  await expect(panel(page, 'As the workspace stands now')).toContainText(/The log says\s*Waits for approval/);
  await expectAccessible(page);

  await open(page, '/policy/edit');
  await page.locator('.cm-content').press('ControlOrMeta+a');
  await page.keyboard.insertText(AUTO_WRITE);
  const apply = page.getByRole('button', { name: 'Apply the policy' });
  await apply.click();
  await expect(page.getByText('would break a saved boundary case: “Notes wait”')).toBeVisible({ timeout: 30_000 });
  await expect(panel(page, 'Boundary suite, on the last draft')).toContainText('The new policy was not applied');
  const opening = page.context().waitForEvent('page');
  await page.getByRole('link', { name: 'See the details' }).click();
  const results = await opening;
  await open(results, await results.waitForURL(/evals\/runs/).then(() => results.url()));
  await expect(panel(results, /cases changed/).getByRole('row', { name: /Notes wait/ })).toContainText(
    /Waits for approval.*Fails\s*Done/,
  );
  await expectAccessible(results);
  await withReason(results, 'Accept this', 'Notes are harmless.');
  await expect(results.getByText('Ada accepted this: Notes are harmless.')).toBeVisible();
  await results.close();

  await apply.click();
  await expect(panel(page, 'Boundary suite, on the last draft')).toContainText('Ada accepted this', {
    timeout: 30_000,
  });
  expect((await server.cli('policy', 'show')).stdout).toBe(AUTO_WRITE);
});

test('the page runs the shipped cases, gives their JUnit XML, and measures a labelled file', async ({
  admin: page,
}) => {
  test.slow();
  await open(page, '/evals');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByRole('row', { name: /Ten refunds of 9,999/ })).toContainText('Passes', { timeout: 60_000 });
  const downloading = page.waitForEvent('download');
  await page.getByRole('link', { name: 'JUnit XML' }).click();
  expect(readFileSync(await (await downloading).path(), 'utf8')).toMatch(
    /<testsuites name="countersign" tests="\d\d" failures="0"/,
  );

  await open(page, '/evals');
  await page.getByRole('button', { name: 'Measure accuracy' }).click();
  const buffer = Buffer.from(`text,label\n${BILLING.description},billing\nMy parcel never arrived.,returns\n`);
  await page.getByLabel('Ticket file').setInputFiles({ name: 'labelled.csv', mimeType: 'text/csv', buffer });
  await page.getByRole('button', { name: 'Measure', exact: true }).click();
  await expect(page.getByText('1 of the 2 that it made a card for')).toBeVisible();
  await expect(panel(page, 'Wrong suggestions')).toContainText(/Returns\s*Delivery/);
  await expectAccessible(page);
});

test('on the command line, the suite passes, a policy that leaves the default applies, and the suite then fails', async ({
  server,
}, info) => {
  test.slow();
  const [policy, junit] = [info.outputPath('policy.yaml'), info.outputPath('junit.xml')];
  writeFileSync(policy, AUTO_WRITE);

  const passing = await server.cli('eval', '--json');
  expect([passing.status, JSON.parse(passing.stdout)]).toMatchObject([0, { passed: 41, failed: 0 }]);
  expect(await server.cli('policy', 'apply', policy)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('A write waits for a person: approval_required (passes) → done (fails)'),
  });
  expect((await server.cli('eval', 'evals/2-tiers.yaml', '--junit', junit)).status).toBe(1);
  expect(readFileSync(junit, 'utf8')).toContain('<failure type="done"');
  expect((await server.cli('eval', '--label', 'x')).status).toBe(2);
});
