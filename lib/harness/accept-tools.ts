import { z } from 'zod';
import { command } from '@/lib/access/verb';
import { readSetting, readWorkspace } from '@/lib/access/workspaces';
import { pin, readCatalogue, type Catalogue } from '@/lib/connectors/catalogue';
import { LIMITS } from '@/lib/kernel/limits';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Refusal } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import { loadPolicy } from '@/lib/policy/policy';
import { chosenUse, USES, withUses, type UseName } from '@/lib/policy/set-tier';
import { isGiven } from '@/lib/policy/tiers';
import { replacePolicy } from './apply-policy';

/** The digest says which definition the admin saw. */
const seenSchema = z.strictObject({ tool: idSchema, digest: idSchema });

function refuseUnseen(catalogue: Catalogue, { tool, digest }: z.output<typeof seenSchema>): Refusal | undefined {
  const offered = catalogue.get(tool)?.offered;
  if (!offered) return refuse('not_found', 'connectors.noSuchTool', { tool: echo(tool) });
  return offered.digest === digest ? undefined : refuse('stale', 'connectors.changedAgain', { tool });
}

/** Gives agents back a tool whose definition has changed. Cards that were made from the old one stay stale. */
export const acceptTool = command({
  name: 'tool.accept',
  needs: 'administer',
  input: seenSchema,
  run: (context, seen) =>
    context.store.write(context.workspaceId, async (tx) => {
      const { tool } = seen;
      const catalogue = await readCatalogue(tx, tx.workspaceId);
      const refusal = refuseUnseen(catalogue, seen);
      if (refusal) return refusal;
      const { document } = await loadPolicy(context, tx, await readWorkspace(tx, tx.workspaceId));
      if (!isGiven(document.tools[tool])) return refuse('refused', 'connectors.needsTier', { tool });
      await pin(tx, context, tool, catalogue.get(tool) ?? {});
      return ok(seen);
    }),
});

/** Writes tiers into the policy as its next version, which pins each tool that was absent before. */
export const setTiers = command({
  name: 'policy.apply',
  needs: 'administer',
  input: z.strictObject({
    tools: z.array(seenSchema.extend({ use: z.enum(Object.keys(USES) as UseName[]) })).max(LIMITS.connectorTools),
    basedOn: z.int().optional(),
  }),
  run: (context, { tools, basedOn }) =>
    context.store.write(context.workspaceId, async (tx) => {
      const workspace = await readWorkspace(tx, tx.workspaceId);
      const { document } = await loadPolicy(context, tx, workspace);
      const catalogue = await readCatalogue(tx, tx.workspaceId);
      const changed = tools.filter(({ tool, use }) => use !== chosenUse(document.tools[tool]));
      for (const each of changed) {
        const refusal = each.use !== 'absent' && refuseUnseen(catalogue, each);
        if (refusal) return refusal;
      }
      const { body } = await readSetting(tx, workspace, 'policy');
      const draft = changed.length > 0 ? withUses(body, changed) : ok(body);
      return draft.ok ? replacePolicy(tx, context, draft.value, basedOn) : draft;
    }),
});
