import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { matchesLockfile } from '../scripts/setup/install.mjs';
import { digestOfSources } from '../scripts/setup/sources.mjs';

let root: string;
beforeEach(() => void (root = mkdtempSync(join(tmpdir(), 'countersign-setup-'))));
afterEach(() => rmSync(root, { recursive: true }));

function write(path: string, content: string) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), content, { mode: 0o755 });
}

describe('a build', () => {
  test('is out of date when a source is edited or renamed', () => {
    write('lib/a.ts', 'one');
    const digests = [digestOfSources(root)];
    write('lib/a.ts', 'two');
    digests.push(digestOfSources(root));
    renameSync(join(root, 'lib/a.ts'), join(root, 'lib/b.ts'));
    digests.push(digestOfSources(root));
    expect(new Set(digests).size).toBe(3);
  });

  test('stays current when data, tests and docs change, or a source is saved unchanged', () => {
    write('lib/a.ts', 'one');
    const before = digestOfSources(root);
    for (const path of ['lib/a.ts', 'lib/a.test.ts', 'lib/.a.ts.swp', 'docs/a.md', 'my-data/a.db']) write(path, 'one');
    expect(digestOfSources(root)).toBe(before);
  });
});

test('an install counts once npm has finished it, and until the lockfile moves on', () => {
  const lockfile = (packages: object) => JSON.stringify({ packages });
  const a = { 'node_modules/a': { version: '1.0.0' } };
  write('package-lock.json', lockfile({ '': {}, ...a, 'node_modules/mac': { version: '1.0.0', optional: true } }));
  write('node_modules/a/package.json', '{}');
  expect(matchesLockfile(root)).toBe(false);
  write('node_modules/.package-lock.json', lockfile(a));
  expect(matchesLockfile(root)).toBe(true);
  write('package-lock.json', lockfile({ 'node_modules/a': { version: '1.0.1' } }));
  expect(matchesLockfile(root)).toBe(false);
  write('package-lock.json', lockfile(a));
  rmSync(join(root, 'node_modules/a'), { recursive: true });
  expect(matchesLockfile(root)).toBe(false);
});

test.each([
  ['18.20.4', 1],
  ['9.11.2', 1],
  ['25.9.0', 1],
  ['26.0.0', 0],
  ['100.0.0', 0],
])('the check of Node %s exits with %i', (version, expected) => {
  const code = `Object.defineProperty(process.versions, 'node', { value: '${version}' }); require('./scripts/check-node.cjs')`;
  const { status, stderr } = spawnSync(process.execPath, ['--eval', code], { encoding: 'utf8' });
  expect([status, stderr.includes(`this is ${version}`)]).toEqual([expected, expected === 1]);
});

describe.skipIf(process.platform === 'win32')('getting a browser', () => {
  const INSTALLS = 'case "$*" in *install*) : > "$PATH/chromium";; esac';
  const DEBIAN = { 'apt-get': INSTALLS, 'apt-cache': 'echo "Package: chromium"' };

  /** Runs the installer with nothing on PATH but these stand-ins, and lists the ones that were asked to install. */
  function installWith(commands: Record<string, string>) {
    write('calls', '');
    write('bin/sudo', '#!/bin/sh\nshift; exec "$@"');
    symlinkSync('/usr/bin/true', join(root, 'bin/true'));
    for (const [name, body] of Object.entries(commands)) {
      write(`bin/${name}`, `#!/bin/sh\necho "${name} $*" >> "$HOME/calls"\n${body}`);
    }
    const { status, stderr } = spawnSync(process.execPath, ['--import', 'tsx', 'scripts/install-browser.ts'], {
      env: { PATH: join(root, 'bin'), HOME: root, PLAYWRIGHT_BROWSERS_PATH: root },
      encoding: 'utf8',
    });
    return { status, stderr, tried: readFileSync(join(root, 'calls'), 'utf8').match(/^\S+(?= install)/gm) ?? [] };
  }

  test.each([
    ['one is there', { ...DEBIAN, chromium: '' }, []],
    ['Debian', { ...DEBIAN, playwright: INSTALLS }, ['apt-get']],
    ['Ubuntu', { ...DEBIAN, 'apt-cache': '', playwright: INSTALLS }, ['playwright']],
    ['Fedora, where the download fails', { playwright: 'exit 1', dnf: INSTALLS }, ['playwright', 'dnf']],
  ])('%s', (_name, commands, tried) => {
    expect(installWith(commands)).toMatchObject({ status: 0, tried });
  });

  test('says what to do when nothing works', () => {
    expect(installWith({ ...DEBIAN, 'apt-get': 'exit 100', playwright: 'exit 1' })).toEqual({
      status: 1,
      tried: ['apt-get', 'playwright'],
      stderr: expect.stringContaining('set COUNTERSIGN_TEST_BROWSER'),
    });
  });
});
