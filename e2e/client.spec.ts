import { execFile } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Countersign } from 'countersign/client';
import { expect, test } from './fixtures';
import { expectTypedClient } from './typed-client';

test('the built client has its types, and needs no other package', async ({ server }) => {
  const folder = join(server.dataDir, 'project');
  for (const part of ['package.json', 'dist/client'])
    cpSync(part, join(folder, 'node_modules/countersign', part), { recursive: true });

  await expectTypedClient(folder);
});

test('the manual’s exchange goes from a suggestion through a question to the result', async ({ server }) => {
  const reviewer = new Countersign({ url: server.url, token: await server.token('reviewer') });
  await reviewer.saveTicket({
    key: 'SYN-001',
    description: '说明书与产品描述不一致',
    risk: 'medium',
    source: 'synthetic',
  });
  const env = { COUNTERSIGN_TOKEN: await server.token('agent') };
  const script = () => promisify(execFile)(process.execPath, ['docs/examples/exchange.mjs', server.url], { env });
  async function card(revision: number) {
    const pending = async () => (await reviewer.actions({ state: 'pending' }).next()).value;
    await expect.poll(pending).toMatchObject({ revision });
    return pending();
  }

  const running = script();
  await reviewer.decide(await card(1), { verdict: 'request_info', reason: 'Which page?' });
  await reviewer.decide(await card(2), { verdict: 'approve' });

  expect((await running).stdout).toBe(
    'Waiting for a reviewer.\nQuestion: Which page?\nWritten: results/SYN-001.json\n',
  );
  expect(readFileSync(join(server.dataDir, 'workspaces/default/results/SYN-001.json'), 'utf8')).toContain(
    'Ask which page',
  );
  expect((await script()).stdout).toBe('Waiting for a reviewer.\nWritten: results/SYN-001.json\n');
  const [, body] = readFileSync('docs/examples/exchange.mjs', 'utf8').split(/^(?=import)/m);
  expect(readFileSync('docs/api.md', 'utf8')).toContain(body);
});
