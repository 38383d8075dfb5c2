import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** The browser to test in. With none, Playwright uses the one that it installs itself. */
export function findBrowser(): string | undefined {
  const { COUNTERSIGN_TEST_BROWSER, PATH = '' } = process.env;
  const candidates = NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  return COUNTERSIGN_TEST_BROWSER || candidates.find((path) => existsSync(path));
}
