import { ADMIN, expect, expectAccessible, joinAsFirstAdmin, signIn, test } from './fixtures';

test('the printed link makes the first admin, once, and a restart replaces it until then', async ({
  page,
  server,
  anotherBrowser,
}) => {
  await page.goto('/');
  await expect(page.getByRole('heading', { name: 'Nobody has signed up yet' })).toBeVisible();

  const earlier = server.setupLink!;
  await server.restart();
  await page.goto(earlier);
  await expect(page.getByRole('heading', { name: 'This link does not work' })).toBeVisible();

  await page.goto(server.setupLink!);
  await expectAccessible(page);
  await joinAsFirstAdmin(page, server);

  const latecomer = await anotherBrowser();
  await latecomer.goto(server.setupLink!);
  await expect(latecomer.getByText('has already been used')).toBeVisible();

  await server.restart();
  expect(server.setupLink).toBeUndefined();
  await page.goto('/sign-in');
  await expect(page).toHaveURL(/\/inbox/);
});

for (const javaScriptEnabled of [true, false]) {
  test(`a refused sign-in keeps the address, with JavaScript ${javaScriptEnabled ? 'on' : 'off'}`, async ({
    admin: _,
    anotherBrowser,
  }) => {
    const page = await anotherBrowser({ javaScriptEnabled });
    await page.goto('/sign-in');
    await signIn(page, { ...ADMIN, password: 'not the password' });
    await expect(page.getByRole('main').getByRole('alert')).toContainText('do not match an account');
    await expect(page.getByLabel('E-mail')).toHaveValue(ADMIN.email);
    if (!javaScriptEnabled) expect(await page.content()).not.toContain('not the password');

    await page.getByRole('button', { name: '简体中文' }).click();
    await expect(page.getByRole('heading', { name: '登录' })).toBeVisible();
    await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
    await signIn(page, ADMIN);
    await expect(page).toHaveURL(/\/inbox/);
  });
}

test('an action’s redirect is served by this server, under the name that the browser used', async ({
  admin: _,
  server,
  anotherBrowser,
}) => {
  const origin = server.url.replace('127.0.0.1', 'localhost');
  const page = await anotherBrowser();
  await page.goto(`${origin}/people`, { waitUntil: 'networkidle' });
  let loads = 0;
  page.on('load', () => loads++);

  await signIn(page, ADMIN);
  await page.getByRole('button', { name: 'Invite someone' }).click();
  await page.getByRole('button', { name: 'Make the link' }).click();

  await expect(page.getByText(`${origin}/join/`)).toBeVisible();
  // When Next cannot fetch the page from itself, the browser has to load it anew.
  expect(loads).toBe(0);
  const forged = await fetch(`${server.url}/sign-in`, {
    headers: { origin: 'http://other.test', 'x-countersign-checked': 'yes' },
  });
  expect(forged.status).toBe(403);
});
