import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { test } from './connected';
import { expect, violationsOn } from './fixtures';
import { routeOf, ROUTES, tour } from './tour';
import { open } from './work';

const DESKTOP = { width: 1440, height: 900 };
/** The narrowest that WCAG asks for. It is tall, since axe takes a control that has yet to scroll clear of a bar for a small one. */
const PHONE = { width: 320, height: 2400 };
/** The rules whose answer can change with the width. */
const BY_WIDTH = ['target-size', 'scrollable-region-focusable', 'page-has-heading-one', 'link-name', 'button-name'];

test.use({ samples: true, env: { COUNTERSIGN_WEBHOOK_NETWORKS: '127.0.0.1' } });

/** What reaches past the window's side. Code keeps its lines, and scrolls inside its own box. */
function overflowing() {
  const past = (element: Element) => {
    const { left, right, width } = element.getBoundingClientRect();
    return (
      width > 1 &&
      (right > innerWidth + 1 || left < -1) &&
      !element.parentElement?.closest('pre, .cm-scroller, .sr-only, .max-sm\\:sr-only, thead')
    );
  };
  const scrolling = [document.documentElement, ...document.querySelectorAll('main')].filter(
    ({ scrollWidth, clientWidth }) => scrollWidth > clientWidth,
  );
  return [
    ...scrolling,
    ...[...document.body.querySelectorAll('*')].filter((each) => each.checkVisibility() && past(each)),
  ]
    .slice(0, 3)
    .map(({ outerHTML }) => outerHTML.slice(0, 200));
}

async function faultsOn(page: Page) {
  const light = await violationsOn(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  // The theme changes nothing but colours.
  const dark = await violationsOn(page, ['color-contrast', 'link-in-text-block']);
  await page.setViewportSize(PHONE);
  const phone = await violationsOn(page, BY_WIDTH);
  const sideways = await page.evaluate(overflowing);
  return Object.entries({ light, dark, phone, sideways }).filter(([, faults]) => faults.length > 0);
}

test('every page passes axe in both themes, and fits a phone', async ({ admin, server, anotherBrowser }) => {
  test.setTimeout(600_000);
  const stops = await tour(admin, server, anotherBrowser);
  const visited = new Set<string | undefined>();
  for (const [page, address] of stops) {
    await page.setViewportSize(DESKTOP);
    // Without transitions, a colour is never measured between the two themes.
    await page.emulateMedia({ colorScheme: 'light', reducedMotion: 'reduce' });
    const response = await page.goto(address);
    expect.soft([address, response?.status()]).toEqual([address, 200]);
    visited.add(routeOf(new URL(page.url()).pathname));
    await expect(page).toHaveTitle(/Countersign/);
    expect.soft(await faultsOn(page), address).toEqual([]);
  }
  await admin.goto('/no/such/page');
  expect.soft(await faultsOn(admin), 'the page that is not found').toEqual([]);

  // The start page only leads on.
  expect(
    ROUTES.filter((route) => !visited.has(route)),
    'add an address for each of these to tour.ts',
  ).toEqual(['/']);
});

test('a chosen theme outlasts a reload and overrides the system’s', async ({ admin: page }) => {
  const ground = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const [light, dark] = ['rgb(255, 255, 255)', 'rgb(16, 19, 25)'];
  await page.getByRole('button', { name: 'Dark theme' }).click();
  await expect.poll(ground).toBe(dark);
  await page.reload();
  expect(await ground()).toBe(dark);

  await page.emulateMedia({ colorScheme: 'dark' });
  await page.getByRole('button', { name: 'Light theme' }).click();
  await expect.poll(ground).toBe(light);
  await page.getByRole('button', { name: 'Follow the system’s theme' }).click();
  await expect.poll(ground).toBe(dark);
});

test('a page says when the next one is loading, and when the server is away', async ({ admin: page, server }) => {
  await open(page, '/sessions');
  await page.route(/\/actions\?/, async (route) => {
    await expect(page.getByRole('progressbar', { name: 'Loading' })).toBeVisible();
    await route.continue();
  });
  await page.getByRole('link', { name: 'Actions', exact: true }).click();
  await page.waitForURL('/actions');
  await expect(page.getByRole('progressbar')).toBeHidden();

  await server.stop();
  await expect(page.getByText('The server is not answering')).toBeVisible();
  await server.restart();
  await expect(page.getByText('The server is not answering')).toBeHidden();
});

test('the log page follows the check of a long log through to its verdict', async ({ admin: page, server }) => {
  const file = join(server.dataDir, 'many.csv');
  writeFileSync(
    file,
    `key,description\n${Array.from({ length: 5000 }, (_, row) => `T-${row},Late parcel`).join('\n')}`,
  );
  await server.cli('import', file);

  const first = await page.goto('/log');

  expect(await first!.text()).toContain('Progress of the check');
  await expect(page.getByRole('button', { name: 'Check again' })).toBeVisible({ timeout: 60_000 });
  await expect(page.getByText(/Intact: 5,\d{3} events/)).toBeVisible();
});
