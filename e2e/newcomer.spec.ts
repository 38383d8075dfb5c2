import { expect, expectAccessible, test } from './fixtures';
import { open, panel, result, results } from './work';

test.use({ samples: true });

test('a newcomer approves a sample, runs a ticket of their own, imports a file and removes the samples', async ({
  admin: page,
  server,
}) => {
  await test.step('the inbox holds real work, and nothing has been written', async () => {
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('说明书与产品描述不一致');
    await expect(panel(page, 'Ticket SYN-001').locator('mark')).toHaveText(['说明书', '不一致']);
    await expect(panel(page, 'The only change this allows results/SYN-001.json')).toContainText(
      '"category": "documentation"',
    );
    await expect(page.getByRole('button', { name: 'Approve and create 1 file' })).toBeInViewport();
    await expect(page).toHaveURL(/item=act_/);
    expect(results(server)).toEqual([]);
    await expectAccessible(page);
  });

  await test.step('approving writes the file that the card showed', async () => {
    const shown = await panel(page, /The only change/)
      .locator('ins')
      .allTextContents();
    await page.getByRole('button', { name: 'Approve and create 1 file' }).click();
    await page.getByRole('button', { name: 'SYN-001 Written once, and read back' }).click();
    await expect(panel(page, 'On disk now results/SYN-001.json')).toContainText('Matches the card');
    expect(result(server, 'SYN-001')).toEqual(JSON.parse(shown.join('\n')));

    await page.getByRole('link', { name: 'session log' }).click();
    await expect(page.getByRole('main').getByRole('listitem').filter({ hasText: 'Raw event' })).toContainText([
      'read version 1 of SYN-001',
      'classified it as “Documentation”',
      'It waits for a person',
      'Ada approved revision 1',
      'recorded its intent',
      'is done',
    ]);
    await expectAccessible(page);
  });

  await test.step('a typed ticket runs', async () => {
    await open(page, '/tickets');
    await page.getByRole('button', { name: 'New ticket' }).click();
    await page.getByLabel('Key').fill('我的 #1 50%');
    await page.getByLabel('Description').fill('My parcel has not arrived.\nThe shop login is password: hunter2abc');
    await page.getByLabel('Risk level').selectOption('low');
    await page.getByLabel('Source').selectOption('synthetic');
    await page.getByRole('button', { name: 'Save the ticket' }).click();
    await expect(page.getByText('A credential was masked')).toBeVisible();
    expect(await page.content()).not.toContain('hunter2abc');
    await page.getByRole('button', { name: 'Edit' }).click();
    await page.getByRole('dialog').getByLabel('Description').fill('My parcel has not arrived.');
    await page.getByRole('button', { name: 'Save as a new version' }).click();
    await expect(panel(page, 'Versions').locator('del')).toContainText('[credential removed]');
    await expectAccessible(page);

    await page.getByRole('button', { name: 'Run this ticket' }).click();
    await page.getByRole('button', { name: 'Approve and create 1 file' }).click();
    await expect(page.getByText('Written once, and read back')).toBeVisible();
    expect(result(server, '我的 #1 50%')).toMatchObject({ category: 'delivery', ticketVersion: 2 });
  });

  await test.step('the samples go in one step', async () => {
    await page.getByRole('button', { name: 'Remove samples' }).click();
    await expect(page.getByRole('heading', { name: 'Nothing to review' })).toBeVisible();
    await expect(page.getByRole('link', { name: 'Stopped 0' })).toBeVisible();
  });

  await test.step('an imported file runs, each row to a card or a stop', async () => {
    await open(page, '/import');
    const csv =
      '工单编号;问题描述;优先级\r\nA-1;无法登录账户;中\r\nA-2;Charged twice for one order;高\r\nA-3;Odd;紫\r\n';
    await page
      .getByLabel('Choose a file')
      .setInputFiles({ name: 'tickets.csv', mimeType: 'text/csv', buffer: Buffer.from(csv) });
    await page.getByLabel('Source for rows').selectOption('public');
    await page.getByRole('button', { name: 'Import 2 tickets' }).click();
    await expect(page.getByText('Imported tickets.csv')).toBeVisible();
    await expect(page.getByText('Row 4')).toBeVisible();
    await page.getByRole('button', { name: 'Run them all' }).click();
    await expect(page.getByText('1 to review, 1 stopped.')).toBeVisible();
    await expectAccessible(page);
    await page.getByRole('link', { name: 'Open the inbox' }).click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('无法登录账户');
  });

  await server.restart();
  await page.goto('/tickets');
  await expect(page.getByRole('row')).toHaveCount(4);
  expect(results(server)).toHaveLength(2);
  expect(await server.cli('verify')).toMatchObject({ status: 0 });
});

test('the same first steps work in Chinese, on a phone', async ({ admin: page, server }) => {
  await page.getByRole('button', { name: '简体中文' }).click();
  await expect(page.getByRole('link', { name: /待复核 24/ })).toBeVisible();
  await page.setViewportSize({ width: 390, height: 800 });
  await open(page, '/inbox');

  await page.getByRole('link', { name: /SYN-002/ }).click();
  await page.getByRole('button', { name: '批准并创建 1 个文件' }).click();

  await expect(page.getByText('已写入一次，并已回读确认')).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  expect(results(server)).toEqual(['SYN-002.json']);
});

test('each page renders in both languages with no message missing', async ({ admin: page, server }) => {
  for (const locale of ['en', 'zh-CN']) {
    await page.context().addCookies([{ name: 'countersign-locale', value: locale, url: server.url }]);
    for (const address of [
      '/inbox?tab=stopped',
      '/inbox?tab=lapsed',
      '/tickets',
      '/tickets/syn-023',
      '/actions',
      '/sessions?outcome=stopped',
      '/policy',
      '/import',
      '/agent',
    ]) {
      expect([address, (await page.goto(address))?.status()]).toEqual([address, 200]);
      await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
      if (locale === 'en') await expectAccessible(page);
    }
  }
  expect(server.output).not.toMatch(/MISSING_MESSAGE|FORMATTING_ERROR|Error/);
});
