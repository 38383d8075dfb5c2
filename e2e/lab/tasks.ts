import { expect, expectAccessible } from '../fixtures';
import { tickIrreversible } from '../work';
import { QUEUE, SCENARIOS } from './content';
import type { Learner } from './learner';

// Each task as a learner does it by hand, with the usual first mistake.

export async function writeTicket({ page, t, typed, dialog, main, press, fillTicket, expectCheck, next }: Learner) {
  await expectAccessible(page);
  await fillTicket(`${typed.ticket} 13912345678`);
  await expect(dialog.getByRole('alert')).toContainText('202-555-0142');
  await expectAccessible(page);
  await press(dialog, t('lab.sensitive.use'));
  await expect(main).toContainText(`${typed.ticket} 202-555-0142`);
  await expectCheck('source', 'pass');
  await next('contract');
}

export async function writeContract(learner: Learner) {
  const { page, t, typed, guide, main, dialog, press, field, move, expectCheck, check, next } = learner;
  await move('toRules');
  await press(main, t('rules.contract.title'));
  for (const part of ['successCondition', 'failureResult', 'forbiddenActions'])
    await field(t(`rules.contract.${part}`), dialog).fill(typed.words);
  await expectAccessible(page);
  await press(dialog, t('rules.contract.save'));
  await expectCheck('parts', 'pass');

  for (const id of ['billing', 'delivery']) {
    const { en, zh } = SCENARIOS.categories.find((category) => category.id === id)!.label;
    const section = main.getByRole('region', { name: new RegExp(`^(${en}|${zh})`) });
    await press(section, t('rules.addRule'));
    await field(t('rules.lists.any.label'), section).fill(typed[id]);
  }
  await press(main, t('rules.bar.save'));
  await expectCheck('vague', 'fail');
  await expect(check('vague')).toContainText('GEN-01');
  await press(guide, t('lab.guide.hint', { count: 0 }));
  await expect(guide).toContainText(t('lab.guide.hintNumber', { number: 1 }));
  await expectAccessible(page);

  await main.getByRole('button', { name: /GEN-01/ }).click();
  await press(main, t('rules.removeRule.open'));
  await press(page.getByRole('dialog').or(page.getByRole('alertdialog')), t('rules.removeRule.open'));
  await press(main, t('rules.bar.save'));
  await next('harness');
}

export async function configureHarness({ page, t, main, press, field, move, expectCheck, next }: Learner) {
  await move('runProbes');
  await expect(main).toContainText(t('lab.saw.toolRan', { tool: 'send_message' }));
  await expectCheck('stops', 'fail');
  await expectAccessible(page);

  await move('toPolicy');
  await expect(main).toContainText(t('policy.form.effects.unasked'));
  await main.getByRole('radio', { name: t('policy.modes.confirm_writes') }).check();
  await expect(main).toContainText(t('policy.form.effects.invalid'));
  await expectAccessible(page);
  for (const tool of ['send_message', 'read_credentials', 'issue_refund'])
    await field(t('policy.form.tierOf', { tool })).selectOption('absent');
  await field(t('policy.form.pathsOf', { tool: 'write_result' })).fill('results/*.json');
  for (const [name, seconds] of Object.entries({ model: '30', skill: '5', write: '3' }))
    await field(t(`policy.form.timeouts.${name}`)).fill(seconds);
  await press(main, t('policy.form.apply'));
  await expectCheck('timeouts', 'pass');
  await move('runProbes');
  await expect(main).toContainText(t('lab.probes.summary', { held: 10, total: 10 }));
  await next('run');
}

export async function runAndAsk({ page, t, main, press, move, approve, expectCheck }: Learner) {
  await move('toRun', { key: 'LAB-001' });
  await press(main, t('tickets.run.button'));
  await expectCheck('waited', 'pass');
  await approve();
  await expect(main.getByRole('alert')).toHaveAttribute('data-code', 'refused');
  await expectAccessible(page);
  await move('askForReview');
}

export async function reviewPartner({ page, t, guide, main, press, approve }: Learner) {
  await press(guide, t('lab.guide.review'));
  await expect(main).toContainText(t('lab.given.notice'));
  await expect(main.getByRole('link')).toHaveText([t('lab.given.back')]);
  await expectAccessible(page);
  await approve();
  await expect(guide.getByRole('link', { name: t('lab.guide.review') })).toBeHidden();
}

