import { sha256 } from '@/lib/kernel/digest';
import { maskSecrets } from '@/lib/kernel/secrets';
import { LIMITS } from '@/lib/kernel/limits';
import { echo, parse } from '@/lib/kernel/parse';
import { refuse, type Result } from '@/lib/kernel/problem';
import { ticketInputSchema, type Field, type Risk, type Source, type TicketInput } from '@/lib/kernel/ticket';
import { withoutPiledMarks } from '@/lib/kernel/text';
import type { Layout } from './layout';
import { isNoValue, sourceOf } from './words';

/** What fills in where a row gives none. */
export interface Defaults {
  source?: Source;
  risk?: Risk;
}

/** What a spreadsheet makes of a long number. The lost digits cannot be had back. */
const ROUNDED_NUMBER = /^\d[.,]\d+E\+\d+$/i;

export function ticketFromRow(cells: string[], { columns, riskOf }: Layout, defaults: Defaults): Result<TicketInput> {
  function valueOf(field: Field): string | undefined {
    const cell = cells[columns[field] ?? -1];
    return cell === undefined || isNoValue(cell) ? undefined : cell;
  }

  const title = valueOf('title');
  const description = valueOf('description') ?? title;
  if (description === undefined) return refuse('invalid_input', 'import.noText');

  const key = columns.key === undefined ? deriveKey(title, description) : valueOf('key');
  if (key === undefined) return refuse('invalid_input', 'import.noKey');
  if (ROUNDED_NUMBER.test(key)) return refuse('invalid_input', 'import.roundedKey', { seen: echo(key) });

  const stated = riskOf(cells);
  if (!stated.ok) return stated;
  const risk = stated.value ?? defaults.risk;

  const source = sourceOf(valueOf('source') ?? '') ?? defaults.source;
  // A title that stands in for the description is held to the description's limit.
  const keepsTitle = title !== undefined && (title !== description || title.length <= LIMITS.titleChars);
  return parse(ticketInputSchema, {
    key,
    description,
    ...(keepsTitle && { title }),
    ...(risk && { risk }),
    ...(source && { source }),
  });
}

/**
 * Only the words count, so other spacing or a corrected risk makes a new version of the same ticket.
 * Stored tickets carry these keys: changing the recipe would duplicate them at the next import.
 */
function deriveKey(title: string | undefined, description: string): string {
  const text = title === undefined || title === description ? description : `${title}\0${description}`;
  // A key is public, and a digest of the unmasked text would let a short password in it be guessed.
  return `T-${sha256(withoutPiledMarks(maskSecrets(text).text).normalize('NFC').replace(/\s+/g, ' ')).slice(0, 16)}`;
}
