import { z } from 'zod';
import type { Transaction } from '@/db/store';
import { command } from '@/lib/access/verb';
import { staleTicketActions } from '@/lib/harness/make-stale';
import type { Context } from '@/lib/kernel/context';
import { english } from '@/lib/kernel/phrase';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { ticketInputSchema } from '@/lib/kernel/ticket';
import {
  maskTicket,
  presentTicket,
  readTicket,
  storeTicket,
  type MaskedTicket,
  type StoredTicket,
} from '@/lib/tickets/versions';

export const ticketAnswer = ticketInputSchema.extend({
  version: z.int(),
  masked: z
    .array(z.string())
    .optional()
    .describe('The kinds of credential that were masked before the ticket was stored.'),
  notice: z.string().optional(),
});

/** A new version makes the ticket's waiting actions stale, in the same commit. */
export async function saveVersion(
  tx: Transaction,
  context: Context,
  masked: MaskedTicket,
  kind: 'own' | 'sample' = 'own',
): Promise<Result<StoredTicket>> {
  const stored = await storeTicket(tx, context, masked, kind);
  if (stored.ok && stored.value.change === 'updated')
    await staleTicketActions(tx, context, stored.value.ticket.key, stored.value.ticket.version);
  return stored;
}

export const saveTicket = command({
  name: 'ticket.save',
  needs: 'write_tickets',
  cost: { takes: 'ticket' },
  input: ticketInputSchema.extend({
    basedOn: z
      .int()
      .min(0)
      .optional()
      .describe('Refuses the change unless this is the present version; 0 for a key that must be new.'),
  }),
  handlesSecrets: true,
  async run(context, { basedOn, ...input }) {
    const clean = maskTicket(input);
    if (!clean.ok) return clean;
    const stored = await context.store.write(context.workspaceId, async (tx) => {
      const present = basedOn === undefined ? undefined : await readTicket(tx, tx.workspaceId, input.key);
      if (present?.ok && present.value.version !== basedOn) {
        const { key, version, authorName: by } = present.value;
        return basedOn === 0
          ? refuse('invalid_input', 'tickets.keyTaken', { field: 'key', key })
          : refuse('stale', 'tickets.changedMeanwhile', { key, version, by });
      }
      return saveVersion(tx, context, clean.value);
    });
    if (!stored.ok) return stored;
    const { masked } = clean.value;
    const told =
      masked.length > 0
        ? { masked, notice: english('findings.secrets.masked', { kinds: masked.join(', ') }) }
        : undefined;
    const ticket: z.output<typeof ticketAnswer> = { ...presentTicket(stored.value.ticket), ...told };
    return ok({ ticket, change: stored.value.change });
  },
});