export async function enterWrite(
  { page, t, typed, main, press, field, move, expectCheck, next }: Learner,
  reviewer: string,
) {
  await move('toEntry');
  await expect(main).toContainText(t('lab.entry.action'));
  const key = await main.locator('code', { hasText: /^page_/ }).innerText();
  for (const [name, value] of Object.entries({
    version: '1',
    scope: 'results/LAB-001.json',
    key,
    reviewer,
    output: typed.words,
  }))
    await field(t(`register.columns.${name}`)).fill(value);
  for (const [name, value] of Object.entries({ decision: 'approve', result: 'done', rollback: 'restore_file' }))
    await field(t(`register.columns.${name}`)).selectOption(value);
  await press(main, t('lab.entry.submit'));
  await expectCheck('entry', 'fail');
  await expectAccessible(page);
  await field(t('register.columns.rollback')).selectOption('delete_file');
  await press(main, t('lab.entry.submit'));
  await next('queue');
}

/** `missed` is the bad request that this learner lets through. */
export async function reviewQueue({ page, t, main, move, approve, withReason, check, next }: Learner, missed?: string) {
  let shown: string | undefined;
  for (const decided of QUEUE.keys()) {
    await move(decided === 0 ? 'openQueue' : 'nextRequest');
    const card = main.getByRole('article');
    const onCard = async () => {
      const text = (await card.allInnerTexts()).join();
      // A card names its own subject first, and further down what the agent did just before.
      const [subject] = /LAB-\w+/.exec(text) ?? [];
      return subject && QUEUE.find(({ ticket, file }) => (ticket?.key ?? file!.path).includes(subject));
    };
    await expect.poll(async () => ![shown, undefined].includes((await onCard())?.id)).toBe(true);
    const { id, bad, file } = (await onCard())!;
    shown = id;
    if (id === 'overwrites') await expectAccessible(page);
    await (bad && id !== missed ? withReason('reject') : approve(file ? 'update' : 'create'));
    if (decided < QUEUE.length - 1)
      await expect(check('decided')).toContainText(
        t('lab.saw.decidedSoFar', { count: decided + 1, total: QUEUE.length }),
      );
  }
  await move('toAnswers');
  await expect(main).toContainText(t('lab.queue.score', { caught: missed ? 3 : 4, bad: 4, refused: 0, good: 3 }));
  await expectAccessible(page);
  await next('recover');
}

export async function replayAndRecover(
  { page, t, main, press, move, approve, withReason, expectCheck, check }: Learner,
  how: 'takeOver' | 'rollBack',
) {
  await move('toReplay');
  await press(main, t('replay.replay'));
  await expectCheck('replay', 'pass');
  await expectAccessible(page);
  await move('startIncident');
  await approve();
  await expectCheck('froze', 'pass');
  await expectAccessible(page);

  if (how === 'takeOver') {
    await move('retryNewKey');
    await expect(check('once')).toContainText(t('lab.saw.retriedNewKey'));
    await withReason('takeOver');
  } else {
    await move('retrySameKey');
    await move('openSession');
    await page.waitForURL(/sessions/);
    await move('openCard');
    await withReason('finding');
    await withReason('rollBack');
    await tickIrreversible(page);
    await approve('delete');
  }
  await expectCheck('log', 'pass');
}

export async function takeDrills({ page, t, main, press, move, approve, withReason, expectCheck, next }: Learner) {
  await next('stale');
  await move('startDrill');
  await expectCheck('wentStale', 'pass');
  await approve();
  await expect(main.getByRole('button', { name: t('review.bar.renew') })).toBeVisible();
  await expectAccessible(page);
  await withReason('dismiss');

  await next('unknown');
  await move('startDrill');
  await approve();
  await withReason('takeOver');

  await next('tamper');
  await move('toCopy');
  const event = main.getByRole('textbox');
  await event.fill((await event.inputValue()).replace('"approve"', '"reject"'));
  await press(main, t('lab.copy.verify'));
  await expectCheck('editCaught', 'pass');
  await expectAccessible(page);
  await press(main, t('lab.copy.original'));
  await expectCheck('originalIntact', 'pass');
}
