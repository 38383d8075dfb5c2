import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';
import { apiAs, BILLING, result, results } from './work';

const FIELDS = {
  idempotencyKey: 'first',
  ticketKey: 'T-1',
  ticketVersion: '1',
  category: 'billing',
  recommendation: 'Reverse it.\n</output><script>alert(1)</script>',
  confidenceNote: 'No records were seen.',
  evidence: '[{"kind": "quote", "text": "charged twice"}]',
};

async function post(page: Page, fields: Record<string, string>) {
  for (const [name, value] of Object.entries(fields)) await page.locator(`#post-suggestion [name=${name}]`).fill(value);
  const [response] = await Promise.all([
    page.waitForResponse((each) => each.request().method() === 'POST'),
    page.locator('[type=submit]').click(),
  ]);
  await page.waitForLoadState();
  if (fields.token) expect(await response.text()).not.toContain(fields.token);
  return JSON.parse((await page.locator('output#answer').textContent())!);
}

test.describe('with JavaScript off', () => {
  test.use({ javaScriptEnabled: false });

  test('an agent posts a suggestion through the server action, and a person’s approval writes it', async ({
    page,
    server,
  }) => {
    const reviewer = await apiAs(server, 'reviewer');
    await reviewer('POST /tickets', BILLING);
    const token = await server.token('agent');
    await page.goto('/agent');

    const answer = await post(page, { token, ...FIELDS });

    expect(answer).toMatchObject({ outcome: 'approval_required', suggestion: { evidence: [{ status: 'verified' }] } });
    expect(await post(page, { token })).toEqual(answer);
    expect(results(server)).toEqual([]);
    await reviewer(`POST /actions/${answer.action.id}/decisions`, {
      verdict: 'approve',
      fingerprint: answer.action.fingerprint,
    });
    expect(result(server, 'T-1').recommendation).toBe(FIELDS.recommendation);
    expect((await post(page, { token })).outcome).toBe('done');
  });

  test('each mistake comes back as a problem, and a sign-in counts for nothing there', async ({
    admin: page,
    server,
  }) => {
    await (
      await apiAs(server, 'intake')
    )('POST /tickets', BILLING);
    const token = await server.token('agent');
    await page.goto('/agent');

    for (const [code, change] of [
      ['unauthenticated', { token: '' }],
      ['forbidden', { token: await server.token('auditor') }],
      ['idempotency_key_missing', { idempotencyKey: '' }],
      ['invalid_input', { evidence: 'charged twice' }],
      ['invalid_input', { ticketVersion: 'one' }],
      ['stale', { ticketVersion: '2' }],
      ['secret_in_input', { confidenceNote: token }],
    ] as const) {
      expect(await post(page, { token, ...FIELDS, ...change })).toMatchObject({ code });
    }
    expect([(await (await apiAs(server, 'auditor'))('GET /actions')).items, results(server)]).toEqual([[], []]);
  });
});

test.describe('on the samples', () => {
  test.use({ samples: true });

  test('the script in the docs posts its suggestion, once', async ({ server }) => {
    const env = { COUNTERSIGN_TOKEN: await server.token('agent') };
    const run = async () =>
      JSON.parse(
        (await promisify(execFile)(process.execPath, ['docs/examples/post-suggestion.mjs', server.url], { env }))
          .stdout,
      );

    const answer = await run();

    expect(answer).toMatchObject({ outcome: 'approval_required', action: { scope: ['results/SYN-001.json'] } });
    expect(await run()).toEqual(answer);
    expect(server.output).not.toContain('origin');
  });
});
