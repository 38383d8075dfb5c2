import { expect, expectAccessible, test } from './fixtures';
import { apiAs, BILLING, open, panel, results } from './work';

test('one key leads from the inbox to any ticket, action, session or key', async ({ admin: page, server }) => {
  const intake = await apiAs(server, 'intake');
  await intake('POST /tickets', BILLING);
  await intake('POST /tickets/T-1/runs', {}, 'nightly-7');
  await intake('POST /tickets', { ...BILLING, key: 'T-2', description: '<b>請問</b>退款什麼時候到賬' });
  await open(page, '/inbox');

  // Its letters are the inbox's own keys.
  await expect(async () => {
    await page.keyboard.press('/');
    await expect(page.getByRole('searchbox', { name: 'Search' })).toBeFocused({ timeout: 500 });
  }).toPass({ timeout: 20_000 });
  await page.keyboard.type('charged');
  await page.keyboard.press('Enter');
  await expect(panel(page, 'Tickets').locator('mark')).toHaveText('charged');
  expect(results(server)).toEqual([]);

  const box = page.getByRole('searchbox', { name: 'Words, a key or an id' });
  await expect(box).toBeFocused();
  await box.fill('退款');
  await expect(panel(page, 'Tickets')).toContainText('<b>請問</b>退款');
  await box.fill('t-1');
  for (const name of ['Tickets', 'Actions', 'Sessions']) await expect(panel(page, name)).toContainText('T-1');
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Idempotency keys' }).click();
  await expect(panel(page, 'Tickets')).toBeHidden();
  await page.getByRole('link', { name: 'nightly-7' }).click();
  await expect(page).toHaveURL(/replay\?key=nightly-7/);
  await page.goBack();
  await expect(box).toHaveValue('t-1');
  await box.fill('nowhere');
  await expect(page.getByText('Nothing has all of these words')).toBeVisible();
});
