import type { Page, Route } from '@playwright/test';
import { expect, expectAccessible, test } from './fixtures';
import type { Server } from './server';
import { apiAs, BILLING, open, openInbox, panel, pressWhenReady, results, runTickets } from './work';

const WRITTEN = 'Written once, and read back';
const DELIVERY = 'My parcel has not arrived.';

const tickets = (...keys: string[]) => keys.map((key) => ({ ...BILLING, key }));
const rows = (page: Page) => page.getByRole('region', { name: 'Requests' }).getByRole('listitem');
const lastDecision = (page: Page) => page.getByRole('status', { name: 'Your last decision' });

async function writes(server: Server, contents: string[]) {
  const agent = await apiAs(server, 'agent');
  const actions = [];
  for (const [n, content] of contents.entries())
    actions.push(
      (await agent('POST /actions', { tool: 'write_result', input: { path: `results/${n}.txt`, content } })).action,
    );
  return { agent, actions };
}

test('a decision opens the next card, and neither a held key nor a stray note decides that', async ({
  admin: page,
  server,
}) => {
  await runTickets(server, tickets('T-1', 'T-2', 'T-3'));
  await openInbox(page);
  await runTickets(server, tickets('T-4'));
  await expect(page.getByRole('button', { name: '1 new · show' })).toBeVisible();
  await expect(rows(page)).toHaveCount(3);

  await page.waitForTimeout(410);
  await page.keyboard.down('a');
  await expect(panel(page, 'Ticket T-2')).toBeVisible();
  await expect(lastDecision(page)).toContainText(`T-1 ${WRITTEN}`);
  for (let repeats = 0; repeats < 10; repeats++) await page.keyboard.down('a').then(() => page.waitForTimeout(80));
  await page.keyboard.up('a');
  await page.keyboard.type('ha ha ha ha', { delay: 20 });
  expect(results(server)).toEqual(['T-1.json']);
  await expect(rows(page)).toHaveText([/T-1.*Done.*by Ada/, /T-2/, /T-3/]);

  await page.keyboard.press('r');
  await page.keyboard.press('ArrowDown');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(lastDecision(page)).toContainText('T-2 Rejected');
  await page.keyboard.press('p');
  await expect(panel(page, 'Decisions and changes')).toContainText('The category is wrong.');
  await page.keyboard.press('n');
  await expect(rows(page)).toHaveText([/T-3/, /T-4/]);

  await page.keyboard.press('?');
  await expectAccessible(page);
  await page.getByLabel('Open the next request after a decision').uncheck();
  await page.keyboard.press('Escape');
  await pressWhenReady(page, 'a');
  await expect(page.getByRole('article').getByText(WRITTEN)).toBeVisible();
  await expect(panel(page, 'Ticket T-3')).toBeVisible();
});

test('nothing approves within 400 ms of a new card, or of another key', async ({ admin: page, server }) => {
  await writes(server, ['first', 'second', 'third']);
  await page.clock.install();
  await openInbox(page);
  await page.clock.pauseAt(Date.now() + 3_600_000);
  // The page says at once that it is sending, so a press that got through shows without any wait.
  const isUntouched = async (content: string) =>
    expect([await lastDecision(page).textContent(), await panel(page, /The only change/).textContent()]).toEqual([
      '',
      expect.stringContaining(content),
    ]);

  // By pointer, so that no key comes before it.
  await page.getByRole('link', { name: /results\/1/ }).click();
  await expect(panel(page, /The only change/)).toContainText('second');
  await page.clock.runFor(399);
  await page.keyboard.press('a');
  await isUntouched('second');
  await page.getByRole('button', { name: /^Approve/ }).press('Enter');
  await isUntouched('second');

  await page.clock.runFor(399);
  await expect(page.locator('[data-settling]')).toHaveCount(0);
  await page.keyboard.press('a');
  await isUntouched('second');

  await page.clock.runFor(400);
  await page.keyboard.press('a');
  await page.clock.resume();
  await expect(lastDecision(page)).toContainText(WRITTEN);
  expect(results(server)).toEqual(['1.txt']);
});

test('no tick, refusal or scrolling carries over to the next card', async ({ admin: page, server }) => {
  const long = (line: string) => `\u200b${'filler line\n'.repeat(60)}${line}`;
  await writes(server, [long('end of the first'), long('end of the second')]);
  await page.route('**/inbox/act/*', (route) => route.abort());
  await openInbox(page);
  const card = page.getByRole('article');
  await card.getByRole('checkbox').check();
  await card.getByRole('button', { name: /^Approve/ }).click();
  await expect(card.getByRole('alert')).toBeVisible();
  await card.getByText('gates passed').click();
  await expect(card.getByText('end of the first')).toBeInViewport();

  await page.keyboard.press('j');

  await expect(card.getByRole('heading', { name: /results\/1/, level: 1 })).toBeFocused();
  await expect(card.getByRole('checkbox')).not.toBeChecked();
  await expect(card.getByRole('alert')).toHaveCount(0);
  await expect(card.getByText('end of the second')).not.toBeInViewport();
  await expect(card.locator('details li').first()).toBeVisible();
});

