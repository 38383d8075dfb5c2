import { z } from 'zod';
import type { Transaction } from '@/db/store';
import { command } from '@/lib/access/verb';
import { readSetting, readWorkspace, saveSetting } from '@/lib/access/workspaces';
import type { Context } from '@/lib/kernel/context';
import { sha256 } from '@/lib/kernel/digest';
import { ok, refuse } from '@/lib/kernel/problem';
import { record } from '@/lib/log/append';
import { checkPolicyText } from '@/lib/policy/check';
import { compilePolicy, loadPolicy, type Policy } from '@/lib/policy/policy';
import { policyTextSchema } from '@/lib/policy/schema';
import { staleToolActions } from './make-stale';

export async function storePolicy(tx: Transaction, context: Context, yaml: string): Promise<Policy> {
  const policy = compilePolicy(yaml, await saveSetting(tx, context, 'policy', yaml), context.tools);
  await record(tx, context, {
    type: 'policy.applied',
    data: { version: policy.version, digest: sha256(yaml), mode: policy.mode },
  });
  return policy;
}

/** Makes a checked policy the workspace's own. Waiting actions of each tool whose policy changes go stale with it. */
export const applyPolicy = command({
  name: 'policy.apply',
  needs: 'administer',
  input: z.strictObject({ yaml: policyTextSchema, basedOn: z.int().optional() }),
  handlesSecrets: true,
  async run(context, { yaml, basedOn }) {
    const [first] = checkPolicyText(yaml, context.tools);
    if (first) return { ok: false, problem: { ...first.problem, line: first.line } };

    return context.store.write(context.workspaceId, async (tx) => {
      const workspace = await readWorkspace(tx, tx.workspaceId);
      const { body, version, authorName } = await readSetting(tx, workspace, 'policy');
      if (body === yaml) return ok({ version, changed: false, staleActions: 0 });
      if (basedOn !== undefined && basedOn !== version)
        return refuse('stale', 'policy.changedMeanwhile', { version, by: authorName });

      const before = await loadPolicy(context, tx, workspace);
      const after = await storePolicy(tx, context, yaml);
      let staleActions = 0;
      for (const [tool, { digest }] of [...before.grants, ...before.forPeople]) {
        const now = after.grants.get(tool) ?? after.forPeople.get(tool);
        if (now?.digest !== digest) staleActions += await staleToolActions(tx, context, tool, after.version);
      }
      return ok({ version: after.version, changed: true, staleActions });
    });
  },
});
