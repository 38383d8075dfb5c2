// Installs a browser for the tests, unless there is one.
import { spawnSync } from 'node:child_process';
import { findBrowser, findOnPath } from '../e2e/browser';

/** Each with a font for the Chinese pages. */
const OTHER_PACKAGE_MANAGERS = {
  dnf: ['install', '-y', 'chromium', 'google-noto-sans-cjk-fonts'],
  apk: ['add', 'chromium', 'font-noto-cjk'],
  pacman: ['-S', '--noconfirm', '--needed', 'chromium', 'noto-fonts-cjk'],
};

const isRoot = process.getuid?.() === 0;

function run(command: string, args: string[]): boolean {
  console.error(`> ${command} ${args.join(' ')}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  // On Windows, the commands that npm installs are batch files.
  return spawnSync(command, args, { env, stdio: 'inherit', shell: process.platform === 'win32' }).status === 0;
}

/** Never asks for a password. */
function canRunAsRoot(command: string): boolean {
  return findOnPath(command) !== undefined && (isRoot || spawnSync('sudo', ['-n', 'true']).status === 0);
}

function runAsRoot(command: string, args: string[]): boolean {
  return isRoot ? run(command, args) : run('sudo', ['-n', command, ...args]);
}

function fromDebian(): boolean {
  if (!canRunAsRoot('apt-get')) return false;
  // One dead source fails the update, and the others may still have the package.
  runAsRoot('apt-get', ['update']);
  // On Ubuntu the name is only an alias for a snap, which does not run in a container.
  const name = ['chromium-headless-shell', 'chromium'].find((each) =>
    spawnSync('apt-cache', ['show', each], { encoding: 'utf8' }).stdout.split('\n').includes(`Package: ${each}`),
  );
  return (
    name !== undefined && runAsRoot('apt-get', ['install', '-y', '--no-install-recommends', name, 'fonts-noto-cjk'])
  );
}

function fromPlaywright(): boolean {
  return run('playwright', ['install', '--no-shell', ...(canRunAsRoot('apt-get') ? ['--with-deps'] : []), 'chromium']);
}

function fromOtherPackageManager(): boolean {
  return Object.entries(OTHER_PACKAGE_MANAGERS).some(([name, args]) => canRunAsRoot(name) && runAsRoot(name, args));
}

if (!findBrowser()) {
  console.error('The tests need a browser, and none was found. Installing Chromium.');
  // Debian's comes first: it brings its libraries, and networks that allow only package mirrors can reach it.
  if (![fromDebian, fromPlaywright, fromOtherPackageManager].some((install) => install() && findBrowser())) {
    console.error(
      'No browser could be installed. Install Chromium or Chrome, and if it is not on PATH as chromium, ' +
        'chromium-browser or google-chrome, set COUNTERSIGN_TEST_BROWSER to its program file.',
    );
    process.exit(1);
  }
}
