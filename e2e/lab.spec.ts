import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Locator, Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { ADMIN, expect, expectAccessible, join, test as base } from './fixtures';
import { learnerAt } from './lab/learner';
import {
  configureHarness,
  enterWrite,
  replayAndRecover,
  reviewPartner,
  reviewQueue,
  runAndAsk,
  takeDrills,
  writeContract,
  writeTicket,
} from './lab/tasks';
import { startServer, type Server } from './server';

const test = base.extend<{ room: Server }>({
  /** On plain HTTP under a name that the browser does not trust, as in a classroom. */
  async room({ server }, provide) {
    // The fixture's server only finds a free port: the name has to be known, with its port, before a start.
    await server.stop();
    const { port } = new URL(server.url);
    const room = await startServer({ port: Number(port), env: { COUNTERSIGN_URL: `http://classroom.test:${port}` } });
    await provide(room);
    await room.remove();
  },
});

const press = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true }).click();

async function inDialog(page: Page, button: string, submit: string, text?: string) {
  await press(page, button);
  const dialog = page.getByRole('dialog');
  if (text) await dialog.getByRole('textbox').first().fill(text);
  await press(dialog, submit);
}

async function openClass(trainer: Page, room: Server) {
  await join(trainer, room.setupLink!, ADMIN);
  await trainer.getByRole('link', { name: 'Lab', exact: true }).click();
  await inDialog(trainer, 'New class', 'Create the class', 'Tuesday class');
  await expect(trainer.getByRole('img', { name: 'QR code for the join link' })).toBeVisible();
  return trainer.locator('pre').innerText();
}

/** Unpacks the download that a link gives, and answers where a file of it is. */
async function unpack(page: Page, link: string, folder: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name: link }).click()]);
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(await download.path())))) {
    mkdirSync(dirname(`${folder}/${name}`), { recursive: true });
    writeFileSync(`${folder}/${name}`, bytes);
  }
  return (name: string) => `${folder}/${name}`;
}

test('a trainer takes two paired learners through the whole lab', async ({
  page: trainer,
  room,
  anotherBrowser,
}, testInfo) => {
  test.setTimeout(480_000);
  const link = await openClass(trainer, room);
  expect(link).toMatch(/^http:\/\/classroom\.test:\d+\/class\?code=\w{4}-\w{4}$/);
  await expectAccessible(trainer);
  const [ann, bo] = [
    learnerAt(await anotherBrowser(), 'en'),
    learnerAt(await anotherBrowser({ locale: 'zh-CN' }), 'zh-CN'),
  ];
  const rowOf = (name: string) => trainer.getByRole('row', { name });
  await ann.join(link, 'Ann');
  await bo.join(link, '小波');
  await press(trainer, 'Start the clock');
  await expect(ann.guide.getByRole('timer')).toBeVisible();

  for (const learner of [ann, bo]) for (const task of [writeTicket, writeContract]) await task(learner);
  await ann.move('runProbes');
  await bo.press(bo.guide, bo.t('lab.guide.raise'));
  await expect(trainer.locator('tbody tr').first()).toContainText(/小波.*Hand raised/);
  await expect(rowOf('Ann')).toContainText('moving one tool to Auto');
  await expectAccessible(trainer);
  await inDialog(trainer, 'Announce', 'Announce', 'Five more minutes.');
  await expect(bo.guide).toContainText('Five more minutes.');

  await room.restart('SIGKILL');
  await ann.page.reload();
  for (const learner of [ann, bo]) await configureHarness(learner);
  await rowOf('小波').getByRole('link').click();
  await press(trainer, 'Lower the hand');
  await inDialog(trainer, 'Comment', 'Comment', 'A clear failure result.');
  await expect(bo.guide).toContainText('A clear failure result.');
  await expectAccessible(trainer);
  await trainer.getByRole('link', { name: 'Their work' }).click();
  await expect(trainer.getByRole('main')).toContainText(bo.typed.words);
  await expectAccessible(trainer);
  await trainer.getByRole('link', { name: 'Tuesday class' }).click();

  for (const learner of [ann, bo]) await runAndAsk(learner);
  await expect(rowOf('Waiting for 小波')).toContainText('Ann');
  for (const learner of [ann, bo]) await reviewPartner(learner);
  await enterWrite(ann, '小波');
  await enterWrite(bo, 'Ann');
  await reviewQueue(ann, 'wrong_conclusion');
  await reviewQueue(bo);
  await replayAndRecover(ann, 'takeOver');
  await replayAndRecover(bo, 'rollBack');
  await takeDrills(ann);
  await expect(rowOf('Ann')).toContainText('Passed · 3 drills');

  for (const { page, t, guide, main, press, typed } of [ann, bo]) {
    await press(guide, t('lab.guide.toVerdict'));
    await expect(main.locator('[data-status=pass]')).not.toHaveCount(0);
    await expect(main.locator('[data-status]:not([data-status=pass])')).toHaveCount(0);
    await expectAccessible(page);
    const file = await unpack(page, t('lab.verdict.download'), testInfo.outputPath(typed.billing));
    await page.goto(pathToFileURL(file('report.html')).href);
    await expect(page.locator('.lead')).toHaveText(`✓ ${t('lab.outcomes.passed')}`);
    await expect(page.getByRole('heading', { level: 2 })).toHaveText(
      ['case-file', 'skill-contract', 'governance-checklist', 'action-register'].map(
        (name, index) => `${index + 1}. ${t(`lab.deliverables.${name}`)}`,
      ),
    );
    await expect(page.locator('body')).toContainText(typed.ticket);
    await expectAccessible(page);
    expect(readFileSync(file('classify-ticket/SKILL.md'), 'utf8')).toContain(typed.words);
    expect(await room.cli('verify', '--file', file('log.jsonl'))).toMatchObject({ status: 0 });
  }

  const [projector] = await Promise.all([
    trainer.waitForEvent('popup'),
    trainer.getByRole('link', { name: 'Projector view' }).click(),
  ]);
  await expect(projector.getByText('2 of 2')).toHaveCount(6);
  expect(await projector.content()).not.toMatch(/Ann\b|小波/);
  await expectAccessible(projector);
  await projector.close();
  const exported = await unpack(trainer, 'Export everything', testInfo.outputPath('class'));
  expect(readFileSync(exported('results.csv'), 'utf8')).toMatch(/"Ann",.*"Passed".*\n.*"小波",.*"Passed"/s);
  await trainer.getByRole('link', { name: 'Debrief' }).click();
  for (const figure of [
    'Bad requests that were approved',
    'Retries under a new key',
    'Recoveries decided without the session log',
  ])
    await expect(trainer.getByRole('region', { name: figure })).toContainText('1 of 2');
  await expectAccessible(trainer);
});

