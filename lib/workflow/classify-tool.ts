import { describeFinding } from '@/lib/kernel/phrase';
import { ok } from '@/lib/kernel/problem';
import type { ReadingTool } from '@/lib/kernel/tool';
import { classify } from '@/lib/skills/classify';
import { currentRules } from '@/lib/skills/stored-rules';
import { forSkill, keyInputSchema } from '@/lib/tickets/tool';
import { readTicket } from '@/lib/tickets/versions';

export const classifyTicketTool: ReadingTool<{ key: string }> = {
  name: 'classify_ticket',
  description:
    'Runs the classification skill on one ticket. Answers a suggestion’s four fields, or a failure that says why there is none.',
  effect: 'read',
  timeout: 'skill',
  input: keyInputSchema,
  async read(context, { key }) {
    const { reader } = context.store;
    const found = await readTicket(reader, context.workspaceId, key);
    if (!found.ok) return found;
    const rules = await currentRules(context);
    const skill = classify(forSkill(found.value), rules);
    const pinned = { key: found.value.key, version: found.value.version };
    return ok(
      skill.ok
        ? { ...pinned, ...skill.suggestion }
        : { ...pinned, failure: { id: skill.why.id, detail: describeFinding(skill.why) } },
    );
  },
};