test('a decision does not wait for the one before it, and someone who was signed out is told so', async ({
  admin: page,
  server,
}) => {
  await writes(server, ['first', 'second', 'third']);
  // The first never reaches the server, and is never answered.
  let sent = 0;
  await page.route('**/inbox/act/*', (route) => (sent++ > 0 ? route.continue() : undefined));
  await openInbox(page);

  await pressWhenReady(page, 'a');
  await expect(panel(page, /The only change/)).toContainText('second');
  await pressWhenReady(page, 'a');
  await expect(lastDecision(page)).toContainText(WRITTEN);
  expect(results(server)).toEqual(['1.txt']);

  await expect(panel(page, /The only change/)).toContainText('third');
  await page.context().clearCookies();
  await pressWhenReady(page, 'a');
  await expect(page.getByRole('article').getByRole('alert')).toContainText('Not signed in');
  expect(results(server)).toEqual(['1.txt']);
});

test('a refusal is told to someone who has gone back to its card meanwhile', async ({ admin: page, server }) => {
  await writes(server, ['first', 'second']);
  const held = new Promise<Route>((resolve) => void page.route('**/inbox/act/*', resolve));
  await openInbox(page);
  await pressWhenReady(page, 'a');
  await expect(panel(page, /The only change/)).toContainText('second');
  await page.keyboard.press('k');
  await expect(panel(page, /The only change/)).toContainText('first');

  await (await held).abort();

  await expect(page.getByRole('main').getByRole('alert')).toContainText('write_result:');
});

test('the top line names what was done to an item, and not only its state', async ({ admin: page, server }) => {
  await runTickets(server);
  await openInbox(page);
  await pressWhenReady(page, 'a');
  await expect(page.getByRole('article').getByText(WRITTEN)).toBeVisible();

  await page.keyboard.press('z');
  await page.keyboard.type('Wrong ticket.');
  await page.keyboard.press('Enter');

  await expect(lastDecision(page)).toContainText('T-1 Its rollback was asked for');
});

test('when a colleague decides first, it says who and keeps the note', async ({ admin: page, server }) => {
  const [{ action }] = await runTickets(server, tickets('T-1', 'T-2'));
  const bo = await apiAs(server, 'reviewer', 'Bo');
  await openInbox(page);
  await page.keyboard.press('r');
  await page.keyboard.type('This customer was refunded');

  await bo(`POST /actions/${action.id}/decisions`, { verdict: 'approve', fingerprint: action.fingerprint });

  await expect(page.getByRole('dialog')).toContainText('Bo approved it first');
  await page.keyboard.type(' last week.');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').getByRole('alert')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(panel(page, 'Your note, which was not sent')).toContainText('This customer was refunded last week.');
  await expect(page.getByText('Approved by Bo.')).toBeVisible();
  await expect(rows(page)).toHaveText([/T-1.*by Bo/, /T-2/]);
});

test('a write that is refused after the next card has opened stays on the screen until it is looked at', async ({
  admin: page,
  server,
}) => {
  const { agent, actions } = await writes(server, ['harmless', 'other']);
  // The page must not hear of the revision before the key is pressed.
  await page.route('**/inbox/checkInbox', (route) => route.abort());
  await openInbox(page);
  await agent(`POST /actions/${actions[0].id}/revisions`, {
    fingerprint: actions[0].fingerprint,
    input: { path: 'results/0.txt', content: 'swapped' },
  });

  await pressWhenReady(page, 'a');

  await expect(page.getByRole('main').getByRole('alert')).toContainText('The card has changed');
  await expect(panel(page, /The only change/)).toContainText('other');
  await page.keyboard.press('w');
  await expect(panel(page, 'What changed since revision 1')).toContainText('−harmless+swapped');
  expect(results(server)).toEqual([]);
});

test('the key turns the pages of a long change before it approves', async ({ admin: page, server }) => {
  await writes(server, [`${'filler line\n'.repeat(60)}the last line`]);
  await openInbox(page);

  let presses = 0;
  for (; results(server).length === 0; presses++) {
    const seen = await page
      .getByText('the last line')
      .first()
      .evaluate(
        (line) =>
          line.getBoundingClientRect().top < line.closest('[data-scrolls]')!.getBoundingClientRect().bottom - 20,
      );
    await pressWhenReady(page, 'a');
    if (seen) await expect(page.getByText(WRITTEN)).toBeVisible();
    else expect(results(server)).toEqual([]);
  }
  expect(presses).toBeGreaterThan(1);
});

