import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { crmUpstream, PLANTED } from '../test/upstream/upstream';
import { expect, test as base } from './fixtures';
import { startServer, type Server } from './server';

/** A server whose `connectors.json` has the misbehaving upstream as `crm`. */
export const test = base.extend<{ crm: ReturnType<typeof crmUpstream> }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from this pattern.
  async crm({}, provide) {
    const crm = crmUpstream();
    await provide(crm);
    await crm.remove();
  },
  async server({ crm, samples, env }, provide) {
    const files = { 'connectors.json': JSON.stringify({ mcpServers: { crm: crm.stdio() } }) };
    const server = await startServer({ env: { ...env, CRM_SECRET: PLANTED }, files, samples });
    await provide(server);
    await server.stop();
    await server.remove();
    expect(server.output).not.toContain('quince');
  },
});

export async function applyPolicy(server: Server, policy: object) {
  const file = join(server.dataDir, 'draft.yaml');
  writeFileSync(file, stringify(policy));
  const { status, stderr } = await server.cli('policy', 'apply', file);
  expect(status, stderr).toBe(0);
}
