import { randomUUID } from 'node:crypto';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './fixtures';
import { apiAs, BILLING } from './work';

function file(content: string | Buffer) {
  const path = test.info().outputPath(randomUUID());
  writeFileSync(path, content);
  return path;
}

test('wrong usage is status 2, and a refusal status 1, with nothing on standard output', async ({ server }) => {
  await server.token('agent', 'taken');
  for (const [status, ...args] of [
    [2],
    [2, 'frobnicate'],
    [2, 'log'],
    [2, 'verify', '--fast'],
    [2, 'token', 'create', '--role', 'root', '--name', 'x'],
    [2, 'import', 'a.csv', '--risk', 'huge'],
    [2, 'serve', '--port', 'eighty'],
    [1, 'serve', '--port', new URL(server.url).port, '--no-samples'],
    [1, 'token', 'create', '--role', 'admin', '--name', 'taken'],
    [1, 'import', join(server.dataDir, 'missing.csv')],
    [1, 'policy', 'check', server.dataDir],
  ] as [number, ...string[]][]) {
    expect([args, await server.cli(...args)]).toEqual([
      args,
      { status, stdout: '', stderr: expect.stringMatching(/\w/) },
    ]);
  }
});

test('a policy applied from the command line holds for the running server’s next request', async ({ server }) => {
  const agent = await apiAs(server, 'agent');
  const write = () => agent('POST /actions', { tool: 'write_result', input: { path: 'results/a', content: 'a' } });
  const { action } = await write();
  const shown = (await server.cli('policy', 'show')).stdout;

  expect(await server.cli('policy', 'check', file(`\ufeff${shown.replaceAll('\n', '\r\n')}`))).toMatchObject({
    status: 0,
  });
  expect(await server.cli('policy', 'apply', file('tools:\n  write_result: { teir: auto }\n'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('line 2'),
  });
  expect(await server.cli('policy', 'check', file(Buffer.from(`\ufeff${shown}`, 'utf16le')))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('UTF-8'),
  });
  expect(
    await server.cli('policy', 'apply', file(shown.replace('mode: confirm_writes', 'mode: read_only'))),
  ).toMatchObject({ status: 0 });

  expect([(await write()).code, (await agent(`GET /actions/${action.id}`)).state]).toEqual(['refused', 'stale']);
});

test('import previews, stores, and reports a bad row', async ({ server }) => {
  const csv = file('Issue key,Summary,Priority\nA-1,Charged twice,High\nA-2,No priority,\na/b,Bad key,Low\n');
  const agent = await apiAs(server, 'agent');

  const preview = await server.cli('import', csv, '--source', 'public', '--risk', 'low', '--dry-run', '--json');

  const { tickets, problems } = JSON.parse(preview.stdout);
  expect([preview.status, tickets, problems]).toMatchObject([
    1,
    [
      { key: 'A-1', risk: 'high', source: 'public' },
      { key: 'A-2', risk: 'low' },
    ],
    [{ row: 4 }],
  ]);
  expect((await agent('GET /tickets')).items).toEqual([]);
  expect(await server.cli('import', csv, '--source', 'public', '--risk', 'low')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Row 4'),
  });
  expect((await agent('GET /tickets')).items).toEqual(tickets.map((ticket: object) => ({ ...ticket, version: 1 })));
});

test('an export verifies alone, however it was saved, and an edited one does not', async ({ server }) => {
  const intake = await apiAs(server, 'intake', '客服系统');
  await intake('POST /tickets', BILLING);
  await intake('POST /tickets/T-1/runs', {});
  const log = (await server.cli('log', 'export')).stdout;
  const events = log.trimEnd().split('\n').length;
  const verify = async (...args: string[]) => {
    const { status, stdout } = await server.cli('verify', '--json', ...args);
    return { status, ...JSON.parse(stdout) };
  };

  expect(await verify()).toMatchObject({ status: 0, verdict: 'intact', events, problems: [] });
  expect(await verify('--file', file(`\ufeff${log.replaceAll('\n', '\r\n')}\r\n`))).toMatchObject({
    status: 0,
    verdict: 'intact',
    events,
  });
  expect(await verify('--file', file(log.replace('"risk":"low"', '"risk":"high"')))).toMatchObject({
    status: 1,
    verdict: 'broken',
    problems: [{ seq: events - 3 }],
  });
  expect(await verify('--file', file(''))).toMatchObject({ status: 1, verdict: 'broken' });
});

test('a backup of the running server restores into an empty folder, halted, and a missing log is never intact', async ({
  server,
}) => {
  const intake = await apiAs(server, 'intake');
  await intake('POST /tickets', BILLING);
  const backup = test.info().outputPath('backup.tgz');
  expect((await server.cli('backup', backup)).status).toBe(0);
  expect(await server.cli('restore', backup)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is not empty'),
  });
  await intake('POST /tickets', { ...BILLING, key: 'AFTER' });
  await server.stop();
  const verdict = async () => JSON.parse((await server.cli('verify', '--json')).stdout).verdict;

  for (const name of readdirSync(server.dataDir))
    if (name.startsWith('countersign.db')) rmSync(join(server.dataDir, name));
  expect(await verdict()).toBe('broken');
  // Any other command starts a new log there, which the stored checkpoint still gives away.
  await server.cli('policy', 'show');
  expect(await verdict()).toBe('broken');

  rmSync(server.dataDir, { recursive: true });
  expect((await server.cli('restore', backup)).status).toBe(0);
  await server.restart();
  expect([
    (await intake('GET /tickets')).items.length,
    (await intake('POST /tickets/T-1/runs', {})).code,
    await verdict(),
  ]).toEqual([1, 'halted', 'intact']);
});
