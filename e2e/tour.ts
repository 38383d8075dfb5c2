import { readdirSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import type { Page } from '@playwright/test';
import { strToU8, zipSync } from 'fflate';
import { CRM_TOOLS } from '../test/upstream/upstream';
import { applyPolicy } from './connected';
import { ADMIN, expect } from './fixtures';
import { learnerAt } from './lab/learner';
import { runAndAsk } from './lab/tasks';
import type { Server } from './server';
import { apiAs, open } from './work';

/** Each `page.tsx` under `app/` by its route, such as `/actions/[id]`. */
export const ROUTES = readdirSync(join(import.meta.dirname, '../app'), { recursive: true, encoding: 'utf8' })
  .filter((file) => /(^|[\\/])page\.tsx$/.test(file))
  .map((file) => dirname(file).split(sep))
  .map((parts) => `/${parts.filter((part) => !/^(\(.*\)|\.)$/.test(part)).join('/')}`)
  .sort();

/** The route that serves a path. One that names a part comes before one that takes anything there. */
export function routeOf(path: string) {
  return ROUTES.includes(path)
    ? path
    : ROUTES.find((route) => new RegExp(`^${route.replace(/\[.*?\]/g, '[^/]+')}$`).test(path));
}

export type Stop = [page: Page, address: string];

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const pathOf = (address: string) => new URL(address, 'http://any').pathname;

async function submitDialog(page: Page, opener: string, fields: Record<string, string> = {}) {
  await button(page, opener).click();
  for (const [name, value] of Object.entries(fields))
    await page.getByRole('dialog').locator(`[name=${name}]`).fill(value);
  await page.getByRole('dialog').locator('[type=submit]').click();
}

/** Cards that wait and cards that are done, of the sandbox and of a connector. */
async function work(admin: Page, server: Server): Promise<string[]> {
  const tools = {
    read_ticket: { tier: 'auto' },
    classify_ticket: { tier: 'auto' },
    write_result: { tier: 'approval' },
  };
  await applyPolicy(server, { tools: { ...tools, ...CRM_TOOLS } });
  const [agent, reviewer] = await Promise.all([apiAs(server, 'agent'), apiAs(server, 'reviewer')]);
  const { items } = await reviewer('GET /actions?state=pending');
  for (const [index, verdict] of ['approve', 'approve', 'reject'].entries())
    await reviewer(`POST /actions/${items[index].id}/decisions`, {
      verdict,
      fingerprint: items[index].fingerprint,
      reason: 'Seen.',
    });
  const { action: call } = await agent('POST /actions', {
    tool: 'crm__refund',
    input: { customer: 'C-88213', amount: 240 },
  });

  await open(admin, '/skills');
  const skill = '---\nname: tone\ndescription: Keeps replies polite.\n---\nBe brief and kind.\n';
  const buffer = Buffer.from(zipSync({ 'tone/SKILL.md': strToU8(skill) }));
  await admin.locator('[name=zip]').setInputFiles({ name: 'tone.zip', mimeType: 'application/zip', buffer });
  await admin.locator('form:has([name=zip]) [type=submit]').click();
  await admin.waitForURL(/actions|inbox/);
  const { items: waiting } = await reviewer('GET /actions?state=pending');
  const installing = waiting.at(-1);

  await server.cli('cases', 'add-action', call.id, '--name', 'Refunds wait');
  const { runId } = JSON.parse((await server.cli('eval', '--saved', '--against-policy', '--json')).stdout);

  await open(admin, '/notifications');
  await submitDialog(admin, 'Add a webhook', { name: 'Support', url: `${server.url}/api/v1/hook` });
  const webhook = await admin.getByRole('link', { name: 'Open it and test it' }).getAttribute('href');
  await agent('POST /actions', { tool: 'write_result', input: { path: 'results/hello.txt', content: 'Hello\n' } });
  return [
    `/actions/${items[0].id}`,
    `/actions/${call.id}`,
    `/actions/${installing.id}`,
    `/skills/${installing.input.digest}`,
    `/sessions/${items[0].sessionId}`,
    `/evals/runs/${runId}`,
    '/evals/case?name=Refunds+wait',
    '/tickets/SYN-001',
    '/inbox?tab=stopped',
    `/inbox/batch?item=${items[3].id}`,
    '/search?q=charged',
    webhook!,
  ];
}

/** A class of two. Bo is asked to review Ann's card, and has finished by being shown every answer. */
async function lab(trainer: Page, pages: Page[], server: Server): Promise<Stop[]> {
  const [ann, bo] = pages.map((page) => learnerAt(page, 'en'));
  await open(trainer, '/lab');
  await button(trainer, 'New class').click();
  await trainer.getByRole('checkbox').check();
  await trainer.locator('[name=name]').fill('Tuesday class');
  await trainer.keyboard.press('Enter');
  const link = await trainer.locator('pre').innerText();
  const board = pathOf(trainer.url());
  await ann.join(link, 'Ann');
  await bo.join(link, 'Bo');
  await button(trainer, 'Start the clock').click();
  for (const task of ['contract', 'harness', 'run', 'queue', 'recover', 'stale', 'unknown', 'tamper']) {
    await bo.showMe();
    await bo.next(task);
  }
  for (const task of ['contract', 'harness', 'run']) {
    await ann.showMe();
    await ann.next(task);
  }
  await runAndAsk(ann);
  const given = await bo.guide.getByRole('link', { name: bo.t('lab.guide.review') }).getAttribute('href');
  const seat = await trainer.getByRole('link', { name: 'Bo', exact: true }).getAttribute('href');
  const taught = [board, `${board}/debrief`, board.replace('lab', 'projector'), seat!];
  return [
    ...[...taught, ...['work', 'actions', 'log'].map((view) => `${seat}?view=${view}`)].map((each): Stop => [
      trainer,
      each,
    ]),
    [bo.page, server.url + given],
  ];
}

/**
 * Fills an installation, and answers where to look and as whom. A route without a parameter is found by itself; one with a
 * parameter needs an address here.
 */
export async function tour(admin: Page, server: Server, anotherBrowser: () => Promise<Page>): Promise<Stop[]> {
  const [stranger, ann, bo] = [await anotherBrowser(), await anotherBrowser(), await anotherBrowser()];
  const stops = (await work(admin, server)).map((address): Stop => [admin, address]);
  stops.push(...(await lab(admin, [ann, bo], server)));
  await ann.close();

  await open(admin, '/people');
  await submitDialog(admin, 'Invite someone');
  const invitation = await admin.getByRole('dialog').locator('pre').innerText();
  const { stdout } = await server.cli('password', 'reset', '--email', ADMIN.email);
  expect(stdout).toContain('/reset/');
  stops.push([stranger, pathOf(invitation)], [stranger, pathOf(stdout.trim())]);

  const readerOf = (route: string) =>
    route.startsWith('/course/') ? bo : ['/sign-in', '/class', '/agent'].includes(route) ? stranger : admin;
  const plain = ROUTES.filter((route) => route !== '/' && !route.includes('['));
  return [...plain.map((route): Stop => [readerOf(route), route]), ...stops].map(([page, address]) => [
    page,
    new URL(address, server.url).href,
  ]);
}
