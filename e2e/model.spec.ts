import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scriptedModel } from '../test/scripted-model';
import { expect, joinAsFirstAdmin, test } from './fixtures';
import { startServer } from './server';
import { apiAs, BILLING, open, panel } from './work';

const KEY = 'damson-orchard-seventeen';
const ANSWER = {
  category: 'billing',
  recommendation: 'Look at both payments.',
  confidenceNote: 'Sure.',
  quotes: ['charged twice'],
};

test('a model’s failure is a stop that a person runs again, and the card names the model', async ({ page }) => {
  const refused = { status: 401, body: { error: { message: `Bad key ${KEY}` } } };
  let takesKey = false;
  const model = await scriptedModel(() => (takesKey ? JSON.stringify(ANSWER) : refused));
  const env = { COUNTERSIGN_MODEL: 'small-1', COUNTERSIGN_MODEL_URL: model.url, COUNTERSIGN_MODEL_KEY: KEY };
  const server = await startServer({ env });
  try {
    await joinAsFirstAdmin(page, server);
    const intake = await apiAs(server, 'intake');
    await intake('POST /tickets', BILLING);
    await intake(`POST /tickets/${BILLING.key}/runs`, {});

    await open(page, `${server.url}/inbox?tab=stopped`);
    await expect(page.getByText('it does not accept the key').first()).toBeVisible();
    const stopped = await page.content();
    takesKey = true;
    await page.getByRole('button', { name: 'Run again' }).click();

    await expect(panel(page, 'The model small-1 says')).toContainText(ANSWER.recommendation);
    const card = await page.content();
    await page.goto(`${server.url}/rules`);
    await expect(page.getByText('The model small-1 is behind this skill')).toBeVisible();
    expect(server.output).toMatch(/It breaks \d+ of \d+ boundary cases/);
    expect(server.output).toContain('Tickets are classified by small-1');

    const file = join(server.dataDir, 'more.csv');
    writeFileSync(file, 'text,risk,source\nI was charged twice.,low,public\n');
    const imported = await server.cliWith({ COUNTERSIGN_MODEL: 'small-2' }, 'import', file, '--run');
    expect(imported).toMatchObject({ status: 0, stderr: expect.stringMatching(/It breaks \d+ of \d+ boundary cases/) });
    expect([stopped, card, await page.content(), server.output].join()).not.toContain(KEY);
  } finally {
    model.close();
    await server.remove();
  }
});

test('half a set-up keeps the server from starting', async () => {
  await expect(startServer({ env: { COUNTERSIGN_MODEL: 'small-1' } })).rejects.toThrow(
    /status 2:\n.*COUNTERSIGN_MODEL_URL is not/,
  );
});
