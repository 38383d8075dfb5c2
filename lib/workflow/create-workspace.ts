import { contextFor } from '@/lib/access/context';
import { findWorkspace, insertWorkspace } from '@/lib/access/workspaces';
import { storePolicy } from '@/lib/harness/apply-policy';
import { HARNESS, type Core } from '@/lib/kernel/context';
import { record } from '@/lib/log/append';
import { advanceCheckpoint } from '@/lib/log/checkpoints';
import { DEFAULT_POLICY } from '@/lib/policy/schema';
import { makeFolder } from '@/lib/kernel/durable';
import { sandboxOf } from '@/lib/sandbox/sandbox';
import { SHIPPED_RULES, storeRules } from '@/lib/skills/stored-rules';

/** Creates a workspace with its own chain, sandbox, policy and classification rules, unless it is there already. */
export async function createWorkspace(core: Core, id: string): Promise<void> {
  await makeFolder(sandboxOf(core.dataDir, id));
  if (await findWorkspace(core.store.reader, id)) return;
  const context = contextFor(core, HARNESS, id);
  await core.store.write(id, async (tx) => {
    if (await findWorkspace(tx, id)) return;
    await insertWorkspace(tx, {
      id,
      policyVersion: 0,
      rulesVersion: 0,
      toolsVersion: 0,
      halts: [],
      createdAt: core.now(),
    });
    await record(tx, context, { type: 'workspace.created', data: {} });
    await storePolicy(tx, context, DEFAULT_POLICY);
    await storeRules(tx, context, SHIPPED_RULES);
  });
  await advanceCheckpoint(core, id);
}
