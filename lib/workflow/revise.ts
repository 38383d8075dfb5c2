import { z } from 'zod';
import { command } from '@/lib/access/verb';
import { proposeCall, type Proposer } from '@/lib/harness/proposal';
import { revise } from '@/lib/harness/revise';
import { proposeRollback } from '@/lib/harness/rollback';
import type { Context } from '@/lib/kernel/context';
import { toolInputSchema } from '@/lib/kernel/json';
import { ok, refuse } from '@/lib/kernel/problem';
import type { Card } from '@/lib/kernel/records';
import { can } from '@/lib/kernel/roles';
import { INSTALL_SKILL, type SkillOrder } from '@/lib/kernel/skill';
import { suggestionSchema, unchecked } from '@/lib/kernel/suggestion';
import { idSchema, reasonSchema } from '@/lib/kernel/text';
import { readTicket } from '@/lib/tickets/versions';
import { proposeSkill } from './install-skill';
import { proposeSuggestion } from './propose';
import { proposeRun } from './run';

const inputSchema = z.strictObject({
  actionId: idSchema,
  fingerprint: idSchema,
  input: toolInputSchema.optional(),
  suggestion: suggestionSchema.optional(),
  note: reasonSchema.optional(),
});

function proposerFor(context: Context, card: Card, { input, suggestion }: z.output<typeof inputSchema>): Proposer {
  return async (workspace, actionId) => {
    if (suggestion && !card.suggestion)
      return refuse('invalid_input', 'workflow.notASuggestion', { field: 'suggestion' });
    if (card.undoes)
      return input ? refuse('refused', 'workflow.rollbackIsFixed') : proposeRollback(context, card.undoes, card.reason);
    if (card.tool === INSTALL_SKILL)
      return input
        ? refuse('refused', 'skillFolder.fixed')
        : proposeSkill(context, card.input as SkillOrder, card.reason);
    if (!card.ticket || !card.suggestion) return ok(proposeCall(card.tool, input ?? card.input, card.reason));
    if (input) return refuse('refused', 'workflow.reviseTheSuggestion', { key: card.ticket.key });

    const found = await readTicket(context.store.reader, workspace.id, card.ticket.key);
    if (!found.ok) return found;
    const ticket = found.value;
    if (suggestion)
      return proposeSuggestion(context, workspace, ticket, actionId, {
        suggestion,
        by: can(context.actor, 'review') ? 'person' : 'agent',
      });
    if ((card.suggestedBy === 'skill' || card.suggestedBy === 'model') && ticket.version !== card.ticket.version) {
      // The skill's earlier answer was about other words, so it is asked again.
      const again = await proposeRun(context, workspace, ticket.key, actionId);
      if (!again.ok || again.value.input !== undefined) return again;
    }
    return proposeSuggestion(context, workspace, ticket, actionId, {
      suggestion: unchecked(card.suggestion),
      by: card.suggestedBy ?? 'agent',
      model: card.model,
    });
  };
}

/** An edit, an answer to a question, or, with nothing to change, a fresh plan of the same request. */
export const reviseAction = command({
  name: 'action.revise',
  needs: 'revise',
  input: inputSchema,
  run: (context, change) => revise(context, { ...change, proposerFor: (card) => proposerFor(context, card, change) }),
});