test('each filter and order has an address, and is set from the keyboard', async ({ admin: page, server }) => {
  await runTickets(server, [
    ...tickets('A'),
    { ...BILLING, key: 'B', risk: 'medium', description: DELIVERY },
    ...tickets('C'),
  ]);
  await openInbox(page);

  await page.keyboard.press('s');
  await expect(page.getByRole('menu')).toBeVisible();
  await page.keyboard.press('r');
  await expect(page.getByRole('menuitemradio', { name: 'Risk' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(rows(page)).toHaveText([/^B/, /^A/, /^C/]);
  await page.keyboard.press('f');
  await page.getByLabel('Category').selectOption({ label: 'Billing (2)' });
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(rows(page)).toHaveText([/^A/, /^C/]);
  await page.keyboard.press('j');
  await expect(panel(page, 'Ticket C')).toBeVisible();
  await page.waitForTimeout(300);

  expect(page.url()).toMatch(/\/inbox\?category=billing&sort=risk&item=act_/);
  await open(page, page.url());
  await expect(panel(page, 'Ticket C')).toBeVisible();
  await page.getByRole('link', { name: 'Remove the filter Billing' }).click();
  await expect(rows(page)).toHaveCount(3);
  await page.keyboard.press('2');
  await expect(page.getByRole('heading', { name: 'Nothing has stopped' })).toBeVisible();
  await open(page, '/inbox?within=1h&sort=nonsense');
  await expect(page.getByRole('heading', { name: 'Nothing matches these filters' })).toBeVisible();
});

test('a batch shows each change, leaves the outlier out, and reports a failure by name', async ({
  admin: page,
  server,
}) => {
  const amounts = [20, 25, 9999, 18, 22, 30, 21, 19, 24, 26];
  const { actions } = await writes(
    server,
    amounts.map((amount) => `Credit ${amount}.\n`),
  );
  await openInbox(page);
  await page.keyboard.press('b');

  await expect(page.getByRole('heading', { name: '9 similar requests' })).toBeVisible();
  await expect(page.getByRole('article').locator('ins')).toHaveText(
    amounts.filter((amount) => amount < 100).map((amount) => `Credit ${amount}.`),
  );
  await expect(page.getByRole('article').getByRole('listitem')).toHaveText(
    'results/2.txt A number in it is much larger than in the others.',
  );
  await expectAccessible(page);
  await page.getByRole('checkbox', { name: 'results/0.txt' }).uncheck();
  await (
    await apiAs(server, 'reviewer', 'Bo')
  )(`POST /actions/${actions[1].id}/decisions`, {
    verdict: 'reject',
    fingerprint: actions[1].fingerprint,
    reason: 'No.',
  });
  await page.getByRole('button', { name: 'Read on' }).click();
  expect(results(server)).toEqual([]);
  await page.getByRole('button', { name: 'Approve these 8 changes' }).click();

  await expect(page.getByText('7 of 8 went through')).toBeVisible();
  await expect(panel(page, 'What became of each').getByRole('listitem').first()).toContainText(
    'results/1.txt Bo dealt with it first',
  );
  expect(results(server)).toEqual([3, 4, 5, 6, 7, 8, 9].map((n) => `${n}.txt`));
  await page.keyboard.press('b');
  await expect(rows(page)).toHaveText([/results\/0/, /results\/2/]);
});

test('stops are run again and closed in bulk', async ({ admin: page, server }) => {
  const vague = tickets('V-1', 'V-2', 'V-3').map((ticket) => ({
    ...ticket,
    description: 'Lorem ipsum dolor sit amet.',
  }));
  await runTickets(server, vague);
  await (
    await apiAs(server, 'intake')
  )('POST /tickets', { ...BILLING, key: 'V-2' });
  await openInbox(page, '/inbox?tab=stopped');
  const dialog = page.getByRole('dialog');

  await page.keyboard.press('m');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('status')).toContainText(/Finished: 3 of 3.*1 now to review.*2 stopped/);
  await page.keyboard.press('Escape');
  await expect(rows(page)).toHaveText([/V-1/, /V-3/]);

  await page.keyboard.press('m');
  await dialog.getByRole('radio', { name: 'Close' }).check();
  await dialog.getByRole('button', { name: 'It was imported by mistake.' }).click();
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Close 2' }).click();
  await expect(dialog.getByRole('status')).toContainText('2 closed');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('heading', { name: 'Nothing has stopped' })).toBeVisible();
  expect([results(server), (await server.cli('verify')).status]).toEqual([[], 0]);
});

test('on a phone, a card that comes up by itself is read to its end before a tap approves it', async ({
  admin: page,
  server,
}) => {
  await runTickets(server, tickets('T-1', 'T-2'));
  await page.setViewportSize({ width: 390, height: 700 });
  await open(page, '/inbox');
  await expectAccessible(page);

  await page.getByRole('link', { name: /T-1/ }).click();
  await page.getByRole('button', { name: /^Approve and/ }).click();
  await expect(lastDecision(page)).toContainText('T-1 Written');
  await page.getByRole('button', { name: 'Read on' }).click();
  expect(results(server)).toEqual(['T-1.json']);
  await expectAccessible(page);

  await page.goBack();
  await expect(rows(page)).toHaveText([/T-1.*Done/, /T-2/]);
  await expect(rows(page).first()).toBeVisible();
});
