import { z } from 'zod';
import { command } from '@/lib/access/verb';
import { proposeCall, type Proposer } from '@/lib/harness/proposal';
import { release } from '@/lib/harness/release';
import { proposeRollback } from '@/lib/harness/rollback';
import type { Context } from '@/lib/kernel/context';
import { ok, refuse } from '@/lib/kernel/problem';
import type { HeldRequest } from '@/lib/kernel/records';
import { INSTALL_SKILL, type SkillOrder } from '@/lib/kernel/skill';
import { suggestionSchema, unchecked, type Suggestion } from '@/lib/kernel/suggestion';
import { idSchema, reasonSchema } from '@/lib/kernel/text';
import { readTicket } from '@/lib/tickets/versions';
import { proposeSkill } from './install-skill';
import { proposeSuggestion, refuseOtherVersion, type Suggested } from './propose';

function suggestionToRelease(held: HeldRequest, supplied?: Suggestion): Suggested | undefined {
  if (supplied) return { suggestion: supplied, by: 'person' };
  return (
    held.suggestion && { suggestion: unchecked(held.suggestion), by: held.suggestedBy ?? 'agent', model: held.model }
  );
}

function proposerFor(context: Context, held: HeldRequest, supplied?: Suggestion): Proposer {
  return async (workspace, actionId) => {
    if (!held.ticket) {
      if (supplied) return refuse('invalid_input', 'workflow.notASuggestion', { field: 'suggestion' });
      if (held.tool === INSTALL_SKILL && !held.undoes)
        return proposeSkill(context, held.input as SkillOrder, held.reason);
      return held.undoes
        ? proposeRollback(context, held.undoes, held.reason)
        : ok(proposeCall(held.tool, held.input ?? {}, held.reason));
    }
    const found = await readTicket(context.store.reader, workspace.id, held.ticket.key);
    if (!found.ok) return found;
    const moved = refuseOtherVersion(found.value, held.ticket.version);
    if (moved) return moved;
    const suggested = suggestionToRelease(held, supplied);
    return suggested
      ? proposeSuggestion(context, workspace, found.value, actionId, suggested)
      : refuse('invalid_input', 'workflow.supplySuggestion', { field: 'suggestion' });
  };
}

/** A person sends a stop on to review, as it was or with their own classification. */
export const releaseStop = command({
  name: 'session.release',
  needs: 'review',
  input: z.strictObject({ sessionId: idSchema, reason: reasonSchema, suggestion: suggestionSchema.optional() }),
  run: (context, { sessionId, reason, suggestion }) =>
    release(context, { sessionId, reason, proposerFor: (held) => proposerFor(context, held, suggestion) }),
});
