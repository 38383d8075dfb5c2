import { ADMIN, expect, join, joinAsFirstAdmin, test } from './fixtures';
import { startServer } from './server';

test('signing in and copying work under a host name on plain HTTP', async ({ page, server }) => {
  // The fixture's server only finds a free port: the name has to be known, with its port, before a start.
  await server.stop();
  const { port } = new URL(server.url);
  const named = await startServer({ port: Number(port), env: { COUNTERSIGN_URL: `http://classroom.test:${port}` } });
  try {
    await join(page, named.setupLink!, ADMIN);
    await page.goto(`${named.url}/people`);
    expect(await page.evaluate(() => 'clipboard' in navigator)).toBe(false);
    expect(await page.context().cookies()).toMatchObject([{ httpOnly: true, sameSite: 'Lax', secure: false }]);

    await page.getByRole('button', { name: 'Invite someone' }).click();
    await page.getByRole('button', { name: 'Make the link' }).click();
    await page.getByRole('button', { name: 'Copy link' }).click();
    await page.getByRole('button', { name: 'Done' }).click();
    await page.getByRole('button', { name: 'Add an agent' }).click();
    await page.getByLabel('Name').press('ControlOrMeta+v');
    await expect(page.getByLabel('Name')).toHaveValue(new RegExp(`^${named.url}/join/csk_`));
  } finally {
    await named.remove();
  }
});

test('two installations on one host keep their own sign-ins', async ({ admin }) => {
  const second = await startServer();
  try {
    await joinAsFirstAdmin(admin, second);
    await admin.goto(`${second.url}/people`);
    await admin.getByRole('button', { name: 'Sign out' }).click();
    await expect(admin).toHaveURL(`${second.url}/sign-in`);

    await admin.goto('/people');
    await expect(admin.getByText(ADMIN.email)).toBeVisible();
  } finally {
    await second.remove();
  }
});

test('the cookie is Secure when the browser came over HTTPS, through a proxy', async ({ page, server, request }) => {
  await page.goto(server.setupLink!);
  const hidden = await page
    .locator('main input[type=hidden]')
    .evaluateAll((inputs: HTMLInputElement[]) => inputs.map(({ name, value }) => [name, value]));

  const response = await request.post(server.setupLink!, {
    headers: { origin: server.url.replace('http:', 'https:') },
    multipart: { ...Object.fromEntries(hidden), ...ADMIN },
    maxRedirects: 0,
  });

  expect(response.headers()['set-cookie']).toMatch(/session_token=.*; Secure/);
  expect(response.headers()).toMatchObject({ 'x-frame-options': 'DENY', 'referrer-policy': 'same-origin' });
});

test('a script that the server did not put on the page does not run', async ({ page }) => {
  await page.route('**/sign-in', async (route) => {
    const response = await route.fetch();
    const body = (await response.text()).replace('</body>', '<script>window.planted = true</script></body>');
    await route.fulfill({ response, body });
  });

  const response = await page.goto('/sign-in');

  await expect.poll(() => page.evaluate('window.next !== undefined')).toBe(true);
  expect(await page.evaluate('window.planted')).toBeUndefined();
  const again = await page.reload();
  expect(again!.headers()['content-security-policy']).not.toBe(response!.headers()['content-security-policy']);
});
