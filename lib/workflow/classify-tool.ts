import { describeFinding, type Finding } from '@/lib/kernel/phrase';
import { about, ok, refuse, type Result } from '@/lib/kernel/problem';
import type { Json, ReadingTool } from '@/lib/kernel/tool';
import { currentPolicy } from '@/lib/policy/policy';
import { classify } from '@/lib/skills/classify';
import { currentRules } from '@/lib/skills/stored-rules';
import { forSkill, keyInputSchema } from '@/lib/tickets/tool';
import { readTicket } from '@/lib/tickets/versions';
import { checkSuggestion } from './check-suggestion';
import { DECLINED, modelForTicket, runModel } from './model-step';

export const classifyTicketTool: ReadingTool<{ key: string }> = {
  name: 'classify_ticket',
  description:
    'Runs the classification skill on one ticket. Answers a suggestion’s four fields, or a failure that says why there is none.',
  effect: 'read',
  timeout: 'skill',
  asksModel: true,
  input: keyInputSchema,
  async read(context, { key }) {
    const { reader } = context.store;
    const found = await readTicket(reader, context.workspaceId, key);
    if (!found.ok) return found;
    const rules = await currentRules(context);
    const skill = classify(forSkill(found.value), rules);
    const pinned = { key: found.value.key, version: found.value.version };
    const failure = (why: Finding): Result<Json> =>
      ok({ ...pinned, failure: { id: why.id, detail: describeFinding(why) } });
    const model = modelForTicket(context, found.value, skill);
    if (!model) return skill.ok ? ok({ ...pinned, ...skill.suggestion }) : failure(skill.why);

    const { suggestion, stop } = await runModel(context, model, found.value, {
      rules,
      policy: await currentPolicy(context),
    });
    if (stop) return { ...about(refuse('unavailable', 'models.noAnswer'), { cause: stop.why }), stop };
    if (!suggestion) return failure(DECLINED);
    const { evidence } = checkSuggestion(suggestion, found.value, skill);
    return evidence.length > 0 && evidence.every(({ status }) => status === 'verified')
      ? ok({ ...pinned, ...suggestion, model: model.name })
      : failure({ id: 'model.unfounded' });
  },
};
