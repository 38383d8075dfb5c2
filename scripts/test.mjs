// “npm test”, which also works in a fresh clone. “npm run test:postgres” and “test:package” come here too.
import { fail, runNode } from './setup/run.mjs';
import { setUp } from './setup/set-up.mjs';

const VITEST = ['node_modules/vitest/vitest.mjs', 'run'];
const PLAYWRIGHT = ['node_modules/@playwright/test/cli.js', 'test'];
const SUITES = {
  project: { unit: VITEST, browser: PLAYWRIGHT },
  postgres: { PostgreSQL: [...VITEST, '--mode', 'postgres'] },
  package: { package: [...PLAYWRIGHT, '--config', 'scripts/package-test'] },
};

const [target, ...extra] = process.argv.slice(2);
if (extra.length > 0) fail('This takes no arguments. To run some tests only, see docs/development.md.');

await setUp();

// One failure does not hide the others, and a machine with no browser still runs the unit tests.
const needsBrowser = (args) => args[0] === PLAYWRIGHT[0];
const hasBrowser =
  Object.values(SUITES[target]).some(needsBrowser) &&
  (await runNode(['--import', 'tsx', 'scripts/install-browser.ts']));
const failed = [];
for (const [name, args] of Object.entries(SUITES[target])) {
  if (needsBrowser(args) && !hasBrowser)
    failed.push(`The ${name} tests could not run: there is no browser (see above).`);
  else if (!(await runNode(args, { stdout: process.stdout }))) failed.push(`The ${name} tests failed.`);
}
if (failed.length > 0) fail(failed.join('\n'));
