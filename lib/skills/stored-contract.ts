import { z } from 'zod';
import type { Connection, Transaction } from '@/db/store';
import { command } from '@/lib/access/verb';
import { readSetting, readWorkspace, saveSetting, type Workspace } from '@/lib/access/workspaces';
import type { Context } from '@/lib/kernel/context';
import { canonicalJson, sha256 } from '@/lib/kernel/digest';
import { ok } from '@/lib/kernel/problem';
import { anyText } from '@/lib/kernel/text';
import { record } from '@/lib/log/append';
import shipped from '@/skills/classify-ticket/contract.json';
import { CONTRACT_PART_CHARS, CONTRACT_PARTS, type Contract, type ContractPart } from './contract';
import { inLanguage, LANGUAGES, type Bilingual } from './language';

/** A workspace has the shipped contract until someone saves its own. */
export async function readContract(from: Connection, workspace: Workspace): Promise<Contract> {
  if (workspace.contractVersion === 0) return shipped;
  const { body, version } = await readSetting(from, workspace, 'contract');
  return { ...(JSON.parse(body) as Contract), name: shipped.name, version: `1.${version}.0` };
}

export async function storeContract(
  tx: Transaction,
  context: Context,
  parts: Record<ContractPart, Bilingual>,
): Promise<void> {
  const body = canonicalJson(Object.fromEntries(CONTRACT_PARTS.map((part) => [part, parts[part]])));
  const version = await saveSetting(tx, context, 'contract', body);
  await record(tx, context, { type: 'contract.saved', data: { version, digest: sha256(body) } });
}

const partSchema = anyText(CONTRACT_PART_CHARS).trim().default('');

/** Rewords the contract in one language. A part that changes loses its other language, which would no longer agree. */
export const saveContract = command({
  name: 'contract.save',
  needs: 'configure',
  cost: { takes: 'setting' },
  input: z.strictObject({
    language: z.enum(LANGUAGES),
    input: partSchema,
    output: partSchema,
    successCondition: partSchema,
    failureResult: partSchema,
    forbiddenActions: partSchema,
  }),
  run: (context, { language, ...texts }) =>
    context.store.write(context.workspaceId, async (tx) => {
      const contract = { ...(await readContract(tx, await readWorkspace(tx, tx.workspaceId))) };
      const changed = CONTRACT_PARTS.filter((part) => inLanguage(contract[part], language) !== texts[part]);
      for (const part of changed) contract[part] = { [language]: texts[part] };
      if (changed.length > 0) await storeContract(tx, context, contract);
      return ok({ changed: changed.length > 0 });
    }),
});
