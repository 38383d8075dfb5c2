// “npm test”, which also works in a fresh clone. With “package”, it is “npm run test:package”.
import { fail, runNode } from './setup/run.mjs';
import { setUp } from './setup/set-up.mjs';

const PLAYWRIGHT = ['node_modules/@playwright/test/cli.js', 'test'];
const SUITES = {
  project: { unit: ['node_modules/vitest/vitest.mjs', 'run'], browser: PLAYWRIGHT },
  package: { package: [...PLAYWRIGHT, '--config', 'scripts/package-test'] },
};

const [target, ...extra] = process.argv.slice(2);
if (extra.length > 0) fail('This takes no arguments. To run some tests only, see docs/development.md.');

await setUp();

// One failure does not hide the others, and a machine with no browser still runs the unit tests.
const hasBrowser = await runNode(['--import', 'tsx', 'scripts/install-browser.ts']);
const failed = [];
for (const [name, args] of Object.entries(SUITES[target])) {
  if (name !== 'unit' && !hasBrowser) failed.push(`The ${name} tests could not run: there is no browser (see above).`);
  else if (!(await runNode(args, { stdout: process.stdout }))) failed.push(`The ${name} tests failed.`);
}
if (failed.length > 0) fail(failed.join('\n'));
