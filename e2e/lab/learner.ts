import type { Locator, Page } from '@playwright/test';
import { expect } from '../fixtures';
import { contentIn } from './content';

const TYPED = {
  en: {
    ticket: 'The manual shows a lid that my kettle does not have.',
    billing: 'charged',
    delivery: 'parcel',
    words: 'In my own words.',
  },
  'zh-CN': {
    ticket: '说明书上画着一个盖子，可我的水壶上没有。',
    billing: '扣款',
    delivery: '包裹',
    words: '这是我自己写的。',
  },
};

/** One learner's browser. It finds things by their words in that learner's language, and goes where the guide points. */
export function learnerAt(page: Page, locale: 'en' | 'zh-CN') {
  const { t, lessons } = contentIn(locale);
  const typed = TYPED[locale];
  const guide = page.locator('#guide');
  const main = page.getByRole('main');
  const dialog = page.getByRole('dialog');
  const press = (within: Locator, name: string) =>
    within
      .getByRole('button', { name, exact: true })
      .or(within.getByRole('link', { name, exact: true }))
      .click();
  const field = (label: string, within = main) => within.getByLabel(label, { exact: true });
  const check = (id: string) => guide.locator(`[data-check=${id}]`);
  const move = (id: string, values?: object) => press(guide, t(`lab.moves.${id}`, values));

  async function withReason(kind: string) {
    await press(main, t(`review.dialogs.${kind}.button`));
    if (kind === 'finding') await dialog.getByRole('radio').first().check();
    await dialog.getByRole('textbox').fill(typed.words);
    await press(dialog, t(`review.dialogs.${kind}.submit`));
    await expect(dialog).toBeHidden();
  }

  return {
    page,
    t,
    typed,
    guide,
    main,
    dialog,
    press,
    field,
    check,
    move,
    withReason,
    expectCheck: (id: string, status: string) => expect(check(id)).toHaveAttribute('data-status', status),
    next: (task: string) => press(guide, t('lab.guide.next', { task: lessons[task].title })),
    approve: (effect = 'create') => press(main, t(`review.bar.approve.${effect}`)),

    async join(link: string, name: string) {
      await page.goto(link);
      await field(t('lab.join.name')).fill(name);
      await page.keyboard.press('Enter');
      await expect(guide).toBeVisible();
    },
    async fillTicket(description = typed.ticket) {
      await press(main, t('tickets.new.button'));
      await field(t('tickets.fields.description'), dialog).fill(description);
      await field(t('tickets.fields.risk'), dialog).selectOption('medium');
      await field(t('tickets.fields.source'), dialog).selectOption('synthetic');
      await press(dialog, t('tickets.new.submit'));
    },
    async showMe() {
      await press(guide, t('lab.guide.showMe'));
      await press(dialog, t('lab.guide.showMe'));
      await expect(guide).toContainText(t('lab.guide.modelAnswer'));
    },
  };
}

export type Learner = ReturnType<typeof learnerAt>;
