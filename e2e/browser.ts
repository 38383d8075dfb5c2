import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

/** The shell comes first: it opens a page in a third of the time. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

export function findOnPath(name: string): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

/** The browser to test in: the one that the developer names, else Playwright's own, else the system's. */
export function findBrowser(): string | undefined {
  if (process.env.COUNTERSIGN_TEST_BROWSER) return process.env.COUNTERSIGN_TEST_BROWSER;
  const own = chromium.executablePath();
  return existsSync(own) ? own : NAMES.map(findOnPath).find(Boolean);
}
