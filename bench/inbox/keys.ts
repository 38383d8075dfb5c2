import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Page } from '@playwright/test';
import { findBrowser } from '@/e2e/browser';

const WARM_UPS = 3;
const MOVES = 60;
const APPROVALS = 40;
/** A reviewer who skims. The page itself takes no approval within 400 ms of the last key. */
const BETWEEN_MOVES_MS = 150;
const BETWEEN_APPROVALS_MS = 450;

export type KeyTimes = Record<
  'J shows the next card' | 'A shows the next card' | 'A settles' | 'Any key until its frame is presented',
  number[]
>;

/**
 * Presses a key. Each time runs from the browser's own stamp on that key to the end of the frame that shows the result:
 * another ticket's card, and word that the first one's file was written and read back.
 */
async function time(page: Page, key: 'j' | 'a'): Promise<number[]> {
  // As text, because the tool that runs this file would put calls to its own helpers into a function.
  await page.evaluate(`{
    const onCard = () => /BENCH-\\d+/.exec(document.querySelector('article')?.textContent ?? '')?.[0];
    const first = onCard();
    const pressed = new Promise((resolve) => addEventListener('keydown', resolve, { once: true, capture: true }));
    const painted = (isSo) => new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!isSo()) return;
        observer.disconnect();
        // At this priority it is the first task after the frame, ahead of what the page has put off until then.
        requestAnimationFrame(() => scheduler.postTask(() => {
          const now = performance.now();
          pressed.then(({ timeStamp }) => resolve(now - timeStamp));
        }, { priority: 'user-blocking' }));
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
    const said = () => document.querySelector('[aria-label="Your last decision"]').textContent;
    window.times = Promise.all([
      painted(() => onCard() !== undefined && onCard() !== first),
      ...(${key === 'a'} ? [painted(() => said().includes(first + ' Written once'))] : []),
    ]);
    undefined;
  }`);
  await page.keyboard.press(key);
  const times = await Promise.race([page.evaluate<number[]>('window.times'), sleep(10_000, undefined, { ref: false })]);
  if (!times) throw new Error(`Nothing came of pressing ${key.toUpperCase()}.`);
  return times;
}

export async function timeKeys(url: string, cookie: string): Promise<KeyTimes> {
  const browser = await chromium.launch({
    executablePath: findBrowser(),
    args: ['--disable-gpu', '--no-proxy-server'],
  });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: 'en-US' });
    const [name = '', value = ''] = cookie.split('=');
    await page.context().addCookies([{ name, value, url }]);
    await page.goto(`${url}/inbox`);
    await page.waitForURL(/item=/);
    // The browser's own figure also covers drawing the pixels. It is rounded to 8 ms, and leaves out what took under 16.
    await page.evaluate(`{
      window.presented = [];
      new PerformanceObserver((list) => {
        for (const { name, duration } of list.getEntries()) if (name === 'keydown') presented.push(duration);
      }).observe({ type: 'event', durationThreshold: 16 });
    }`);
    const times: Omit<KeyTimes, 'Any key until its frame is presented'> = {
      'J shows the next card': [],
      'A shows the next card': [],
      'A settles': [],
    };
    for (let count = -WARM_UPS; count < MOVES; count++) {
      await sleep(BETWEEN_MOVES_MS);
      const [shown = NaN] = await time(page, 'j');
      if (count >= 0) times['J shows the next card'].push(shown);
    }
    for (let count = -WARM_UPS; count < APPROVALS; count++) {
      await sleep(BETWEEN_APPROVALS_MS);
      await page.waitForFunction("!document.querySelector('[data-settling]')");
      const [shown = NaN, settled = NaN] = await time(page, 'a');
      if (count < 0) continue;
      times['A shows the next card'].push(shown);
      times['A settles'].push(settled);
    }
    return { ...times, 'Any key until its frame is presented': await page.evaluate<number[]>('window.presented') };
  } finally {
    await browser.close();
  }
}
