import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type BrowserContext, type BrowserContextOptions, type Page } from '@playwright/test';
import { startServer, type Server } from './server';

export { expect };

export interface Account {
  name: string;
  email: string;
  password: string;
}

export function account(name: string): Account {
  return { name, email: `${name.toLowerCase()}@example.com`, password: `a long phrase for ${name}` };
}

export const ADMIN = account('Ada');

/** Takes a first-admin or invitation link through to being signed in, in either language. */
export async function join(page: Page, link: string, { name, email, password }: Account) {
  await page.goto(link);
  await page.locator('[name=name]').fill(name);
  await page.locator('[name=email]').fill(email);
  await page.locator('[name=password]').fill(password);
  await page.keyboard.press('Enter');
  await page.waitForURL(/\/(inbox|tickets)/);
}

export function joinAsFirstAdmin(page: Page, server: Server) {
  if (!server.setupLink) throw new Error(`The server printed no first-admin link:\n${server.output}`);
  return join(page, server.setupLink, ADMIN);
}

/** Answers the invitation's link. */
export async function invite(admin: Page, role: string) {
  await admin.goto('/people');
  await admin.getByRole('button', { name: 'Invite someone', exact: true }).click();
  await admin.getByRole('radio', { name: role }).check();
  await admin.getByRole('button', { name: 'Make the link', exact: true }).click();
  const link = await admin.getByRole('dialog').locator('pre').innerText();
  await admin.getByRole('button', { name: 'Done', exact: true }).click();
  return link;
}

/** Sends the sign-in form that the page is showing. */
export async function signIn(page: Page, { email, password }: Account) {
  await page.locator('[name=email]').fill(email);
  await page.locator('[name=password]').fill(password);
  await page.keyboard.press('Enter');
}

const WCAG = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

/** What axe finds against WCAG 2.2 AA and its own good practice, or against these rules or tags alone. */
export async function violationsOn(page: Page, values = [...WCAG, 'best-practice']) {
  const runOnly = { type: values.includes(WCAG[0]) ? 'tag' : 'rule', values } as const;
  // Loading axe takes longer than running it on most pages, so a page that has it is not given it again.
  const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : undefined;
  // There are no frames, and the newer mode opens a page of its own for each run.
  const axe = new AxeBuilder({ page, axeSource }).setLegacyMode().options({ runOnly, resultTypes: ['violations'] });
  return (await axe.analyze()).violations.map(({ id, nodes }) => ({ id, at: nodes.map(({ html }) => html) }));
}

export async function expectAccessible(page: Page) {
  expect(await violationsOn(page, WCAG)).toEqual([]);
}

interface Fixtures {
  /** Set with `test.use({ samples: true })`. */
  samples: boolean;
  /** The server's settings, set in the same way. */
  env: Record<string, string>;
  /** This test's own server. `page.goto('/inbox')` goes to it. */
  server: Server;
  /** `page`, signed in as the first admin. */
  admin: Page;
  /** A page in a browser of its own, for a second person. */
  anotherBrowser(options?: BrowserContextOptions): Promise<Page>;
}

export const test = base.extend<Fixtures>({
  samples: [false, { option: true }],
  env: [{}, { option: true }],
  async server({ samples, env }, provide, testInfo) {
    const server = await startServer({ samples, env });
    await provide(server);
    await server.remove();
    if (testInfo.status !== testInfo.expectedStatus) await testInfo.attach('server output', { body: server.output });
  },
  baseURL: ({ server }, provide) => provide(server.url),
  async page({ page }, provide) {
    // A hydration error is thrown in the browser and shows nowhere on the page.
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await provide(page);
    expect(errors).toEqual([]);
  },
  async admin({ page, server }, provide) {
    await joinAsFirstAdmin(page, server);
    await provide(page);
  },
  async anotherBrowser({ browser }, provide) {
    const contexts: BrowserContext[] = [];
    await provide(async (options) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});
