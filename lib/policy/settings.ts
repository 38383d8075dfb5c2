import { parseDocument } from 'yaml';
import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { readSetting, readWorkspace } from '@/lib/access/workspaces';
import { LIMITS } from '@/lib/kernel/limits';
import { ok } from '@/lib/kernel/problem';
import { idSchema, text } from '@/lib/kernel/text';
import { SECOND_MS } from '@/lib/kernel/time';
import { documentOf, everyView, loadPolicy } from './policy';
import { DEFAULT_PATHS, policySchema, TIERS } from './schema';

const secondsSchema = z.number().positive().max(86_400);

/** The part of a policy that a form can show. The rest of the file, and its comments, stay as they are. */
export const policySettingsSchema = z.strictObject({
  mode: policySchema.shape.mode.unwrap(),
  seconds: z.strictObject({ model: secondsSchema, skill: secondsSchema, write: secondsSchema }),
  tools: z
    .array(
      z.strictObject({
        name: idSchema,
        tier: z.enum(TIERS),
        paths: z.array(text(LIMITS.pathChars)).optional(),
      }),
    )
    .max(LIMITS.pageItems),
});

export type PolicySettings = z.output<typeof policySettingsSchema>;

export type ToolSetting = PolicySettings['tools'][number] & {
  effect: 'read' | 'write';
  /** The agents that have a tier of their own, which the form leaves as it is. */
  agents: string[];
};

/** The policy file with these settings. What already has its value is left as it was written. */
export function withSettings(yaml: string, { mode, seconds, tools }: PolicySettings): string {
  const before = documentOf(yaml);
  const document = parseDocument(yaml);
  const untouched = document.toString();
  if (mode !== before.mode) document.set('mode', mode);
  for (const name of ['model', 'skill', 'write'] as const) {
    if (seconds[name] * SECOND_MS !== before.timeouts[name]) document.setIn(['timeouts', name], `${seconds[name]}s`);
  }
  for (const { name, tier, paths } of tools) {
    const entry = before.tools[name];
    if (tier !== (entry?.tier ?? 'absent')) document.setIn(['tools', name, 'tier'], tier);
    if (paths && (entry || tier !== 'absent') && paths.join('\n') !== (entry?.paths ?? DEFAULT_PATHS).join('\n'))
      document.setIn(['tools', name, 'paths'], document.createNode(paths, { flow: true }));
  }
  return document.toString() === untouched ? yaml : document.toString({ lineWidth: 0 });
}

/** The built-in tools, and any other that the policy grants. */
export const getPolicySettings = lookup({
  name: 'policy.settings',
  needs: 'audit',
  input: z.strictObject({}),
  async run(context) {
    const { reader } = context.store;
    const workspace = await readWorkspace(reader, context.workspaceId);
    const { body, version } = await readSetting(reader, workspace, 'policy');
    const { mode, timeouts, tools: entries } = documentOf(body);
    const given = everyView(await loadPolicy(context, reader, workspace)).flatMap(({ grants }) => [...grants.values()]);
    const known = new Map([...context.tools, ...given.map(({ tool }) => [tool.name, tool] as const)]);
    const tools = [...known.values()]
      .filter(({ peopleOnly }) => !peopleOnly)
      .map(({ name, effect }): ToolSetting => ({
        name,
        effect,
        agents: Object.keys(entries[name]?.agents ?? {}),
        tier: entries[name]?.tier ?? 'absent',
        paths: name === 'write_result' ? (entries[name]?.paths ?? DEFAULT_PATHS) : undefined,
      }));
    const { model, skill, write } = timeouts;
    const seconds = { model: model / SECOND_MS, skill: skill / SECOND_MS, write: write / SECOND_MS };
    return ok({ version, mode, seconds, tools });
  },
});