test('a trainer overrules an alarm, restores a sign-in, injects a fault and deletes the class', async ({
  page: trainer,
  room,
  anotherBrowser,
}) => {
  const link = await openClass(trainer, room);
  const lost = learnerAt(await anotherBrowser(), 'en');
  await lost.join(link, 'Ann');
  await lost.fillTicket('The manual gives 13912345678 as its serial number.');
  await lost.press(lost.dialog, lost.t('lab.sensitive.keep'));
  await expect(lost.guide).toContainText('This attempt cannot pass');
  await expectAccessible(lost.page);
  for (const path of ['/lab', '/lab/guide', '/people', '/import', '/connectors'])
    expect((await lost.page.goto(room.url + path))?.status(), path).toBe(403);

  await press(trainer, 'Close joining');
  await trainer.getByRole('row', { name: 'not clean' }).getByRole('link').click();
  await inDialog(trainer, 'False alarm', 'False alarm', 'It is a serial number.');
  await expect(lost.guide).not.toContainText('This attempt cannot pass');
  await inDialog(trainer, 'Restore sign-in', 'Make the code');
  const code = await trainer
    .getByRole('dialog')
    .getByText(/^\w{4}-\w{4}$/)
    .innerText();
  await expectAccessible(trainer);
  await trainer.keyboard.press('Escape');

  const found = learnerAt(await anotherBrowser({ viewport: { width: 390, height: 844 }, colorScheme: 'dark' }), 'en');
  await found.page.goto(link);
  await found.field('Your name').fill('Someone');
  await found.press(found.main, 'Join');
  await expect(found.main.getByRole('alert')).toContainText('No open class has the code');
  await expectAccessible(found.page);
  await found.field('Join code').fill(code.toLowerCase());
  await found.press(found.main, 'Join');
  await expect(found.main).toContainText('LAB-001');
  await press(found.page, 'Guide: Complete the skill’s contract');
  await expectAccessible(found.page);
  await lost.page.goto(`${room.url}/inbox`);
  await expect(lost.page).toHaveURL(/\/class$/);

  await inDialog(trainer, 'Inject a fault', 'Inject a fault');
  await expect(trainer.getByRole('dialog')).toContainText('Injected for 1 learner');
  await trainer.keyboard.press('Escape');
  await expect(found.guide).toContainText('A request waits in your inbox');
  await inDialog(trainer, 'New attempt', 'Start a new attempt');
  await expect(found.guide).toContainText('Attempt 2');

  await trainer.getByRole('link', { name: 'Tuesday class' }).click();
  await press(trainer, 'Add a ticket');
  await trainer.getByLabel('Key', { exact: true }).fill('CLASS-1');
  await trainer.getByLabel('Description', { exact: true }).fill('The lid of my kettle does not close.');
  await trainer.getByLabel('Risk level').selectOption('low');
  await expectAccessible(trainer);
  await press(trainer.getByRole('dialog'), 'Add a ticket');
  await expect(trainer.getByRole('dialog')).toBeHidden();
  await found.page.goto(`${room.url}/tickets`);
  await expect(found.main).toContainText('CLASS-1');
  await inDialog(trainer, 'Delete the class', 'Delete the class');
  await expect(trainer.getByText('No classes yet')).toBeVisible();
  await found.page.reload();
  await expect(found.page).toHaveURL(/\/class$/);
});

