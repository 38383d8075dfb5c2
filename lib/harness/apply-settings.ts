import { z } from 'zod';
import { command } from '@/lib/access/verb';
import { readSetting, readWorkspace } from '@/lib/access/workspaces';
import { policySettingsSchema, withSettings } from '@/lib/policy/settings';
import { applyPolicy } from './apply-policy';

/** Applies the policy file with a form's settings written into it. */
export const applyPolicySettings = command({
  name: 'policy.apply_settings',
  needs: 'configure',
  input: policySettingsSchema.extend({ basedOn: z.int().optional() }),
  async run(context, { basedOn, ...settings }) {
    const { reader } = context.store;
    const { body, version } = await readSetting(reader, await readWorkspace(reader, context.workspaceId), 'policy');
    const applied = await applyPolicy(context, { yaml: withSettings(body, settings), basedOn: basedOn ?? version });
    // Whoever filled in the form is not looking at the file's lines.
    return applied.ok ? applied : { ...applied, problem: { ...applied.problem, line: undefined } };
  },
});
