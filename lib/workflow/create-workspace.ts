import type { Transaction } from '@/db/store';
import { contextFor } from '@/lib/access/context';
import { findWorkspace, insertWorkspace } from '@/lib/access/workspaces';
import { storePolicy } from '@/lib/harness/apply-policy';
import { HARNESS, type Context, type Core } from '@/lib/kernel/context';
import { makeFolder } from '@/lib/kernel/durable';
import { record } from '@/lib/log/append';
import { advanceCheckpoint } from '@/lib/log/checkpoints';
import { DEFAULT_POLICY } from '@/lib/policy/schema';
import { sandboxOf } from '@/lib/sandbox/sandbox';
import type { RulePack } from '@/lib/skills/pack';
import { SHIPPED_RULES, storeRules } from '@/lib/skills/stored-rules';

/** Both have been checked already. */
export interface Starting {
  policy: string;
  rules: RulePack;
}

/** Begins the transaction's workspace, with its own chain, policy and classification rules. */
export async function setUpWorkspace(tx: Transaction, context: Context, { policy, rules }: Starting): Promise<void> {
  const versions = { policyVersion: 0, rulesVersion: 0, toolsVersion: 0, contractVersion: 0 };
  await insertWorkspace(tx, { id: tx.workspaceId, ...versions, halts: [], createdAt: context.now() });
  await record(tx, context, { type: 'workspace.created', data: {} });
  await storePolicy(tx, context, policy);
  await storeRules(tx, context, rules);
}

/** Creates a workspace as it is shipped, with its sandbox, unless it is there already. */
export async function createWorkspace(core: Core, id: string): Promise<void> {
  await makeFolder(sandboxOf(core.dataDir, id));
  if (await findWorkspace(core.store.reader, id)) return;
  await core.store.write(id, async (tx) => {
    if (await findWorkspace(tx, id)) return;
    await setUpWorkspace(tx, contextFor(core, HARNESS, id), { policy: DEFAULT_POLICY, rules: SHIPPED_RULES });
  });
  await advanceCheckpoint(core, id);
}
