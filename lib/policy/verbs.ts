import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { readSetting, readWorkspace } from '@/lib/access/workspaces';
import { ok } from '@/lib/kernel/problem';
import { inputSchemaOf } from '@/lib/kernel/tool';
import { compileDraft } from './draft';
import { lint, locate } from './lint';
import { generateManifest } from './manifest';
import { readMembers } from './members';
import { loadPolicy, ownPolicy } from './policy';
import { policyTextSchema } from './schema';
import { summarisePolicy } from './summary';

export { getPolicySettings } from './settings';
export { getPolicyVersion, listPolicyVersions } from './versions';
export { getPolicyVocabulary } from './vocabulary';

export const getPolicy = lookup({
  name: 'policy.show',
  needs: 'audit',
  input: z.strictObject({}),
  async run(context) {
    const { reader } = context.store;
    const workspace = await readWorkspace(reader, context.workspaceId);
    const { body, version, authorName, createdAt } = await readSetting(reader, workspace, 'policy');
    const policy = await loadPolicy(context, reader, workspace);
    return ok({ yaml: body, version, authorName, createdAt, mode: policy.mode, ...summarisePolicy(policy) });
  },
});

/** The mistakes, or once there are none, the warnings. It runs the draft's conditions, so it is for whoever may apply it. */
export const lintPolicy = lookup({
  name: 'policy.lint',
  needs: 'configure',
  cost: { points: 20, takes: 'policy' },
  input: z.strictObject({ yaml: policyTextSchema }),
  async run(context, { yaml }) {
    const { problems, draft } = await compileDraft(context, yaml);
    return ok({ problems, warnings: draft ? locate(yaml, lint(draft, await readMembers(context))) : [] });
  },
});

export const getManifest = lookup({
  name: 'policy.manifest',
  needs: 'audit',
  input: z.strictObject({}),
  run: generateManifest,
});

export const listTools = lookup({
  name: 'tools.list',
  needs: 'read',
  input: z.strictObject({}),
  async run(context) {
    const { grants, document, delivery } = await ownPolicy(context);
    const items = [...grants.values()].map(({ tool, tier }) => ({
      name: tool.name,
      title: tool.upstream?.definition.title,
      description: tool.description,
      effect: tool.effect,
      tier,
      inputSchema: inputSchemaOf(tool),
      outputSchema: tool.upstream?.definition.outputSchema,
      annotations: tool.upstream?.definition.annotations,
    }));
    return ok({ items, takesSuggestions: document.suggestions ? delivery !== undefined : grants.has('write_result') });
  },
});

/** Changes whenever the list of tools may have. */
export const getToolsVersion = lookup({
  name: 'tools.version',
  needs: 'read',
  input: z.strictObject({}),
  async run({ store, workspaceId }) {
    const { policyVersion, toolsVersion } = await readWorkspace(store.reader, workspaceId);
    return ok(`${policyVersion}.${toolsVersion}`);
  },
});
