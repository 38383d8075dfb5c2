import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { parse } from 'csv-parse/sync';
import { workbook } from '../test/workbook';
import { expect, expectAccessible, test } from './fixtures';
import { apiAs, BILLING, open, panel } from './work';

const MARKUP = '<img src=x onerror="window.ran=true"> I was charged twice.';
const FORMULA = '=HYPERLINK("http://example.com")';

function choose(page: Page, name: string, buffer: Buffer) {
  return page.getByLabel('Choose a file').setInputFiles({ name, mimeType: 'application/octet-stream', buffer });
}

test('a workbook in its own words is mapped, run and exported, and its markup and formulas stay text', async ({
  admin: page,
  server,
}) => {
  const agent = await apiAs(server, 'agent');
  const header = ['Ref', 'Remark', 'Level', 'Customer'];
  const March = [['Open work'], header, [1001, MARKUP, 3, FORMULA], [1002, '包裹一直没有到，物流没有更新', 1], [1003]];
  await open(page, '/import');

  await choose(page, '三月.xlsx', workbook({ February: [header, [1, 'Old']], March }));
  await expect(page.getByText('More than one sheet')).toBeVisible();
  await page.getByLabel('Sheet').selectOption('March');
  await expect(page.getByText('No column holds a description')).toBeVisible();
  await page.getByLabel('Description').selectOption('Remark');
  await page.getByLabel('Risk level', { exact: true }).selectOption('Level');
  await expect(panel(page, /rows are left out/)).toContainText('under “Which column holds what”');
  await page.getByLabel('“1” means').selectOption('high');
  await page.getByLabel('“3” means').selectOption('low');
  await expect(page.getByText('2 tickets would stop')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Import and run' })).toBeDisabled();
  await page.getByLabel('Source for rows').selectOption('public');

  await expect(panel(page, 'Preview').getByRole('row').nth(1)).toContainText(`1001${MARKUP}Low riskPublic`);
  await expect(panel(page, 'One row is left out')).toContainText('Row 5');
  await expectAccessible(page);
  expect((await agent('GET /tickets')).items).toEqual([]);
  await (
    await apiAs(server, 'intake')
  )('POST /tickets', BILLING);
  await page.getByRole('button', { name: 'Import and run' }).click();
  await expect(page.getByText('1 to review, 1 stopped.')).toBeVisible();
  await expectAccessible(page);

  const [{ id, fingerprint }] = (await (await apiAs(server, 'auditor'))('GET /actions')).items;
  await (
    await apiAs(server, 'reviewer', 'Rin')
  )(`POST /actions/${id}/decisions`, { verdict: 'approve', fingerprint });
  await page.goto('/tickets/1001');
  await expect(panel(page, 'Result')).toContainText(/Billing.*Approved byRin/);
  await expect(panel(page, 'Other columns in 三月.xlsx')).toContainText(FORMULA);
  await open(page, '/tickets');
  await page.getByRole('button', { name: 'Export results' }).click();
  await expectAccessible(page);
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download' }).click();

  const headers = (await page.request.get((await download).url())).headers();
  expect(headers['content-disposition']).toContain(`filename*=UTF-8''${encodeURIComponent('三月')}-results.csv`);
  const csv = readFileSync(await (await download).path(), 'utf8');
  expect(parse(csv, { bom: true, columns: true })).toMatchObject([
    { Ref: '1001', Remark: MARKUP, Customer: `'${FORMULA}`, category: 'billing', reviewer: 'Rin' },
    { Ref: '1002', category: '', outcome: 'stopped' },
  ]);
  expect((await server.cli('export', '--file', '三月.xlsx')).stdout).toBe(csv.slice(1));
  expect(await page.evaluate(() => 'ran' in window)).toBe(false);
});

test('a file over the limit is refused without being sent', async ({ admin: page, server }) => {
  const file = join(server.dataDir, 'large.csv');
  writeFileSync(file, '');
  truncateSync(file, 51 * 1024 * 1024);
  await open(page, '/import');
  const sent: string[] = [];
  page.on('request', (request) => request.method() === 'POST' && sent.push(request.url()));

  await page.getByLabel('Choose a file').setInputFiles(file);

  await expect(page.getByText('the most allowed is 52,428,800')).toBeVisible();
  expect(sent).toEqual([]);
});

test('the command line maps, runs and exports too', async ({ server }) => {
  const file = join(server.dataDir, 'issues.jsonl');
  writeFileSync(file, `${JSON.stringify({ number: 7, note: BILLING.description, level: 2 })}\n`);
  const flags = [
    '--column',
    'description=note',
    '--column',
    'risk=level',
    '--risk-word',
    '2=low',
    '--source',
    'public',
  ];

  expect(await server.cli('import', file, ...flags, '--run')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Runs: 1 to review, 0 stopped'),
  });
  expect(JSON.parse((await server.cli('export', '--format', 'json')).stdout)).toMatchObject([
    { key: '7', risk: 'low', columns: { level: '2' }, outcome: 'pending', suggestedCategory: 'billing' },
  ]);
  expect((await server.cli('import', file, '--column', 'body')).status).toBe(2);
});
