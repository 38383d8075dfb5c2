import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { readCatalogue } from '@/lib/connectors/catalogue';
import { isJsonObject } from '@/lib/kernel/json';
import { ok } from '@/lib/kernel/problem';
import { inputSchemaOf, type JsonObject } from '@/lib/kernel/tool';
import { BUILT_IN_LABELS } from './labels';
import { readMembers } from './members';
import { policySchema } from './schema';

/** What an editor can offer to complete. */
export interface Vocabulary {
  /** The policy's own form, as JSON Schema. */
  schema: JsonObject;
  /** Each tool that could be named, with its arguments. */
  tools: Record<string, string[]>;
  agents: string[];
  labels: string[];
}

function argumentsIn({ properties }: JsonObject): string[] {
  return isJsonObject(properties) ? Object.keys(properties) : [];
}

export const getPolicyVocabulary = lookup({
  name: 'policy.vocabulary',
  needs: 'configure',
  input: z.strictObject({}),
  async run(context) {
    const tools: Vocabulary['tools'] = {};
    for (const tool of context.tools.values())
      if (!tool.peopleOnly) tools[tool.name] = argumentsIn(inputSchemaOf(tool));
    for (const [name, { offered }] of await readCatalogue(context.store.reader, context.workspaceId))
      if (offered) tools[name] = argumentsIn(offered.definition.inputSchema);
    // Through text, because zod hangs functions on what it returns, and a page cannot take those.
    const schema = JSON.stringify(z.toJSONSchema(policySchema, { io: 'input', unrepresentable: 'any' }));
    const { agents } = await readMembers(context);
    return ok<Vocabulary>({ schema: JSON.parse(schema) as JsonObject, tools, agents, labels: BUILT_IN_LABELS });
  },
});
