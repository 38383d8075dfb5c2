import { and, desc, eq, lt, sql } from 'drizzle-orm';
import type { SearchKind, TermQuery } from '@/lib/kernel/search';
import { fixed, param, preparedOne } from './query';
import type { Connection } from './store';

export interface TermMatch extends TermQuery {
  workspaceId: string;
  kind: SearchKind;
  /** Only entries with a lower `seq`. */
  before?: number;
  limit: number;
}

const SEQ_LIMIT = 2 ** 40;

/** Past this many, looking each word up takes longer than the index's own search for a prefix. */
export const MOST_COMPLETIONS = 32;

const selectWordFrom = preparedOne((db) =>
  db
    .select({ word: sql<string>`term` })
    .from(sql`search_words`)
    .where(sql`term >= ${param('least')}`)
    .limit(fixed(1)),
);

/**
 * For a prefix, SQLite's index reads every entry that has such a word, however few are wanted; for a whole word it stops
 * at the newest. So a prefix becomes the words that it starts, where they are few.
 */
async function anyStartingWith(from: Connection, prefix: string): Promise<string> {
  const words = new Set([prefix]);
  for (let least = prefix; words.size <= MOST_COMPLETIONS;) {
    const { word = '' } = (await selectWordFrom(from, { least })) ?? {};
    if (!word.startsWith(prefix)) return `(${[...words].map((each) => `"${each}"`).join(' OR ')})`;
    words.add(word);
    least = `${word}\u0001`;
  }
  return `"${prefix}"*`;
}

async function inSqlite(from: Connection, match: TermMatch): Promise<{ seq: number }[]> {
  const { db } = from;
  const { workspaceId, kind, terms, lastIsPrefix, before = SEQ_LIMIT, limit } = match;
  const phrases = terms.map((term) => `"${term}"`);
  if (lastIsPrefix) phrases.splice(-1, 1, await anyStartingWith(from, terms.at(-1) ?? ''));
  const words = phrases.join(' AND ');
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
