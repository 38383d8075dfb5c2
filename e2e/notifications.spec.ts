import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { expect, expectAccessible, test } from './fixtures';
import { apiAs, open } from './work';

test.use({ env: { COUNTERSIGN_WEBHOOK_NETWORKS: '127.0.0.1' } });

const write = (name: string) => ({ tool: 'write_result', input: { path: `results/${name}.txt`, content: 'Hello\n' } });

test('an admin adds a webhook, sees it fail, and retries it after a restart', async ({ admin: page, server }) => {
  let status = 200;
  const requests: { body: string; headers: Record<string, string> }[] = [];
  const receiver = createServer(async (request, response) => {
    requests.push({ body: await text(request), headers: request.headers as Record<string, string> });
    response.writeHead(status).end();
  }).unref();
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  const agent = await apiAs(server, 'agent');
  const button = (name: string) => page.getByRole('button', { name, exact: true });

  await open(page, '/notifications');
  await button('Add a webhook').click();
  await page.getByRole('radio', { name: 'Signed webhook' }).check();
  await page.getByLabel('Name').fill('Dashboard');
  await page.getByLabel('Address').fill('not an address');
  await button('Add it').click();
  await expect(page.getByRole('alert')).toContainText('That is not a web address');
  await expectAccessible(page);
  await page.getByLabel('Address').fill(`http://127.0.0.1:${(receiver.address() as AddressInfo).port}/private-part`);
  await button('Add it').click();
  const secret = await page.getByRole('dialog').locator('pre').innerText();
  await page.getByRole('link', { name: 'Open it and test it' }).click();
  await button('Send a test').click();
  await expect(page.getByText('The test message was delivered')).toBeVisible();

  const address = page.url();
  status = 503;
  const { action } = await agent('POST /actions', write('a'));
  await expect(page.getByRole('row', { name: /To review: write_result/ })).toContainText('It answered 503');
  await page.goto('about:blank');
  await server.restart();
  await open(page, address);
  await button('Retry all now').click();
  status = 200;
  await expect(page.getByRole('row', { name: /To review: write_result/ })).toContainText('Delivered', {
    timeout: 45_000,
  });
  const { body, headers } = requests.at(-1)!;
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({
    data: { url: `${server.url}/actions/${action.id}` },
  });

  await button('Rotate the secret').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Rotate the secret' }).click();
  await expect(page.getByRole('dialog').locator('pre')).toContainText('whsec_');
  await page.reload();
  expect((await page.content()) + server.output).not.toMatch(/whsec_|private-part/);
  await button('Remove').click();
  await button('Remove it').click();
  await expect(page.getByText('Nothing is sent outside yet')).toBeVisible();
  receiver.close();
});

test('the tab counts what waits, and a hidden one announces it', async ({ admin: page, server }) => {
  // A headless browser shows no notification and never hides a page, so both are stood in for.
  await page.addInitScript(() => {
    const shown: object[] = [];
    class Shown {
      static permission = 'default';
      static requestPermission = async () => (Shown.permission = 'granted');
      constructor(title: string, { body }: NotificationOptions) {
        shown.push(Object.assign(this, { title, body }));
      }
      close() {}
    }
    Object.assign(window, { shown, Notification: Shown });
  });
  const agent = await apiAs(server, 'agent');
  await open(page, '/notifications');
  await page.getByRole('button', { name: 'Turn on' }).click();
  await expect(page.getByText('Notifications are on')).toBeVisible();
  await agent('POST /actions', write('seen'));
  await expect(page).toHaveTitle('(1) Notifications · Countersign');
  await page.getByRole('link', { name: 'Tickets' }).click();
  await expect(page).toHaveTitle('(1) Tickets · Countersign');

  await page.evaluate(() => {
    Object.defineProperties(document, { hidden: { value: true }, hasFocus: { value: () => false } });
    document.dispatchEvent(new Event('visibilitychange'));
  });
  const { action } = await agent('POST /actions', write('unseen'));
  await expect(page).toHaveTitle('(2) Tickets · Countersign', { timeout: 25_000 });
  await expect
    .poll(() => page.evaluate('shown.map(({ title, body }) => [title, body]).slice(1)'))
    .toEqual([['1 to review', 'To review: write_result, from agent-program']]);
  await page.evaluate('shown[1].onclick()');
  await page.waitForURL(`/actions/${action.id}`);
});
