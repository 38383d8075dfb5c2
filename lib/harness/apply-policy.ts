import { z } from 'zod';
import type { Transaction } from '@/db/store';
import { command } from '@/lib/access/verb';
import { readSetting, readWorkspace, saveSetting } from '@/lib/access/workspaces';
import { pin, readCatalogue } from '@/lib/connectors/catalogue';
import type { Context } from '@/lib/kernel/context';
import { sha256 } from '@/lib/kernel/digest';
import { refuseHeldChange, type Trial } from '@/lib/kernel/eval';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { record } from '@/lib/log/append';
import { goesStale, toolsOnOtherTerms } from '@/lib/policy/changes';
import { refuseAtLine } from '@/lib/policy/check';
import { checkAsStored } from '@/lib/policy/check-draft';
import { listConnectorsOf, newlyNamed } from '@/lib/policy/connector-tools';
import { compileStored, currentPolicy, loadPolicy, type Policy } from '@/lib/policy/policy';
import { policyTextSchema } from '@/lib/policy/schema';
import { staleToolActions } from './make-stale';
import { recountTotals } from './recount';

export interface AppliedPolicy {
  version: number;
  changed: boolean;
  staleActions: number;
  /** What the boundary suite made of it. */
  trial?: Trial;
}

export async function storePolicy(tx: Transaction, context: Context, yaml: string): Promise<Policy> {
  const policy = await compileStored(yaml, await saveSetting(tx, context, 'policy', yaml), context, tx);
  await record(tx, context, {
    type: 'policy.applied',
    data: { version: policy.version, digest: sha256(yaml), mode: policy.mode },
  });
  return policy;
}

/** Makes stale each waiting action whose own agent now has its tool on other terms. */
async function staleChanged(tx: Transaction, context: Context, before: Policy, after: Policy): Promise<number> {
  let count = 0;
  for (const tool of toolsOnOtherTerms(before, after)) {
    const why = { id: 'recheck.policyChanged', values: { tool, version: after.version } } as const;
    count += await staleToolActions(tx, context, tool, why, (action) => goesStale(before, after, action));
  }
  return count;
}

/** Checks a draft and makes it the policy. It pins the present definition of each connector tool that it newly names. */
export async function replacePolicy(
  tx: Transaction,
  context: Context,
  yaml: string,
  basedOn?: number,
): Promise<Result<AppliedPolicy>> {
  const workspace = await readWorkspace(tx, tx.workspaceId);
  const before = await loadPolicy(context, tx, workspace);
  const [first] = await checkAsStored(tx, context, yaml, before.document);
  if (first) return refuseAtLine(first);
  const { body, version, authorName } = await readSetting(tx, workspace, 'policy');
  if (body === yaml) return ok({ version, changed: false, staleActions: 0 });
  if (basedOn !== undefined && basedOn !== version)
    return refuse('stale', 'policy.changedMeanwhile', { version, by: authorName });

  const catalogue = await readCatalogue(tx, tx.workspaceId);
  for (const tool of newlyNamed(yaml, before.document)) await pin(tx, context, tool, catalogue.get(tool) ?? {});
  const after = await storePolicy(tx, context, yaml);
  const staleActions = await staleChanged(tx, context, before, after);
  await recountTotals(tx, context, before, after);
  return ok({ version: after.version, changed: true, staleActions });
}

/** Has the boundary suite try a draft. One that `replacePolicy` would refuse, or that changes nothing, is not tried. */
export async function tryDraft(context: Context, yaml: string): Promise<Result<Trial | undefined>> {
  const { reader } = context.store;
  const { body } = await readSetting(reader, await readWorkspace(reader, context.workspaceId), 'policy');
  const { document } = await currentPolicy(context);
  if (body === yaml || (await checkAsStored(reader, context, yaml, document)).length > 0) return ok(undefined);
  const trial = await context.tryChange(context, { kind: 'policy', body: yaml });
  return refuseHeldChange(trial) ?? ok(trial);
}

/** Makes a checked policy the workspace's own. Waiting actions of each tool whose policy changes go stale with it. */
export const applyPolicy = command({
  name: 'policy.apply',
  needs: 'configure',
  cost: { takes: 'policy' },
  input: z.strictObject({ yaml: policyTextSchema, basedOn: z.int().optional() }),
  handlesSecrets: true,
  async run(context, { yaml, basedOn }) {
    await listConnectorsOf(context, newlyNamed(yaml, (await currentPolicy(context)).document));
    const tried = await tryDraft(context, yaml);
    if (!tried.ok) return tried;
    const applied = await context.store.write(context.workspaceId, (tx) => replacePolicy(tx, context, yaml, basedOn));
    return applied.ok ? ok({ ...applied.value, trial: tried.value }) : applied;
  },
});
