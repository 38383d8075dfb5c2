import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, asc, count, eq, exists, ne, sql } from 'drizzle-orm';
import { z } from 'zod';
import type { Row } from '@/db/schema';
import { lookup } from '@/lib/access/verb';
import type { Context } from '@/lib/kernel/context';
import { pageFields } from '@/lib/kernel/page';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import { LANGUAGES } from '@/lib/skills/language';
import { resultsCsv } from './csv';
import { readResults, type ResultQuery, type TicketResult } from './read';

const PAGE_TICKETS = 100;
const LISTED_FILES = 100;

const selection = {
  file: idSchema.normalize('NFC').optional().describe('Only the tickets last imported from a file of this name.'),
  language: z.enum(LANGUAGES).default('en').describe('Of the categories’ names.'),
};

/** The files that some ticket was last imported from, oldest first. A name that none has is refused. */
async function readFiles({ store, workspaceId }: Context, name?: string): Promise<Result<Row<'ticketFiles'>[]>> {
  const {
    db,
    t: { ticketFiles: files, ticketRows: rows },
  } = store.reader;
  const used = db
    .select({ one: sql`1` })
    .from(rows)
    .where(and(eq(rows.workspaceId, files.workspaceId), eq(rows.fileId, files.id)));
  const found = await db
    .select()
    .from(files)
    .where(and(eq(files.workspaceId, workspaceId), name === undefined ? undefined : eq(files.name, name), exists(used)))
    .orderBy(asc(files.createdAt));
  return name === undefined || found.length > 0
    ? ok(found)
    : refuse('not_found', 'import.noSuchFile', { name: echo(name) });
}

async function hasTypedTickets({ store, workspaceId }: Context): Promise<boolean> {
  const { db, t } = store.reader;
  const [[tickets], [rows]] = await Promise.all([
    db
      .select({ count: count() })
      .from(t.tickets)
      .where(and(eq(t.tickets.workspaceId, workspaceId), ne(t.tickets.kind, 'removed'))),
    db.select({ count: count() }).from(t.ticketRows).where(eq(t.ticketRows.workspaceId, workspaceId)),
  ]);
  return tickets?.count !== rows?.count;
}

async function* pagesOf(context: Context, query: Omit<ResultQuery, 'limit'>): AsyncGenerator<TicketResult[]> {
  for (let cursor: string | null = '0'; cursor !== null; await nextTurn()) {
    const { items, nextCursor } = await readResults(context, { ...query, limit: PAGE_TICKETS, cursor: Number(cursor) });
    yield items;
    cursor = nextCursor;
  }
}

/** One list, with a ticket on each line. */
async function* resultsJson(pages: AsyncIterable<TicketResult[]>): AsyncGenerator<string> {
  let separator = '';
  yield '[';
  for await (const results of pages) {
    if (results.length === 0) continue;
    yield separator + results.map((result) => `\n${JSON.stringify(result)}`).join(',');
    separator = ',';
  }
  yield '\n]\n';
}

export const listResults = lookup({
  name: 'results.list',
  needs: 'audit',
  input: z.strictObject({ ...selection, ...pageFields }),
  async run(context, query) {
    const files = query.file === undefined ? undefined : await readFiles(context, query.file);
    return files?.ok === false ? files : ok(await readResults(context, query));
  },
});

/** Every ticket with its own columns and what was decided, as the text of a file. */
export const exportResults = lookup({
  name: 'results.export',
  needs: 'audit',
  cost: { points: 30 },
  input: z.strictObject({ ...selection, format: z.enum(['csv', 'json']).default('csv') }),
  async run(context, { format, ...query }) {
    const files = await readFiles(context, query.file);
    if (!files.ok) return files;
    const pages = pagesOf(context, query);
    if (format === 'json') return ok({ name: 'results.json', type: 'application/json', content: resultsJson(pages) });
    const typed = query.file === undefined && (await hasTypedTickets(context));
    return ok({ name: 'results.csv', type: 'text/csv', content: resultsCsv(pages, { files: files.value, typed }) });
  },
});

/** The names of the latest files that tickets were imported from, newest first. */
export const listImportedFiles = lookup({
  name: 'results.files',
  needs: 'audit',
  input: z.strictObject({}),
  async run(context) {
    const files = await readFiles(context);
    return files.ok ? ok([...new Set(files.value.map(({ name }) => name).reverse())].slice(0, LISTED_FILES)) : files;
  },
});
