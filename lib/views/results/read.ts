import { and, asc, eq, gt, inArray, ne } from 'drizzle-orm';
import { z } from 'zod';
import type { Row } from '@/db/schema';
import type { Connection } from '@/db/store';
import type { Context } from '@/lib/kernel/context';
import { pageOf, type Page } from '@/lib/kernel/page';
import { ACTION_STATES } from '@/lib/kernel/records';
import { ticketInputSchema } from '@/lib/kernel/ticket';
import { inLanguage, type Language } from '@/lib/skills/language';
import { currentRules } from '@/lib/skills/stored-rules';
import { isFromFile } from '@/lib/tickets/own-columns';
import { isCurrentVersion, presentTicket } from '@/lib/tickets/versions';
import { NOT_RUN, readVerdicts } from './verdicts';

export const resultAnswer = ticketInputSchema.extend({
  version: z.int(),
  file: z.string().nullable().describe('The file that the ticket was last imported from.'),
  columns: z.record(z.string(), z.string()).describe('Its row in that file.'),
  category: z.string().nullable().describe('Set only once the suggestion has been approved and written.'),
  categoryName: z.string().nullable(),
  recommendation: z.string().nullable(),
  reviewer: z.string().nullable().describe('Whoever approved or rejected it, with commas between several.'),
  outcome: z.enum(['not_run', 'stopped', 'closed', ...ACTION_STATES]),
  decidedAt: z.string().nullable(),
  suggestedCategory: z.string().nullable().describe('What was suggested, whether or not it was approved.'),
  actionId: z.string().nullable(),
});

export type TicketResult = z.output<typeof resultAnswer>;

export interface ResultQuery {
  file?: string;
  /** Of the categories' names. */
  language: Language;
  limit: number;
  cursor?: number;
}

async function readFilesById(
  { db, t: { ticketFiles: files } }: Connection,
  workspaceId: string,
  ids: string[],
): Promise<Map<string, Row<'ticketFiles'>>> {
  const found = await db
    .select()
    .from(files)
    .where(and(eq(files.workspaceId, workspaceId), inArray(files.id, [...new Set(ids)])));
  return new Map(found.map((file) => [file.id, file]));
}

/** Tickets in the order in which they came, each with what has become of its present version. */
export async function readResults(context: Context, query: ResultQuery): Promise<Page<TicketResult>> {
  const { workspaceId } = context;
  const { reader } = context.store;
  const { file, language, limit, cursor = 0 } = query;
  const { tickets, ticketVersions: versions, ticketRows: rows } = reader.t;
  const { key, title, description, risk, source, version } = versions;
  const found = await reader.db
    .select({
      seq: tickets.seq,
      key,
      title,
      description,
      risk,
      source,
      version,
      fileId: rows.fileId,
      cells: rows.cells,
    })
    .from(tickets)
    .innerJoin(versions, isCurrentVersion(reader.t))
    .leftJoin(rows, and(eq(rows.workspaceId, tickets.workspaceId), eq(rows.key, tickets.key)))
    .where(
      and(
        eq(tickets.workspaceId, workspaceId),
        gt(tickets.seq, cursor),
        ne(tickets.kind, 'removed'),
        isFromFile(reader, workspaceId, file),
      ),
    )
    .orderBy(asc(tickets.seq))
    .limit(limit + 1);
  const page = pageOf(found, limit, ({ seq }) => seq);
  const { categories } = (await currentRules(context)).pack;
  const files = await readFilesById(
    reader,
    workspaceId,
    page.items.flatMap(({ fileId }) => fileId ?? []),
  );
  const verdicts = await readVerdicts(reader, workspaceId, page.items);

  const items = page.items.map((ticket): TicketResult => {
    const own = files.get(ticket.fileId ?? '');
    const columns = Object.fromEntries(own?.names.map((name, index) => [name, ticket.cells?.[index] ?? '']) ?? []);
    const verdict = verdicts.get(ticket.key) ?? NOT_RUN;
    const label = categories.find(({ id }) => id === verdict.category)?.label;
    const categoryName = label ? inLanguage(label, language) : verdict.category;
    // Spreading several objects into one is several times slower.
    return Object.assign(presentTicket(ticket), { file: own?.name ?? null, columns }, verdict, { categoryName });
  });
  return { items, nextCursor: page.nextCursor };
}