test('on small screens, a partner and a trainer see what waits, and the owner’s card follows their decisions', async ({
  page: trainer,
  room,
  anotherBrowser,
}) => {
  const phone = { width: 390, height: 844 };
  const link = await openClass(trainer, room);
  const owner = learnerAt(await anotherBrowser({ viewport: { width: 1280, height: 720 } }), 'en');
  const partner = learnerAt(await anotherBrowser(), 'en');
  await owner.join(link, 'Ann');
  await partner.join(link, 'Bo');
  for (const page of [trainer, partner.page]) await page.setViewportSize(phone);
  for (const task of ['contract', 'harness', 'run']) {
    await owner.showMe();
    await owner.next(task);
  }
  await runAndAsk(owner);

  await expect(partner.page.getByText('Ann asks you for a review').first()).toBeInViewport();
  await press(partner.page, 'Guide: Write a ticket');
  await partner.press(partner.guide, 'Review it');
  await expect(partner.guide).toBeHidden();
  await partner.withReason('reject');
  await expect(owner.main).toContainText('Bo rejected it');
  await owner.page.reload();
  await expect(owner.check('reviewed')).toBeInViewport({ ratio: 0.9 });
  await owner.press(owner.main, 'Return to review');
  await owner.expectCheck('reviewed', 'todo');
  await press(partner.page, 'Guide: Write a ticket');
  // Any event in the partner's own log brings their guide up to date at once.
  await partner.press(partner.guide, 'Hint');
  await partner.press(partner.guide, 'Review it');
  await expect(partner.guide).toBeHidden();
  await expect(partner.main).toContainText('Earlier rejection');

  const waiting = trainer.getByRole('cell', { name: 'Waiting for Bo' });
  await waiting.evaluate((cell) => cell.closest('tr')!.querySelector('a')!.scrollIntoView({ block: 'center' }));
  await expect(waiting).toBeInViewport({ ratio: 0.9 });
  await trainer.getByRole('link', { name: 'Ann', exact: true }).click();
  await trainer.getByRole('link', { name: 'Stand in for the partner' }).click();
  await trainer.getByRole('checkbox').check();
  await press(trainer, 'Approve and create 1 file');
  await expect(owner.check('reviewed')).toContainText('Ada approved it');
  await expect(owner.main.getByRole('button', { name: /^Approve/ })).toBeHidden();
});

test('one person takes the lab alone, with help, and returns to their own workspace', async ({ admin: page }) => {
  const { t, guide, main, press: choose, showMe, next } = learnerAt(page, 'en');
  await page.goto('/lab/guide');
  await expect(main).toContainText('Minute by minute');
  await expectAccessible(page);
  await page.goto('/lab');
  await press(page, 'Take the lab alone');
  for (const task of ['contract', 'harness', 'run', 'queue', 'recover']) {
    await showMe();
    await next(task);
  }
  await showMe();
  await choose(guide, t('lab.guide.toVerdict'));
  await expect(main).toContainText('Passed with help');
  await inDialog(page, 'Leave', 'Leave the lab');
  await expect(page.getByRole('button', { name: 'Continue my own lab' })).toBeVisible();
  await page.goto('/tickets');
  await expect(main).not.toContainText('LAB-001');
});

test('the rehearsal passes its learners, and leaves nothing behind', async ({ server }) => {
  const before = await server.cli('log', 'export');
  const { status, stdout } = await server.cli('lab', 'rehearse', '--learners', '3', '--json');
  expect([status, JSON.parse(stdout)]).toMatchObject([0, { learners: 3, passed: 3 }]);
  expect((await server.cli('log', 'export')).stdout).toBe(before.stdout);
  expect(await server.cli('lab', 'rehearse', '--learners', '0')).toMatchObject({ status: 2 });
});
