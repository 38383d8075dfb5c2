import { z } from 'zod';
import { LIMITS } from './limits';

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** A cursor is the log position of the last item seen, so a page never shifts when rows are added. */
export const pageFields = {
  limit: z.int().min(1).max(LIMITS.pageItems).default(50),
  cursor: z
    .string()
    .refine((cursor) => /^\d{1,15}$/.test(cursor), 'input.notACursor')
    .transform(Number)
    .optional(),
};

/** Makes a page from a query that asked for one row more than `limit`. */
export function pageOf<Row>(rows: Row[], limit: number, seqOf: (row: Row) => number): Page<Row> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, nextCursor: last !== undefined && rows.length > limit ? String(seqOf(last)) : null };
}
