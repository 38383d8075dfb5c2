import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Page } from '@playwright/test';
import { mcpClient } from '../test/mcp';
import { scriptedModel } from '../test/scripted-model';
import { expect, expectAccessible, test } from './fixtures';
import type { Server } from './server';
import { open } from './work';

const HELLO = { path: 'results/hello.txt', content: 'Hello' };
const run = promisify(execFile);

async function makeToken(page: Page, name = 'triage') {
  await open(page, '/connect');
  await page.getByLabel('The agent’s name').fill(name);
  await page.getByRole('button', { name: 'Make token' }).click();
  await expect(page.getByText(`Waiting for ${name}…`)).toBeVisible();
  return page.locator('pre').first().innerText();
}

/** What the page gives to paste for a client. */
async function setUpFor(page: Page, client: string) {
  await page.getByRole('tab', { name: client, exact: true }).click();
  return page.getByRole('tabpanel', { name: client, exact: true }).locator('pre').allInnerTexts();
}

async function approveFirstCall(page: Page, server: Server) {
  await expect(page.getByText(/^The first call from .* has arrived$/)).toBeVisible({ timeout: 30_000 });
  await page.getByRole('link', { name: 'Review it' }).click();
  await page.getByRole('button', { name: /^Approve and/ }).click();
  await expect(page.getByText('Written once, and read back')).toBeVisible();
  expect(readFileSync(join(server.dataDir, 'workspaces/default', HELLO.path), 'utf8')).toBe('Hello');
}

test('the page shows a client connect and call, and never shows the token again', async ({ admin: page, server }) => {
  const name = `<b>it's</b> $(me)`;
  const token = await makeToken(page, name);
  await expectAccessible(page);

  const [command] = await setUpFor(page, 'Claude Code');
  const words = (await run('sh', ['-c', `claude() { printf '%s\\n' "$@"; }\n${command}`])).stdout.trim().split('\n');
  expect(words).toEqual([
    'mcp',
    'add',
    '--transport',
    'http',
    'countersign',
    `${server.url}/mcp`,
    '--header',
    `Authorization: Bearer ${token}`,
  ]);
  const { url, headers } = JSON.parse((await setUpFor(page, 'Cursor'))[0]!).mcpServers.countersign;
  const mcp = await mcpClient(url, headers.Authorization.replace('Bearer ', ''), '2025-11-25');
  await expect(page.getByText(`${name} has connected.`)).toBeVisible();
  await mcp.call('read_ticket', { key: 'missing' });

  await expect(page.getByText('the call was refused or stopped')).toBeVisible();
  await expect(page.locator('pre').first()).toHaveText(token);
  await expectAccessible(page);
  await page.reload();
  await expect(page.getByText(`The first call from ${name} has arrived`)).toBeVisible();
  expect([await page.content(), page.url(), server.output].join()).not.toContain(token);
  await mcp.client.close();
});

test('the curl command makes a card', async ({ admin: page, server }) => {
  await makeToken(page);
  const [command] = await setUpFor(page, 'curl');

  expect(JSON.parse((await run('sh', ['-c', command!], { env: { PATH: process.env.PATH } })).stdout).outcome).toBe(
    'approval_required',
  );
  await approveFirstCall(page, server);
});

/** All that each program lacks is a model, which here is the scripted one. Nothing else can be reached or traced. */
const MODELS = {
  'AI SDK': `import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
    const model = createOpenAICompatible({ name: 'scripted', baseURL: process.env.OPENAI_BASE_URL })('scripted');`,
  'OpenAI Agents SDK': `import { OpenAIProvider, setDefaultModelProvider, setTraceProcessors } from '@openai/agents';
    setTraceProcessors([]);
    setDefaultModelProvider(new OpenAIProvider({ baseURL: process.env.OPENAI_BASE_URL, apiKey: 'none', useResponses: false }));`,
};

for (const [client, preamble] of Object.entries(MODELS)) {
  test(`the ${client} completes an approved call with the code that the page gives`, async ({
    admin: page,
    server,
  }) => {
    const model = await scriptedModel(({ messages }) =>
      messages.at(-1)!.role === 'tool'
        ? `The tool said: ${messages.at(-1)!.text}`
        : { tool: 'write_result', input: HELLO },
    );
    try {
      const token = await makeToken(page);
      const [commands, code] = await setUpFor(page, client);
      expect(commands).toContain(`export COUNTERSIGN_TOKEN='${token}'`);
      const env = { COUNTERSIGN_TOKEN: token, OPENAI_BASE_URL: model.url, OPENAI_AGENTS_DISABLE_TRACING: '1' };

      const [{ stdout }] = await Promise.all([
        run(process.execPath, ['--input-type=module', '-e', `${preamble}\n${code}`], { env }),
        approveFirstCall(page, server),
      ]);

      expect(stdout).toMatch(/^The tool said: .*results\/hello\.txt/);
      expect(model.requests.map(({ tools }) => tools.includes('wait_for_action'))).toEqual([true, true]);
    } finally {
      model.close();
    }
  });
}
