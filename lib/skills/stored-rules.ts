import type { Transaction } from '@/db/store';
import { readWorkspace, saveSetting, settingLoader } from '@/lib/access/workspaces';
import type { Context } from '@/lib/kernel/context';
import { canonicalJson, sha256 } from '@/lib/kernel/digest';
import { record } from '@/lib/log/append';
import shipped from '@/skills/classify-ticket/rules.json';
import type { RulePack } from './pack';
import { compileRules, type Rules } from './rules';

/** What a new workspace starts with. A test checks it against the schema, which spares every start-up that work. */
export const SHIPPED_RULES = shipped as RulePack;

export const loadRules = settingLoader('rules', (body, version) => compileRules(JSON.parse(body) as RulePack, version));

/** Makes a checked pack the workspace's current one, and returns its version. */
export async function storeRules(tx: Transaction, context: Context, pack: RulePack): Promise<number> {
  const body = canonicalJson(pack);
  const version = await saveSetting(tx, context, 'rules', body);
  await record(tx, context, { type: 'rules.saved', data: { version, digest: sha256(body) } });
  return version;
}

export async function currentRules(context: Context): Promise<Rules> {
  const { reader } = context.store;
  return loadRules(context, reader, await readWorkspace(reader, context.workspaceId));
}
