import { and, desc, eq, lt, sql } from 'drizzle-orm';
import type { SearchKind, TermQuery } from '@/lib/kernel/search';
import { fixed } from './query';
import type { Connection } from './store';

export interface TermMatch extends TermQuery {
  workspaceId: string;
  kind: SearchKind;
  /** Only entries with a lower `seq`. */
  before?: number;
  limit: number;
}

const SEQ_LIMIT = 2 ** 40;

function inSqlite({ db }: Connection, match: TermMatch): Promise<{ seq: number }[]> {
  const { workspaceId, kind, terms, lastIsPrefix, before = SEQ_LIMIT, limit } = match;
  const words = terms.map((term) => `"${term}"`).join(' ') + (lastIsPrefix ? '*' : '');
  const shelf = sql`coalesce((select id << 40 from search_shelves where workspace_id = ${workspaceId} and kind = ${kind}), 0)`;
  // The driver binds a number as a real, and the index skips ahead only to an integer.
  const end = sql`${shelf} + cast(${Math.min(before, SEQ_LIMIT)} as integer)`;
  return db
    .select({ seq: sql<number>`rowid & ${sql.raw(String(SEQ_LIMIT - 1))}` })
    .from(sql`search_index`)
    .where(sql`search_index match ${words} and rowid >= ${shelf} and rowid < ${end}`)
    .orderBy(sql`rowid desc`)
    .limit(fixed(limit));
}

function inPostgres({ db, t: { searchEntries: entries } }: Connection, match: TermMatch): Promise<{ seq: number }[]> {
  const { workspaceId, kind, terms, lastIsPrefix, before = SEQ_LIMIT, limit } = match;
  const words = terms.map((term) => `'${term}'`).join(' & ') + (lastIsPrefix ? ':*' : '');
  const matches = sql`array_to_tsvector(string_to_array(${entries.terms}, ' ')) @@ ${words}::tsquery`;
  return db
    .select({ seq: entries.seq })
    .from(entries)
    .where(and(eq(entries.workspaceId, workspaceId), eq(entries.kind, kind), lt(entries.seq, before), matches))
    .orderBy(desc(entries.seq))
    .limit(fixed(limit));
}

/**
 * The `seq` of the entries that have all of these exact terms, the last perhaps as a prefix, newest first.
 * This is the one query that each engine answers in its own way.
 */
export async function matchTerms(from: Connection, match: TermMatch): Promise<number[]> {
  return (await (from.engine === 'sqlite' ? inSqlite : inPostgres)(from, match)).map(({ seq }) => seq);
}
