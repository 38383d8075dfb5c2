import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as OlderTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { CLIENT_INFO, mcpClient, REVISIONS, withShortcuts, type Revision } from '../test/mcp';
import { expect, test } from './fixtures';
import { startServer, type Server } from './server';
import { apiAs, open, withReason, tickIrreversible } from './work';

const FILESYSTEM = resolve('node_modules/@modelcontextprotocol/server-filesystem/dist/index.js');

async function applyPolicy(server: Server, tools: object) {
  const file = join(server.dataDir, 'policy.yaml');
  writeFileSync(file, JSON.stringify({ tools }));
  expect(await server.cli('policy', 'apply', file)).toMatchObject({ status: 0 });
}

/** Puts the real filesystem server behind Countersign, and answers the path of a file in its folder. */
async function connectFiles(server: Server) {
  const folder = join(realpathSync(server.dataDir), 'shared');
  mkdirSync(folder);
  const files = { command: process.execPath, args: [FILESYSTEM, folder] };
  writeFileSync(join(server.dataDir, 'connectors.json'), JSON.stringify({ mcpServers: { files } }));
  await server.restart();
  await applyPolicy(server, {
    files__read_text_file: { tier: 'auto', effect: 'read' },
    files__write_file: { tier: 'approval' },
    files__move_file: { tier: 'absent' },
  });
  return (name: string) => join(folder, name);
}

for (const revision of REVISIONS) {
  test(`over ${revision}, a read passes, a write waits and happens once, and a rejection reaches the agent`, async ({
    admin: page,
    server,
  }) => {
    const pathOf = await connectFiles(server);
    writeFileSync(pathOf('notes.txt'), 'Some notes.');
    const mcp = await mcpClient(`${server.url}/mcp`, await server.token('agent'), revision);
    await open(page, '/inbox');

    expect((await mcp.names()).filter((name) => name.startsWith('files__'))).toEqual([
      'files__read_text_file',
      'files__write_file',
    ]);
    expect(await mcp.call('files__read_text_file', { path: pathOf('notes.txt') })).toMatchObject({
      content: [{ type: 'text', text: 'Some notes.' }],
      structuredContent: { content: 'Some notes.' },
    });

    const write = { path: pathOf('plan.txt'), content: 'The plan.' };
    const writing = mcp.call('files__write_file', write);
    await page.locator('a[href^="/inbox?item="]').click();
    await expect(page.getByText('The plan.').first()).toBeVisible();
    expect(existsSync(write.path)).toBe(false);
    await tickIrreversible(page);
    await page.getByRole('button', { name: /^Approve and/ }).click();
    expect([(await writing).isError, readFileSync(write.path, 'utf8')]).toEqual([undefined, 'The plan.']);

    writeFileSync(write.path, 'Changed by hand.');
    expect((await mcp.call('files__write_file', write)).text).toContain('was not run again');
    expect(readFileSync(write.path, 'utf8')).toBe('Changed by hand.');

    await open(page, '/inbox');
    const wiping = mcp.call('files__write_file', { path: pathOf('notes.txt'), content: '' });
    await page.locator('a[href^="/inbox?item="]').click();
    await withReason(page, 'Reject', 'Those notes are needed.');
    expect(await wiping).toMatchObject({
      isError: true,
      text: expect.stringContaining('Ada wrote: "Those notes are needed."'),
    });
    expect(readFileSync(pathOf('notes.txt'), 'utf8')).toBe('Some notes.');
    await mcp.client.close();
  });
}

async function throughBridge(server: Server, revision: Revision, onChanged: () => void) {
  const program = {
    command: process.execPath,
    args: ['dist/cli.js', 'mcp', '--url', server.url, '--session', 'desk', '--wait', '0'],
    env: { COUNTERSIGN_TOKEN: await server.token('agent'), COUNTERSIGN_DATA: join(server.dataDir, 'unused') },
  };
  const listChanged = { tools: { onChanged } };
  const older = revision === '2025-11-25';
  const client = (
    older
      ? new OlderClient(CLIENT_INFO, { listChanged })
      : new Client(CLIENT_INFO, { listChanged, versionNegotiation: { mode: { pin: revision } } })
  ) as Client;
  await client.connect(new (older ? OlderTransport : StdioClientTransport)(program) as never);
  return withShortcuts(client);
}

for (const revision of REVISIONS) {
  test(`the stdio bridge serves ${revision}, and outlasts a restart of the server`, async ({ server }) => {
    const pathOf = await connectFiles(server);
    const reviewer = await apiAs(server, 'reviewer');
    let changes = 0;
    const mcp = await throughBridge(server, revision, () => changes++);
    const write = { path: pathOf('plan.txt'), content: 'The plan.' };

    expect(await mcp.names()).toContain('files__write_file');
    await expect(mcp.call('no_such_tool')).rejects.toMatchObject({ code: -32602 });
    const { id, text } = await mcp.call('files__write_file', write);
    expect(text).toContain('Nothing has run yet');
    await server.stop();
    expect(await mcp.call('files__write_file', write)).toMatchObject({
      isError: true,
      text: expect.stringContaining('did not answer'),
    });
    await server.restart();
    const { fingerprint } = await reviewer(`GET /actions/${id}`);
    await reviewer(`POST /actions/${id}/decisions`, { verdict: 'approve', fingerprint });

    expect(await mcp.call('files__write_file', write)).toMatchObject({ id, state: 'done', structuredContent: {} });
    expect((await server.cli('log', 'export')).stdout).toContain('"name":"desk"');
    await expect.poll(() => changes).toBe(1);
    await applyPolicy(server, {});
    await expect.poll(() => changes).toBe(2);
    expect(await mcp.names()).not.toContain('files__write_file');
    expect(existsSync(join(server.dataDir, 'unused'))).toBe(false);
    await mcp.client.close();
  });
}

test('the bridge says why it cannot start', async ({ server }) => {
  const other = await startServer({ env: { COUNTERSIGN_TOKEN: await server.token('reviewer') } });
  try {
    expect(await server.cli('mcp')).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('COUNTERSIGN_TOKEN'),
    });
    expect(await other.cli('mcp', '--url', server.url)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('only an agent’s'),
    });
    expect(await other.cli('mcp', '--url', 'localhost:3000')).toMatchObject({ status: 2 });
    await server.stop();
    expect(await other.cli('mcp', '--url', server.url)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Start it'),
    });
  } finally {
    await other.remove();
  }
});
