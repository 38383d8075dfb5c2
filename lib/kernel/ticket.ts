import { z } from 'zod';
import { isPortableFileName } from './file-name';
import { LIMITS } from './limits';
import { anyText, text } from './text';

export const RISKS = ['low', 'medium', 'high'] as const;
export const SOURCES = ['synthetic', 'public', 'authorized'] as const;

/** What a column of a file can fill. */
export const FIELDS = ['key', 'title', 'description', 'risk', 'source'] as const;

export type Field = (typeof FIELDS)[number];
export type Risk = (typeof RISKS)[number];
export type Source = (typeof SOURCES)[number];

/** A key names the ticket's result file, so it has to be a file name everywhere. */
export const ticketKeySchema = text(LIMITS.pathChars)
  .normalize('NFC')
  .refine((key) => isPortableFileName(key, LIMITS.ticketKeyBytes), 'input.notATicketKey');

export const ticketInputSchema = z.strictObject({
  key: ticketKeySchema,
  description: text(LIMITS.descriptionChars),
  title: anyText(LIMITS.titleChars).optional(),
  risk: z.enum(RISKS).optional(),
  source: z.enum(SOURCES).optional(),
});

export type TicketInput = z.output<typeof ticketInputSchema>;

export interface Ticket extends TicketInput {
  version: number;
}

/** A ticket's row in the file that it came from. It is for people: no agent, skill or model is given it. */
export interface OwnColumns {
  /** No two are alike. */
  names: string[];
  /** Empty ones at the end are left out. */
  cells: string[];
}

/** The one file that a suggestion for this ticket may write. */
export function resultPathOf(ticketKey: string): string {
  return `results/${ticketKey}.json`;
}
