import { z } from 'zod';
import { command } from '@/lib/access/verb';
import { idempotencyKeySchema } from '@/lib/harness/keys';
import { submit } from '@/lib/harness/submit';
import { suggestionSchema } from '@/lib/kernel/suggestion';
import { fold, idSchema } from '@/lib/kernel/text';
import { readTicket } from '@/lib/tickets/versions';
import { proposeSuggestion, refuseOtherVersion } from './propose';

const name = 'ticket.suggest';

/** An outside agent's suggestion. The server did not see it read or classify, and logs neither step. */
export const postSuggestion = command({
  name,
  needs: 'propose',
  cost: { takes: 'ticket' },
  input: suggestionSchema.extend({
    key: idSchema,
    ticketVersion: z.int().min(1),
    idempotencyKey: idempotencyKeySchema,
  }),
  run(context, { idempotencyKey, ...request }) {
    const { key, ticketVersion, ...suggestion } = request;
    return submit(context, {
      verb: name,
      kind: 'suggestion',
      request: { ...request, key: fold(key) },
      idempotencyKey,
      async propose(workspace, actionId) {
        const found = await readTicket(context.store.reader, workspace.id, key);
        if (!found.ok) return found;
        return (
          refuseOtherVersion(found.value, ticketVersion) ??
          proposeSuggestion(context, workspace, found.value, actionId, { suggestion, by: 'agent' })
        );
      },
    });
  },
});
