import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { test as base, expect } from '@playwright/test';
import { expectTypedClient } from '../../e2e/typed-client';
import { ADMIN, join as joinBy } from '../../e2e/fixtures';

const ROOT = join(import.meta.dirname, '../..');
// Without these flags, a broken install would send npx to the registry for a package of that name.
const COUNTERSIGN = ['--offline', '--no', '--', 'countersign'];

/** A newcomer's environment, without what “npm run”, Playwright and the developer have added to it. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(COUNTERSIGN_|FORCE_COLOR|npm_(package_|config_(local_)?prefix))/.test(name),
  ),
);

async function run(cwd: string, command: string, ...args: string[]) {
  return (await promisify(execFile)(command, args, { cwd, env })).stdout.trim();
}

const test = base.extend<{ folder: string }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async folder({}, provide) {
    const folder = mkdtempSync(join(tmpdir(), 'countersign-package-'));
    writeFileSync(join(folder, 'package.json'), JSON.stringify({ allowScripts: { 'better-sqlite3': false } }));
    await provide(folder);
    rmSync(folder, { recursive: true, force: true });
  },
});

const SOURCES: Record<string, (folder: string) => Promise<string>> = {
  'a tarball': async (folder) => `./${await run(ROOT, 'npm', 'pack', '--silent', '--pack-destination', folder)}`,
  'the last commit, by a git URL': async () => `git+${pathToFileURL(ROOT).href}`,
};

for (const [name, source] of Object.entries(SOURCES)) {
  test(`installed from ${name}, it does the main job`, async ({ folder, page }) => {
    await run(folder, 'npm', 'install', '--no-audit', await source(folder));
    await expectTypedClient(folder);

    // In a group of its own, because the shell that npx starts passes no signal on.
    const server = spawn('npx', [...COUNTERSIGN, 'serve', '--port', '0'], { cwd: folder, env, detached: true });
    const closed = once(server, 'close');
    const output = { stdout: '', stderr: '' };
    server.stdout.setEncoding('utf8').on('data', (chunk) => (output.stdout += chunk));
    server.stderr.setEncoding('utf8').on('data', (chunk) => (output.stderr += chunk));
    try {
      await expect
        .poll(() => output, { timeout: 60_000 })
        .toEqual({ stdout: expect.stringMatching(/^Countersign is ready at [^]*\/join\/\S+\n/), stderr: '' });
      const faults: string[] = [];
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('response', (response) => response.status() >= 400 && faults.push(response.url()));

      await joinBy(page, /http\S+\/join\/\S+/.exec(output.stdout)![0], ADMIN);
      await page
        .getByRole('link', { name: /SYN-001/ })
        .first()
        .click();
      await expect(page.getByText('results/SYN-001.json').first()).toBeVisible();
      // Only the style sheet sets this.
      await expect(page.getByRole('main')).toHaveCSS('overflow-y', 'auto');

      const result = join(folder, 'countersign-data/workspaces/default/results/SYN-001.json');
      expect(existsSync(result)).toBe(false);
      await page.getByRole('button', { name: /^Approve and create/ }).click();
      await expect.poll(() => existsSync(result)).toBe(true);
      expect(JSON.parse(readFileSync(result, 'utf8'))).toMatchObject({
        ticketKey: 'SYN-001',
        category: 'documentation',
      });

      expect(JSON.parse(await run(folder, 'npx', ...COUNTERSIGN, 'verify', '--json')).verdict).toBe('intact');
      expect(faults).toEqual([]);
      expect(output.stderr).toBe('');
    } finally {
      if (server.exitCode === null) process.kill(-server.pid!, 'SIGTERM');
      await closed;
    }
  });
}
