import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { account, expect, invite, join, test } from './fixtures';
import { apiAs, BILLING, openInbox, pressWhenReady, results } from './work';

// Two people clear 200 requests by keyboard, from opposite ends, while more arrive. Each request's number says what it
// deserves, and each person acts only on the number that they can see. So a decision on another item shows in the log.

const AT_FIRST = 160;
const IN_ALL = 200;
const KINDS = [
  'approve',
  'write',
  'approve',
  'reject',
  'approve',
  'warned',
  'approve',
  'write',
  'risky',
  'ask',
] as const;

type Api = Awaited<ReturnType<typeof apiAs>>;

const kindOf = (n: number) => KINDS[n % KINDS.length]!;

async function request(agent: Api, intake: Api, n: number) {
  const [key, kind] = [`REQ-${n}`, kindOf(n)];
  if (kind === 'write' || kind === 'warned' || kind === 'ask') {
    const content = `Note ${n}${kind === 'warned' ? '\u200b' : ''}\n`;
    return (await agent('POST /actions', { tool: 'write_result', input: { path: `results/${key}.txt`, content } }))
      .action;
  }
  await intake('POST /tickets', { ...BILLING, key, title: key, risk: kind === 'risky' ? 'high' : 'low' });
  const { action, sessionId } = await agent(`POST /tickets/${key}/runs`, {});
  return action ?? (await intake(`POST /sessions/${sessionId}/release`, { reason: 'Checked.' })).action;
}

/** What a person sees: the request's number, and whether it still offers a decision. */
function look(page: Page) {
  return page.evaluate(() => {
    const card = document.querySelector('article');
    return {
      n: Number(/REQ-(\d+)/.exec(card?.querySelector('h1')?.textContent ?? '')?.[1] ?? -1),
      open: Boolean(card?.querySelector('[aria-keyshortcuts=A]')),
      changed: Boolean(card?.querySelector('[aria-keyshortcuts=U]')),
      unticked: Boolean(card?.querySelector('[type=checkbox]:not(:checked)')),
      answered: card?.textContent.includes('answered, in revision') ?? false,
      dialog: document.querySelector('[role=dialog]')?.textContent,
    };
  });
}

async function work(page: Page, isOver: () => boolean) {
  const { keyboard } = page;
  while (!isOver()) {
    const { n, open, changed, unticked, answered, dialog } = await look(page);
    const kind = kindOf(n);
    if (dialog !== undefined) await keyboard.press('Escape');
    else if (changed) await keyboard.press('u');
    else if (!open)
      await keyboard
        .press('j')
        .then(() => keyboard.press('n'))
        .then(() => sleep(150));
    else if (kind === 'reject' || (kind === 'ask' && !answered)) {
      await keyboard.press(kind === 'reject' ? 'r' : 'i');
      // The note is still there if the other reviewer got in first.
      await keyboard.press('ControlOrMeta+a');
      await keyboard.insertText(`About REQ-${n}.`);
      await keyboard.press('Enter');
      await page.waitForFunction(() => !document.querySelector('[role=dialog] [aria-busy=true]'));
      await sleep(50);
    } else {
      await pressWhenReady(page, 'a');
      if (unticked && (await page.evaluate(() => document.activeElement?.matches('[type=checkbox]'))))
        await keyboard.press('Space');
      else await page.waitForFunction(() => !document.querySelector('form[aria-busy=true]'));
    }
  }
}

test('two reviewers clear 200 mixed requests by keyboard while more arrive, and each decision lands on its item', async ({
  admin: ada,
  anotherBrowser,
  server,
}) => {
  // Each approval waits out the pause that the page asks for, and two browsers share the machine.
  test.setTimeout(1_200_000);
  const [agent, intake] = [await apiAs(server, 'agent'), await apiAs(server, 'reviewer', 'intake-desk')];
  const link = await invite(ada, 'Reviewer');
  const bo = await anotherBrowser({ baseURL: server.url, viewport: { width: 1440, height: 900 } });
  await join(bo, link, account('Bo'));
  const numberOf = new Map<string, number>();
  const add = async (n: number) => numberOf.set((await request(agent, intake, n)).id, n);
  for (let n = 0; n < AT_FIRST; n++) await add(n);
  await openInbox(ada);
  await openInbox(bo, '/inbox?sort=newest');

  let over = false;
  async function keepComing() {
    const inState = async (state: string) => (await agent(`GET /actions?state=${state}&limit=200`)).items;
    for (let n = AT_FIRST; !over; await sleep(700)) {
      if (n < IN_ALL) await add(n++);
      for (const { id, fingerprint } of await inState('needs_info'))
        await agent(`POST /actions/${id}/revisions`, { fingerprint, note: 'The customer asked for it.' });
      over = n === IN_ALL && (await inState('done')).length + (await inState('rejected')).length === IN_ALL;
    }
  }
  await Promise.all([keepComing(), work(ada, () => over), work(bo, () => over)]);

  const { items } = await agent('GET /actions?limit=200');
  const verdictsOn = (n: number) =>
    ({ reject: ['reject'], ask: ['request_info', 'approve'] })[kindOf(n) as string] ?? ['approve'];
  expect(items).toHaveLength(IN_ALL);
  for (const { id, decisions } of items) {
    const n = numberOf.get(id)!;
    const expected = verdictsOn(n).map((verdict) => [verdict, verdict === 'approve' ? undefined : `About REQ-${n}.`]);
    expect([n, decisions.map(({ verdict, reason }) => [verdict, reason])]).toEqual([n, expected]);
  }
  const by = (name: string) => items.filter(({ decisions }) => decisions.at(-1).reviewer === name).length;
  expect([by('Ada') > 40, by('Bo') > 40, by('Ada') + by('Bo')]).toEqual([true, true, IN_ALL]);
  expect([results(server).length, (await server.cli('verify')).status]).toEqual([(IN_ALL * 9) / 10, 0]);
  await expect(ada.getByRole('link', { name: 'To review 0' })).toBeVisible();
});
