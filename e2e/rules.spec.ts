import type { Locator, Page } from '@playwright/test';
import { account, expect, expectAccessible, invite, join, test } from './fixtures';

const DESCRIPTION = 'Are you hiring designers this spring?';

function press(scope: Page | Locator, name: string) {
  return scope.getByRole('button', { name, exact: true }).click();
}

function region(page: Page, name: string) {
  return page.getByRole('region', { name, exact: true });
}

function rule(page: Page, id: string) {
  return page.getByRole('group', { name: `Rule ${id}`, exact: true });
}

function phrases(page: Page) {
  return page.getByLabel('The description has any of these phrases');
}

async function addRule(page: Page, category: string, typed: string) {
  await press(region(page, category), 'Add a rule');
  await phrases(page).fill(typed);
}

async function save(page: Page, version: number) {
  await press(page, 'Save');
  await expect(page.getByText(`Saved as version ${version}.`)).toBeVisible();
}

async function joinAs(admin: Page, guest: Page, role: string) {
  await join(guest, await invite(admin, role), account('Ben'));
  await guest.goto('/rules');
}

test('an admin adds a category and a rule, tries them, saves, and a run uses them', async ({ admin, server }) => {
  await admin.goto('/rules');
  const bench = region(admin, 'Test bench');
  await bench.getByLabel('Ticket description').fill(DESCRIPTION);
  await expect(bench).toContainText('No classification rule matches');

  await press(admin, 'Add a category');
  await expect(admin.getByLabel('Name in English')).toBeFocused();
  await admin.keyboard.type('Job applications');
  await expect(admin.getByLabel('Id', { exact: true })).toHaveValue('job_applications');
  await admin.getByLabel('Recommendation in English').fill('Pass it to recruiting.');
  await expectAccessible(admin);
  await addRule(admin, 'Job applications', 'vacancy，招聘\nhiring');
  await expect(admin.getByLabel('Rule number')).toHaveValue('JOB-01');

  await expect(bench).toContainText('Pass it to recruiting.');
  await expect(bench).toContainText('Your unsaved draft');
  await expect(bench.locator('mark')).toHaveText('hiring');
  await expectAccessible(admin);
  await save(admin, 2);

  await bench.getByRole('button', { name: /JOB-01/ }).click();
  await expect(phrases(admin)).toHaveValue('vacancy, 招聘, hiring');
  await expect(phrases(admin)).toBeInViewport();

  const headers = { authorization: `Bearer ${await server.token('intake')}`, 'idempotency-key': 'job-1' };
  const ticket = { key: 'T-1', description: DESCRIPTION, risk: 'low', source: 'synthetic' };
  await expect(await admin.request.post('/api/v1/tickets', { headers, data: ticket })).toBeOK();
  const run = await admin.request.post('/api/v1/tickets/T-1/runs', { headers, data: {} });
  expect(await run.text()).toContain('"category":"job_applications"');
});

test('a mistake is shown at its rule, and nothing typed is lost', async ({ admin }) => {
  await admin.goto('/rules');
  await addRule(admin, 'Billing', 'surcharge, a*');
  await press(admin, 'Done');
  await admin.getByRole('main').getByRole('searchbox').fill('DOC-01');
  await expect(rule(admin, 'BILL-09')).toBeHidden();

  await press(admin, 'Save');
  await expect(rule(admin, 'BILL-09')).toContainText('“a*”: put * only at the end');
  await expect(phrases(admin)).toBeFocused();
  await expect(phrases(admin)).toHaveValue('surcharge, a*');
  await expectAccessible(admin);

  await phrases(admin).fill('surcharge, password: hunter2024');
  await press(admin, 'Save');
  await expect(rule(admin, 'BILL-09')).toContainText('looks like a password');

  await phrases(admin).fill('surcharge');
  await save(admin, 2);
});

test('leaving a draft by a link or by Back asks first', async ({ admin }) => {
  await admin.getByRole('link', { name: 'Classification' }).click();
  await admin.getByLabel('Minimum length').fill('20');
  const asked: string[] = [];
  admin.on('dialog', (dialog) => void dialog.dismiss().then(() => asked.push(dialog.message())));

  await admin.getByRole('link', { name: 'Tickets' }).click();
  await admin.evaluate(() => history.back());
  await expect.poll(() => asked).toEqual(Array(2).fill(expect.stringContaining('not saved')));
  await expect(admin.getByLabel('Minimum length')).toHaveValue('20');

  await press(admin, 'Discard');
  await press(admin.getByRole('dialog'), 'Discard');
  await expect(admin.getByLabel('Minimum length')).toHaveValue('8');
  await admin.getByRole('link', { name: 'Tickets' }).click();
  await expect(admin).toHaveURL('/tickets');
});

