import type { Page } from '@playwright/test';
import { account, ADMIN, expect, expectAccessible, join, joinAsFirstAdmin, signIn, test, invite } from './fixtures';
import type { Server } from './server';

const REVIEWER = account('Ben');

function row(page: Page, panel: string, text: string) {
  return page.getByRole('region', { name: panel, exact: true }).getByRole('row').filter({ hasText: text });
}

function press(scope: Pick<Page, 'getByRole'>, name: string) {
  return scope.getByRole('button', { name, exact: true }).click();
}

async function listedTokens(server: Server) {
  return JSON.parse((await server.cli('token', 'list', '--json')).stdout);
}

test('an admin invites a reviewer, changes their role and removes them', async ({ admin, anotherBrowser }) => {
  const link = await invite(admin, 'Reviewer');
  await expect(row(admin, 'Open invitations', 'Reviewer')).toContainText('in 7 days');
  await expect(row(admin, 'People who sign in', ADMIN.email)).toContainText('The only admin');
  await expectAccessible(admin);

  const guest = await anotherBrowser();
  await guest.goto(link);
  await expect(guest.getByText('Ada has invited you')).toBeVisible();
  await guest.getByLabel('Name').fill('ada');
  await signIn(guest, REVIEWER);
  await expect(guest.getByRole('main').getByRole('alert')).toContainText('in use in this workspace');
  await expect(guest.getByLabel('Name')).toBeFocused();
  await expect(guest.getByLabel('Password')).toHaveValue(REVIEWER.password);
  await join(guest, link, REVIEWER);

  await guest.goto('/people');
  await expect(row(guest, 'People who sign in', REVIEWER.email)).toContainText('Reviewer');
  await expect(guest.getByRole('button', { name: /Invite|Remove|Change role/ })).toHaveCount(0);

  await admin.reload();
  await expect(admin.getByText('Open invitations')).toBeHidden();
  await press(row(admin, 'People who sign in', REVIEWER.email), 'Change role');
  await admin.getByRole('radio', { name: 'Intake' }).check();
  await press(admin, 'Save role');
  await expect(row(admin, 'People who sign in', REVIEWER.email)).toContainText('Intake');

  await guest.goto('/');
  await expect(guest).toHaveURL(/\/tickets/);
  await guest.goto('/people');
  await expect(guest.getByRole('heading', { name: 'Your tokens' })).toBeVisible();
  await expect(guest.getByRole('link', { name: 'Inbox' })).toBeHidden();
  expect(await guest.content()).not.toContain(ADMIN.email);

  await press(row(admin, 'People who sign in', REVIEWER.email), 'Remove');
  await press(admin, 'Remove for good');
  await expect(admin.getByText(REVIEWER.email)).toBeHidden();
  await press(guest, 'Make my own token');
  await press(guest, 'Make the token');
  await expect(guest).toHaveURL('/sign-in?next=%2Fpeople');
});

test('a withdrawn invitation does not work', async ({ admin }) => {
  const link = await invite(admin, 'Auditor');
  await press(admin, 'Withdraw');
  await press(admin, 'Withdraw invitation');
  await expect(admin.getByRole('dialog')).toBeHidden();

  await admin.goto(link);
  await expect(admin.getByText('was withdrawn')).toBeVisible();
});

test('a token is shown once, and can be revoked', async ({ admin, server }) => {
  await admin.goto('/people');
  await press(admin, 'Add an agent');
  await admin.getByLabel('Name').fill('harness');
  await admin.getByRole('radio', { name: 'Intake' }).check();
  await press(admin, 'Make the token');
  await expect(admin.getByRole('dialog').getByRole('alert')).toContainText('the server uses for itself');
  await expect(admin.getByRole('radio', { name: 'Intake' })).toBeChecked();
  await expectAccessible(admin);

  await admin.getByLabel('Name').fill('helpdesk');
  await press(admin, 'Make the token');
  const token = await admin.getByRole('dialog').locator('pre').first().innerText();
  await expect(admin.getByText(`curl ${server.url}/api/v1/tickets`)).toContainText(token);
  await press(admin, 'Done');
  await expect(row(admin, 'Tokens', 'helpdesk')).toContainText(token.slice(-4));
  expect(await admin.content()).not.toContain(token);
  expect(await listedTokens(server)).toMatchObject([{ name: 'helpdesk', role: 'intake', hint: token.slice(-4) }]);

  await press(row(admin, 'Tokens', 'helpdesk'), 'Revoke');
  await press(admin, 'Revoke token');
  await expect(admin.getByText('No tokens yet')).toBeVisible();
  expect(await listedTokens(server)).toEqual([]);
  expect(server.output).not.toContain(token);
});

test('the command line lists and revokes tokens while the server runs', async ({ server }) => {
  const token = await server.token('agent', 'triage');
  const [id, ...rest] = (await server.cli('token', 'list')).stdout.trim().split('\t');
  expect(rest).toEqual([`…${token.slice(-4)}`, expect.any(String), 'agent', 'triage']);

  expect(await server.cli('token', 'revoke', id)).toMatchObject({ status: 0 });
  expect(await server.cli('token', 'revoke', 'tok_none')).toMatchObject({ status: 1, stdout: '' });
  expect(await listedTokens(server)).toEqual([]);
});

test('a password reset signs the other browser out, which then returns to its page', async ({
  admin,
  server,
  anotherBrowser,
}) => {
  const { stdout } = await server.cli('password', 'reset', '--email', ADMIN.email);
  const renewed = { ...ADMIN, password: 'an altogether new phrase' };
  const other = await anotherBrowser({ javaScriptEnabled: false });
  await other.goto(new URL(stdout).pathname);
  await other.getByLabel('New password').fill(renewed.password);
  await press(other, 'Save and sign in');
  await expect(other).toHaveURL(/\/inbox/);

  await admin.goto('/people?from=bookmark');
  await signIn(admin, renewed);
  await expect(admin).toHaveURL('/people?from=bookmark');
  await press(admin, 'Sign out');
  await expect(admin).toHaveURL('/sign-in');
  await admin.goto('/people');
  await expect(admin.getByRole('heading', { name: 'Sign in' })).toBeVisible();
});

test('a form keeps what was typed while the server is away', async ({ admin, server }) => {
  await admin.goto('/people');
  await press(admin, 'Add an agent');
  await admin.getByLabel('Name').fill('patient');
  await server.stop();
  await press(admin, 'Make the token');
  await expect(admin.getByRole('dialog').getByRole('alert')).toContainText('No answer from the server');

  await server.restart();
  await press(admin, 'Make the token');
  await press(admin, 'Done');
  await expect(row(admin, 'Tokens', 'patient')).toBeVisible();
});

test.describe('in Chinese, in the dark, on a phone', () => {
  test.use({ locale: 'zh-TW', colorScheme: 'dark', viewport: { width: 375, height: 740 } });

  test('the browser’s language is followed, until another is chosen', async ({ page, server }) => {
    await joinAsFirstAdmin(page, server);
    await page.goto('/people');
    await press(page, '添加智能体');
    await page.getByLabel('名称').fill(' ');
    await press(page, '创建令牌');
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText(/名称.*空/);
    await press(page, '取消');
    await expectAccessible(page);

    await press(page, '菜单');
    await page.getByRole('link', { name: '成员' }).click();
    await expect(page.getByRole('navigation', { name: '主导航' })).toBeHidden();
    await press(page, '菜单');
    await press(page, 'English');
    await expect(page.getByRole('heading', { name: 'People', exact: true })).toBeVisible();
  });
});
