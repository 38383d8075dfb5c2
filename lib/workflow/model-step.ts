import type { Proposal } from '@/lib/harness/proposal';
import type { StopCause } from '@/lib/harness/stops';
import type { Context } from '@/lib/kernel/context';
import type { Model } from '@/lib/kernel/model';
import type { Finding } from '@/lib/kernel/phrase';
import type { Suggestion } from '@/lib/kernel/suggestion';
import type { EventDraft } from '@/lib/log/events';
import type { Policy } from '@/lib/policy/policy';
import { askModel } from '@/lib/skills/ask-model';
import type { Classification } from '@/lib/skills/classify';
import type { Rules } from '@/lib/skills/rules';
import { forSkill } from '@/lib/tickets/tool';
import type { TicketVersion } from '@/lib/tickets/versions';
import { proposalFor } from './propose';

export const DECLINED: Finding = { id: 'model.declined' };

/** It has a suggestion or a stop, or neither if the model declined. */
export interface ModelStep {
  suggestion?: Suggestion;
  stop?: StopCause;
  event: EventDraft;
}

/**
 * The model that is to classify this ticket, if one is. Text that nobody has marked as fit for use never leaves the
 * server, and text that is too short to classify is not worth sending. Both stop whatever a model would say.
 */
export function modelForTicket(context: Context, ticket: TicketVersion, byRules: Classification): Model | undefined {
  const model = context.modelOf(context.workspaceId);
  const failure = byRules.ok ? undefined : byRules.why.id;
  if (!model || !ticket.source || failure === 'skill.tooShort') return undefined;
  return model.takes === 'all' || failure === 'skill.unmatched' ? model : undefined;
}

export async function runModel(
  { traceId }: Context,
  model: Model,
  ticket: TicketVersion,
  { rules, policy }: { rules: Rules; policy: Policy },
): Promise<ModelStep> {
  const limitMs = policy.document.timeouts.model;
  const answer = await askModel(model, forSkill(ticket), rules.pack.categories, { limitMs, traceId });
  const { tries, durationMs, inputTokens, outputTokens } = answer;
  const logged = (outcome: { category: string } | { failure: Finding }): EventDraft => ({
    type: 'model.asked',
    data: { model: model.name, tries, durationMs, inputTokens, outputTokens, ...outcome },
  });
  if ('suggestion' in answer)
    return { suggestion: answer.suggestion, event: logged({ category: answer.suggestion.category }) };
  if ('declined' in answer) return { event: logged({ failure: DECLINED }) };
  const why = answer.failure;
  return {
    stop: { reason: why.id === 'model.timedOut' ? 'timeout' : 'model_failed', why },
    event: logged({ failure: why }),
  };
}

/** The rules' view stays beside the model's, so the gates for conflict and high risk apply as they do to any agent. */
export function proposalOfModel(
  ticket: TicketVersion,
  byRules: Classification,
  actionId: string,
  { name }: Model,
  { suggestion, stop }: ModelStep,
): Proposal {
  if (suggestion) return proposalFor(ticket, byRules, actionId, { suggestion, by: 'model', model: name });
  const proposal = proposalFor(ticket, byRules, actionId);
  const others = proposal.receipts.filter(({ gate }) => gate !== 'evidence');
  return {
    ...proposal,
    stop,
    receipts: [...others, { gate: 'evidence', verdict: 'fail', why: stop?.why ?? DECLINED }],
  };
}