test('two admins edit at once, and both keep their work', async ({ admin, anotherBrowser }) => {
  const other = await anotherBrowser();
  await joinAs(admin, other, 'Admin');
  await admin.goto('/rules');
  await addRule(admin, 'Billing', 'surcharge');
  await admin.getByLabel('Minimum length').fill('10');
  await addRule(other, 'Billing', 'late fee');
  await other.getByLabel('Minimum length').fill('12');
  await save(other, 2);

  await press(admin, 'Save');
  const dialog = admin.getByRole('dialog', { name: 'Ben saved version 2' });
  await expect(dialog).toContainText('late fee');
  await expect(dialog.getByRole('button', { name: 'Combine' })).toBeDisabled();
  await expectAccessible(admin);
  await dialog.getByLabel('Keep mine').check();
  await press(dialog, 'Combine in my draft');
  await save(admin, 3);

  await other.reload();
  await expect(rule(other, 'BILL-09')).toContainText('late fee');
  await expect(rule(other, 'BILL-10')).toContainText('surcharge');
  await expect(other.getByLabel('Minimum length')).toHaveValue('10');
});

test('an admin removes a category, starts from empty, and gets the shipped rules back', async ({ admin }) => {
  await admin.goto('/rules');
  await press(admin, 'Edit Returns');
  await press(admin, 'Remove the category');
  await admin.getByLabel('What happens to its 5 rules').selectOption({ label: 'Move to Delivery' });
  await press(admin.getByRole('dialog'), 'Remove the category');
  await expect(region(admin, 'Delivery')).toContainText('RET-01');
  await save(admin, 2);

  await press(admin, 'Start from empty');
  await press(admin.getByRole('dialog'), 'Start from empty');
  await expect(region(admin, 'Unsaved changes')).toContainText('Add at least one category');

  await press(admin, 'Restore the shipped rules');
  await press(admin.getByRole('dialog'), 'Restore the shipped rules');
  await expect(region(admin, 'Returns')).toContainText('RET-01');
  await save(admin, 3);
});

test('the bench never shows a late answer to an earlier description', async ({ admin }) => {
  await admin.goto('/rules');
  const bench = region(admin, 'Test bench');
  const held: (() => Promise<void>)[] = [];
  await admin.route('/rules', (route) =>
    route
      .request()
      .postData()
      ?.match(/for this order|last night/)
      ? void held.push(() => route.continue())
      : route.continue(),
  );

  await bench.getByLabel('Ticket description').fill('I was charged twice for this order');
  await expect.poll(() => held.length).toBe(1);
  await bench.getByLabel('Ticket description').fill('The charger caught fire last night');
  await held[0]!();
  await expect.poll(() => held.length).toBe(2);
  await expect(bench).not.toContainText('Billing');

  await held[1]!();
  await expect(bench).toContainText('High risk: RISK-');
});

test.describe('with sample tickets', () => {
  test.use({ samples: true });

  test('a reviewer reads the rules and the contract and tests a ticket, but cannot edit', async ({
    admin,
    anotherBrowser,
  }) => {
    const reviewer = await anotherBrowser();
    await joinAs(admin, reviewer, 'Reviewer');
    await press(reviewer, 'BILL-01');
    await expect(rule(reviewer, 'BILL-01')).not.toContainText(/\+\d+ more/);
    await expect(reviewer.getByRole('button', { name: /^(Add|Edit|Remove|Restore|Start|Save)/ })).toHaveCount(0);
    await expect(phrases(reviewer)).toHaveCount(0);
    await expect(reviewer.getByLabel('Minimum length')).not.toBeEditable();

    await reviewer.getByLabel('Or pick a recent ticket').selectOption('SYN-001');
    await expect(region(reviewer, 'Test bench')).toContainText('Documentation');
    await expectAccessible(reviewer);

    await press(reviewer, 'Skill contract');
    await expect(reviewer.getByRole('dialog').getByRole('term')).toHaveCount(5);
  });
});

test('someone who only brings tickets in sees the rules without the bench', async ({ admin, anotherBrowser }) => {
  const intake = await anotherBrowser();
  await joinAs(admin, intake, 'Intake');
  await expect(rule(intake, 'DOC-01')).toBeVisible();
  await expect(region(intake, 'Test bench')).toHaveCount(0);
});
