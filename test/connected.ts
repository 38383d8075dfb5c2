import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { verbs } from '@/lib/countersign';
import { must, temporaryFolder } from './installation';
import { CRM_TOOLS, crmUpstream, PLANTED } from './upstream/upstream';
import { world } from './world';

/** A world whose data folder has this `connectors.json`. */
export async function worldWith(connectors: object) {
  const dataDir = temporaryFolder();
  writeFileSync(join(dataDir, 'connectors.json'), JSON.stringify(connectors));
  vi.stubEnv('CRM_SECRET', PLANTED);
  onTestFinished(() => void vi.unstubAllEnvs());
  const w = await world(dataDir);
  const send = (tool: string, input: object, more: object = {}) =>
    verbs.callTool(w.agent, { tool, input: input as never, idempotencyKey: randomUUID(), ...more });
  const ask = async (...args: Parameters<typeof send>) => (await must(send(...args))).submission.action!;
  return {
    ...w,
    send,
    /** The action that a call made. */
    ask,
    /** A write, once it has been approved and has ended. */
    write: async (...args: Parameters<typeof send>) => must(w.approve(await ask(...args))),
    toolNames: async () => (await must(verbs.listTools(w.agent, {}))).items.map(({ name }) => name),
    flaws: async () => (await must(verbs.verifyLog(w.admin, {}))).flaws,
    connector: async (name = 'crm') => (await must(w.core.connectors.all())).get(name)!,
  };
}

export const TRANSPORTS = ['stdio', 'modern', 'http'] as const;

/** A world with the connector `crm`, and a policy that names these of its tools. */
export async function connected(transport: (typeof TRANSPORTS)[number] = 'stdio', tools: object = CRM_TOOLS) {
  const crm = crmUpstream();
  onTestFinished(crm.remove);
  const w = await worldWith({ mcpServers: { crm: transport === 'http' ? await crm.listen() : crm.stdio(transport) } });
  await w.policy({ tools });
  return { ...w, crm };
}

export const REFUND = { customer: 'C-1', amount: 40 };
export const PATIENTLY = { timeout: 20_000 };
