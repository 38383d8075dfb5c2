import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, desc, eq, ne } from 'drizzle-orm';
import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { ok } from '@/lib/kernel/problem';
import { fold, shorten } from '@/lib/kernel/text';
import { classify } from '@/lib/skills/classify';
import { rulePackSchema, type Category } from '@/lib/skills/pack';
import { rulesToTry } from '@/lib/skills/try-rules';
import { findOwnColumns } from '@/lib/tickets/own-columns';
import { forSkill } from '@/lib/tickets/tool';
import { isCurrentVersion } from '@/lib/tickets/versions';

const TRIED_TICKETS = 200;
const TICKETS_PER_TURN = 10;
const SUMMARY_CHARS = 160;

/** A ticket that the rules give no category, or another than its file does. */
export interface Miss {
  key: string;
  summary: string;
  kind: 'unmatched' | 'conflict' | 'differs';
  /** The ids of the category that the rules give, and of the one that the file names. */
  given?: string;
  labelled?: string;
}

export interface Fit {
  tried: number;
  misses: Miss[];
}

/** Finds the category that a row's cells name. A row that names several says nothing. */
function labelReader(categories: Category[]): (cells: string[]) => string | undefined {
  const idOf = new Map(
    categories.flatMap(({ id, label }) => [id, ...Object.values(label)].map((name) => [fold(name), id] as const)),
  );
  return (cells) => {
    const [only, ...others] = new Set(cells.flatMap((cell) => (cell && idOf.get(fold(cell))) || []));
    return others.length === 0 ? only : undefined;
  };
}

/** How the saved rules, or a draft, do on the newest tickets. It stores nothing. */
export const tryRulesOnTickets = lookup({
  name: 'rules.fit',
  needs: 'work_in_bulk',
  input: z.strictObject({ pack: rulePackSchema.optional() }),
  async run(context, { pack }) {
    const rules = await rulesToTry(context, pack);
    if (!rules.ok) return rules;
    const { store, workspaceId } = context;
    const { db, t } = store.reader;
    const rows = await db
      .select({ ticket: t.ticketVersions, kind: t.tickets.kind })
      .from(t.tickets)
      .innerJoin(t.ticketVersions, isCurrentVersion(t))
      .where(and(eq(t.tickets.workspaceId, workspaceId), ne(t.tickets.kind, 'removed')))
      .orderBy(desc(t.tickets.seq))
      .limit(TRIED_TICKETS);
    // The samples were written for the shipped rules, and say nothing about a person's own.
    const tickets = rows.flatMap(({ ticket, kind }) => (kind === 'own' ? ticket : [])).reverse();
    const labelIn = labelReader(rules.value.pack.categories);

    const misses: Miss[] = [];
    for (const [index, ticket] of tickets.entries()) {
      if (index % TICKETS_PER_TURN === 0) await nextTurn();
      const { key, description } = ticket;
      const result = classify(forSkill(ticket), rules.value);
      const given = result.ok ? result.suggestion.category : undefined;
      const labelled = labelIn((await findOwnColumns(store.reader, workspaceId, key))?.cells ?? []);
      if (given && (labelled ?? given) === given) continue;
      const kind = result.ok ? 'differs' : result.why.id === 'skill.conflict' ? 'conflict' : 'unmatched';
      misses.push({ key, summary: shorten(description, SUMMARY_CHARS), kind, given, labelled });
    }
    return ok<Fit>({ tried: tickets.length, misses });
  },
});
