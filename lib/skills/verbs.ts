import { z } from 'zod';
import { command, lookup } from '@/lib/access/verb';
import { readSetting, readWorkspace } from '@/lib/access/workspaces';
import { canonicalJson } from '@/lib/kernel/digest';
import { refuseHeldChange } from '@/lib/kernel/eval';
import { LIMITS } from '@/lib/kernel/limits';
import { refuseSecrets } from '@/lib/kernel/parse';
import { ok, refuse } from '@/lib/kernel/problem';
import { anyText } from '@/lib/kernel/text';
import { classify } from './classify';
import { rulePackSchema } from './pack';
import { readContract } from './stored-contract';
import { currentRules, SHIPPED_RULES, storeRules } from './stored-rules';
import { rulesToTry } from './try-rules';

export { getSkillFile, listSkills } from './installed/verbs';
export { saveContract } from './stored-contract';

/** The skill's contract, with this workspace's categories and rules. */
export const getSkill = lookup({
  name: 'skill.get',
  needs: 'read',
  input: z.strictObject({}),
  async run(context) {
    const { pack, version } = await currentRules(context);
    const model = context.modelOf(context.workspaceId)?.name;
    const { minLength, categories, rules } = pack;
    const { reader } = context.store;
    const contract = await readContract(reader, await readWorkspace(reader, context.workspaceId));
    return ok({ name: contract.name, contract, rulesVersion: version, model, minLength, categories, rules });
  },
});

/** The pack that a new workspace starts with, for an admin who wants it back. */
export const getShippedRules = lookup({
  name: 'rules.shipped',
  needs: 'read',
  input: z.strictObject({}),
  run: async () => ok(SHIPPED_RULES),
});

/** Replaces the whole pack. `basedOn` is the version that was edited, so that nobody's work is overwritten unseen. */
export const saveRules = command({
  name: 'rules.save',
  needs: 'configure',
  cost: { takes: 'setting' },
  input: z.strictObject({ pack: rulePackSchema, basedOn: z.int().min(0) }),
  async run(context, { pack, basedOn }) {
    const body = canonicalJson(pack);
    const held = refuseHeldChange(await context.tryChange(context, { kind: 'rules', body }));
    if (held) return held;
    return context.store.write(context.workspaceId, async (tx) => {
      const current = await readSetting(tx, await readWorkspace(tx, tx.workspaceId), 'rules');
      // This comes first so that a second click on Save is "already done", not stale.
      if (current.body === body) return ok({ rulesVersion: current.version, changed: false });
      if (current.version !== basedOn) {
        return refuse('stale', 'skills.savedMeanwhile', {
          basedOn,
          version: current.version,
          name: current.authorName,
        });
      }
      return ok({ rulesVersion: await storeRules(tx, context, pack), changed: true });
    });
  },
});

/** The test bench: classifies a description with the current rules, or with an unsaved draft, and stores nothing. */
export const tryRules = lookup({
  name: 'rules.try',
  needs: 'audit',
  cost: { points: 20 },
  input: z.strictObject({ description: anyText(LIMITS.descriptionChars), pack: rulePackSchema.optional() }),
  async run(context, input) {
    const rules = await rulesToTry(context, input.pack);
    if (!rules.ok) return rules;
    // Masking, as for a ticket, would move the spans away from the text that the caller is looking at.
    const secret = refuseSecrets(input);
    if (secret) return secret;
    return ok(classify({ key: 'test-bench', description: input.description, risk: null }, rules.value));
  },
});
