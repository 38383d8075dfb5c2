import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { aftermath } from './crash/aftermath';
import { createClient, decide, write } from './crash/client';
import { killAtEachStep } from './crash/each-step';
import { test } from './crash/fixture';
import { killUnderLoad } from './crash/under-load';

// Each kill costs a start of the server, which a busy machine makes several times slower.
test.describe.configure({ timeout: 600_000 });

test('a kill before or after any step of a write breaks no promise', async ({ installation }) => {
  const summary = await killAtEachStep(installation);

  expect(summary.violations).toEqual([]);
  const essentials = expect.arrayContaining(['COMMIT #3', expect.stringMatching(/^(link|rename|unlink) in results/)]);
  expect(Object.values(summary.steps)).toEqual([essentials, essentials, essentials]);
  // Nothing else touches these files, so reading back can always tell.
  expect(Object.keys(summary.recoveries).sort()).toEqual(['done', 'failed']);
});

test('kills at random under load break no promise', async ({ installation }) => {
  const summary = await killUnderLoad(installation, { kills: 8, seed: 1 });

  expect(summary.violations).toEqual([]);
  expect(summary.cycles).toBeGreaterThan(8);
  expect(summary.killsInsideAWrite).toBeGreaterThan(0);
});

test('the oracle notices a dropped commit, a repeated write and a partial file', async ({ installation }) => {
  const client = createClient(installation.tokens);
  const server = await installation.start();
  for (const [how, verdict] of [
    ['writeTwice', 'approve'],
    ['dropCommit', 'reject'],
  ]) {
    const { answer } = await client.send(server, write('ada', how, `results/${how}.txt`, 'whole\n'));
    await server.order('sabotage', { how });
    await client.send(server, decide('rae', verdict, answer.action));
  }
  writeFileSync(join(installation.dataDir, 'workspaces/default/results/partial.txt'), 'who');
  await server.kill();

  const { violations } = await aftermath(installation, client);

  expect(violations.map((violation) => violation.split(':')[0])).toEqual(
    expect.arrayContaining(['lost decision', 'repeated effect', 'stray file']),
  );
});
