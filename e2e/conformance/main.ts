// Runs the official MCP conformance suite against the built server. The arguments are the command that starts the suite.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startServer } from '../server';
import { FIXTURES } from './fixture.mjs';
import { startProxy } from './proxy';
import { reasonToSkip } from './scope';

interface Check {
  id: string;
  status: 'SUCCESS' | 'FAILURE' | 'WARNING' | 'SKIPPED' | 'INFO';
  errorMessage?: string;
}

const [program, ...args] = process.argv.slice(2);
if (!program) throw new Error('Give the command that starts the suite. docs/mcp.md has an example.');

async function runSuite(url: string, revision: string) {
  const folder = mkdtempSync(join(tmpdir(), 'countersign-conformance-'));
  const flags = ['server', '--url', url, '--suite', 'all', '--spec-version', revision, '--output-dir', folder];
  await once(spawn(program!, [...args, ...flags], { stdio: ['ignore', 'ignore', 'inherit'] }), 'close');
  const results = readdirSync(folder).map((name) => ({
    scenario: name.replace(/^server-|-\d{4}-\d\d-\d\dT.*$/g, ''),
    checks: JSON.parse(readFileSync(join(folder, name, 'checks.json'), 'utf8')) as Check[],
  }));
  rmSync(folder, { recursive: true });
  if (results.length === 0) throw new Error(`The suite ran no scenario for ${revision}.`);
  return results;
}

const server = await startServer();
try {
  const names = Object.keys(FIXTURES);
  const fixture = { command: process.execPath, args: [join(import.meta.dirname, 'fixture.mjs')] };
  const tools = Object.fromEntries(names.map((name) => [`fixture__${name}`, { tier: 'auto', effect: 'read' }]));
  writeFileSync(join(server.dataDir, 'connectors.json'), JSON.stringify({ mcpServers: { fixture } }));
  writeFileSync(join(server.dataDir, 'policy.yaml'), JSON.stringify({ tools }));
  await server.restart();
  const applied = await server.cli('policy', 'apply', join(server.dataDir, 'policy.yaml'));
  if (applied.status !== 0) throw new Error(applied.stderr);
  const proxy = await startProxy(server.url, await server.token('agent'), 'fixture__', names);

  for (const revision of ['2025-11-25', '2026-07-28']) {
    console.log(`\n${revision}`);
    for (const { scenario, checks } of await runSuite(proxy.url, revision)) {
      const skipped = reasonToSkip(scenario);
      const applying = skipped ? [] : checks.filter(({ id }) => !reasonToSkip(id));
      const count = (wanted: Check['status']) => applying.filter(({ status }) => status === wanted).length;
      const verdict = skipped ? 'n/a ' : count('FAILURE') > 0 ? 'FAIL' : count('SUCCESS') > 0 ? 'pass' : 'none';
      console.log(`  ${verdict}  ${scenario}: ${skipped ?? `${count('SUCCESS')} checks passed`}`);
      for (const { id, status, errorMessage } of skipped ? [] : checks) {
        if (status === 'FAILURE' || status === 'WARNING')
          console.log(
            `          ${reasonToSkip(id) ? 'n/a' : status} ${id}: ${reasonToSkip(id) ?? errorMessage ?? ''}`,
          );
      }
      if (verdict === 'FAIL') process.exitCode = 1;
    }
  }
  proxy.close();
} finally {
  await server.stop();
  await server.remove();
}
