import { z } from 'zod';
import { ok } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import type { Risk } from '@/lib/kernel/ticket';
import type { ReadingTool } from '@/lib/kernel/tool';
import { readTicket, type TicketVersion } from './versions';

export const keyInputSchema = z.strictObject({ key: idSchema.describe('The ticket’s key, such as SYN-001.') });

/** All that a skill is told about a ticket. */
export function forSkill({ key, description, risk }: TicketVersion): {
  key: string;
  description: string;
  risk: Risk | null;
} {
  return { key, description, risk };
}

export const readTicketTool: ReadingTool<{ key: string }> = {
  name: 'read_ticket',
  description: 'Reads the key, description, risk level and version of one ticket.',
  effect: 'read',
  timeout: 'skill',
  input: keyInputSchema,
  async read({ store, workspaceId }, { key }) {
    const found = await readTicket(store.reader, workspaceId, key);
    return found.ok ? ok({ ...forSkill(found.value), version: found.value.version }) : found;
  },
};
