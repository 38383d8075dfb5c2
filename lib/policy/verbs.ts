import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { readSetting, readWorkspace } from '@/lib/access/workspaces';
import { ok } from '@/lib/kernel/problem';
import { inputSchemaOf } from '@/lib/kernel/tool';
import { checkDraft } from './check-draft';
import { loadPolicy, ownPolicy } from './policy';
import { policyTextSchema } from './schema';

export { getPolicySettings } from './settings';

export const getPolicy = lookup({
  name: 'policy.show',
  needs: 'audit',
  input: z.strictObject({}),
  async run(context) {
    const { reader } = context.store;
    const workspace = await readWorkspace(reader, context.workspaceId);
    const { body, version, authorName, createdAt } = await readSetting(reader, workspace, 'policy');
    const { mode, grants, delivery, withheld, absent } = await loadPolicy(context, reader, workspace);
    const given = [...grants.values(), ...(delivery ? [delivery] : [])];
    const tools = given.map(({ tool, tier, paths, approvals, expiresAfterMs, timeoutMs, rules }) => ({
      name: tool.name,
      effect: tool.effect,
      connector: tool.upstream?.connector,
      tier,
      paths: tool.effect === 'write' ? paths : [],
      approvals,
      expiresAfterMs,
      timeoutMs,
      rules: rules.length,
    }));
    return ok({
      yaml: body,
      version,
      authorName,
      createdAt,
      mode,
      tools,
      withheld: [...withheld].map(([name, standing]) => ({ name, standing })),
      absent: [...absent].map(([name, reason]) => ({ name, reason })),
    });
  },
});

export const checkPolicy = lookup({
  name: 'policy.check',
  needs: 'audit',
  cost: { points: 20 },
  input: z.strictObject({ yaml: policyTextSchema }),
  run: async (context, { yaml }) => ok({ problems: await checkDraft(context, yaml) }),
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
