import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { readSetting, readWorkspace } from '@/lib/access/workspaces';
import { ok } from '@/lib/kernel/problem';
import { checkPolicyText } from './check';
import { loadPolicy } from './policy';
import { policyTextSchema } from './schema';

export const getPolicy = lookup({
  name: 'policy.show',
  needs: 'audit',
  input: z.strictObject({}),
  async run(context) {
    const { reader } = context.store;
    const workspace = await readWorkspace(reader, context.workspaceId);
    const { body, version, authorName, createdAt } = await readSetting(reader, workspace, 'policy');
    const { mode, grants, absent } = await loadPolicy(context, reader, workspace);
    const tools = [...grants.values()].map(({ tool, tier, paths, approvals, expiresAfterMs, timeoutMs, rules }) => ({
      name: tool.name,
      effect: tool.effect,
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
      absent: [...absent].map(([name, reason]) => ({ name, reason })),
    });
  },
});

export const checkPolicy = lookup({
  name: 'policy.check',
  needs: 'audit',
  input: z.strictObject({ yaml: policyTextSchema }),
  run: async (context, { yaml }) => ok({ problems: checkPolicyText(yaml, context.tools) }),
});

export const listTools = lookup({
  name: 'tools.list',
  needs: 'read',
  input: z.strictObject({}),
  async run(context) {
    const { reader } = context.store;
    const { grants } = await loadPolicy(context, reader, await readWorkspace(reader, context.workspaceId));
    const items = [...grants.values()].map(({ tool: { name, description, effect, input }, tier }) => ({
      name,
      description,
      effect,
      tier,
      inputSchema: z.toJSONSchema(input, { io: 'input' }),
    }));
    return ok({ items });
  },
});
