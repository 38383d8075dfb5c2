import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import type { Server } from './server';

export const BILLING = {
  key: 'T-1',
  description: 'I was charged twice for one order.',
  risk: 'low',
  source: 'synthetic',
};

/** The HTTP API as a new token of this role. Each call has a new idempotency key unless it is given one. */
export async function apiAs(server: Server, role: string, name = `${role}-program`) {
  const token = await server.token(role, name);
  return async (route: string, body?: object, key: string = randomUUID()) => {
    const [method, path] = route.split(' ');
    const headers = { authorization: `Bearer ${token}`, 'idempotency-key': key, connection: 'close' };
    return (await fetch(`${server.url}/api/v1${path}`, { method, headers, body: body && JSON.stringify(body) })).json();
  };
}

export function resultPath(server: Server, name = '') {
  return join(server.dataDir, 'workspaces/default/results', name);
}

export function results(server: Server) {
  return existsSync(resultPath(server)) ? readdirSync(resultPath(server)) : [];
}

export function result(server: Server, key: string) {
  return JSON.parse(readFileSync(resultPath(server, `${key}.json`), 'utf8'));
}

/**
 * Opens a page, and waits until its buttons have their scripts, which is when it starts to follow the log.
 * A streamed part arrives as a hidden copy, which would match a locator a second time until React has moved it.
 */
export async function open(page: Page, address: string) {
  const following = page.waitForRequest(/\/live\?/);
  await page.goto(address);
  await following;
  await page.waitForFunction(() => !document.querySelector('div[hidden][id^="S:"]'));
}

/** Presses a button that asks for a reason, gives one, and confirms. */
export async function withReason(page: Page, button: string | RegExp, reason: string, fill?: () => Promise<unknown>) {
  await page.getByRole('button', { name: button, exact: true }).click();
  const dialog = page.getByRole('dialog');
  await fill?.();
  await dialog.locator('[name=reason]').fill(reason);
  await dialog.locator('[type=submit]').click();
  await dialog.waitFor({ state: 'detached' });
}

export function panel(page: Page, name: string | RegExp) {
  return page.getByRole('region', { name });
}

/** Saves each ticket and runs it. */
export async function runTickets(server: Server, tickets = [BILLING]) {
  const intake = await apiAs(server, 'intake');
  const submissions = [];
  for (const ticket of tickets) {
    await intake('POST /tickets', ticket);
    submissions.push(await intake(`POST /tickets/${ticket.key}/runs`, {}));
  }
  return submissions;
}

/** Presses a key that acts at once, after the pause that the page asks for. */
export async function pressWhenReady(page: Page, key: string) {
  await page.waitForTimeout(410);
  await page.waitForFunction(() => !document.querySelector('[data-settling]'));
  await page.keyboard.press(key);
}

/** The deliberate step for what cannot be undone. */
export function tickIrreversible(page: Page) {
  return page.locator('#approval').getByRole('checkbox').check();
}

/** Opens a view that has items, and waits until it listens for keys, which is when it gives the first its address. */
export async function openInbox(page: Page, address = '/inbox') {
  await open(page, address);
  await page.waitForURL(/item=/);
}
