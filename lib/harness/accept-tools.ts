import { z } from 'zod';
import type { Connection } from '@/db/store';
import { command } from '@/lib/access/verb';
import { readSetting, readWorkspace } from '@/lib/access/workspaces';
import { pin, readCatalogue, type Catalogue } from '@/lib/connectors/catalogue';
import type { Context } from '@/lib/kernel/context';
import { LIMITS } from '@/lib/kernel/limits';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Refusal, type Result } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import { loadPolicy } from '@/lib/policy/policy';
import { chosenUse, USES, withUses, type UseName } from '@/lib/policy/set-tier';
import { isGiven } from '@/lib/policy/tiers';
import { replacePolicy, tryDraft } from './apply-policy';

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

const choicesSchema = z
  .array(seenSchema.extend({ use: z.enum(Object.keys(USES) as UseName[]) }))
  .max(LIMITS.connectorTools);

async function draftWith(
  from: Connection,
  context: Context,
  tools: z.output<typeof choicesSchema>,
): Promise<Result<string>> {
  const workspace = await readWorkspace(from, context.workspaceId);
  const { document } = await loadPolicy(context, from, workspace);
  const catalogue = await readCatalogue(from, context.workspaceId);
  const changed = tools.filter(({ tool, use }) => use !== chosenUse(document.tools[tool]));
  for (const each of changed) {
    const refusal = each.use !== 'absent' && refuseUnseen(catalogue, each);
    if (refusal) return refusal;
  }
  const { body } = await readSetting(from, workspace, 'policy');
  return changed.length > 0 ? withUses(body, changed) : ok(body);
}

/** Writes tiers into the policy as its next version, which pins each tool that was absent before. */
export const setTiers = command({
  name: 'policy.apply',
  needs: 'administer',
  input: z.strictObject({ tools: choicesSchema, basedOn: z.int().optional() }),
  async run(context, { tools, basedOn }) {
    const first = await draftWith(context.store.reader, context, tools);
    const tried = first.ok ? await tryDraft(context, first.value) : first;
    if (!tried.ok) return tried;
    // A connector may have changed a tool while the suite ran, so the draft is made again under the lock.
    return context.store.write(context.workspaceId, async (tx) => {
      const draft = await draftWith(tx, context, tools);
      return draft.ok ? replacePolicy(tx, context, draft.value, basedOn) : draft;
    });
  },
});
