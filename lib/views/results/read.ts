import { and, asc, desc, eq, gt, inArray, ne } from 'drizzle-orm';
import { z } from 'zod';
import { param, prepared } from '@/db/query';
import type { Connection } from '@/db/store';
import { readCard, readDecisions } from '@/lib/harness/cards';
import type { Context } from '@/lib/kernel/context';
import { pageOf, type Page } from '@/lib/kernel/page';
import { ACTION_STATES } from '@/lib/kernel/records';
import { ticketInputSchema } from '@/lib/kernel/ticket';
import { isoTime } from '@/lib/kernel/time';
import { inLanguage, type Language } from '@/lib/skills/language';
import { currentRules } from '@/lib/skills/stored-rules';
import { findOwnColumns, isFromFile } from '@/lib/tickets/own-columns';
import { isCurrentVersion, presentTicket, type TicketVersion } from '@/lib/tickets/versions';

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
type Verdict = Omit<TicketResult, keyof TicketVersion | 'file' | 'columns' | 'categoryName'>;

const NO_VERDICT = {
  category: null,
  recommendation: null,
  reviewer: null,
  decidedAt: null,
  suggestedCategory: null,
  actionId: null,
};

const selectTries = prepared((db, { sessions, actions }) =>
  db
    .select({
      sessionState: sessions.state,
      action: { id: actions.id, state: actions.state, revision: actions.revision, fingerprint: actions.fingerprint },
    })
    .from(sessions)
    .leftJoin(actions, eq(actions.sessionId, sessions.id))
    .where(
      and(
        eq(sessions.workspaceId, param('workspaceId')),
        eq(sessions.ticketKey, param('key')),
        eq(sessions.ticketVersion, param('version')),
        inArray(sessions.kind, ['run', 'suggestion']),
      ),
    )
    .orderBy(desc(sessions.seq)),
);

/** A result that was written stands until it is rolled back or written over, whatever else has been tried since. */
async function verdictOn(from: Connection, { workspaceId, key, version }: TicketVersion): Promise<Verdict> {
  const tries = await selectTries(from, { workspaceId, key, version });
  const last = tries.find(({ action }) => action?.state === 'done') ?? tries[0];
  if (!last?.action)
    return { ...NO_VERDICT, outcome: !last ? 'not_run' : last.sessionState === 'frozen' ? 'stopped' : 'closed' };

  const { action } = last;
  const { suggestion } = await readCard(from, action);
  const written = action.state === 'done' ? suggestion : undefined;
  const decisions = (await readDecisions(from, action)).filter(
    ({ revision, verdict }) => revision === action.revision && verdict !== 'request_info',
  );
  const final = decisions.at(-1);
  const reviewers = decisions.filter(({ verdict }) => verdict === final?.verdict);
  return {
    category: written?.category ?? null,
    recommendation: written?.recommendation ?? null,
    reviewer: reviewers.map(({ reviewerName }) => reviewerName).join(', ') || null,
    outcome: action.state,
    decidedAt: final ? isoTime(final.at) : null,
    suggestedCategory: suggestion?.category ?? null,
    actionId: action.id,
  };
}

export interface ResultQuery {
  file?: string;
  /** Of the categories' names. */
  language: Language;
  limit: number;
  cursor?: number;
}

/** Tickets in the order in which they came, each with what has become of its present version. */
export async function readResults(context: Context, query: ResultQuery): Promise<Page<TicketResult>> {
  const { store, workspaceId } = context;
  const { file, language, limit, cursor = 0 } = query;
  const { db, t } = store.reader;
  const rows = await db
    .select({ seq: t.tickets.seq, ticket: t.ticketVersions })
    .from(t.tickets)
    .innerJoin(t.ticketVersions, isCurrentVersion(t))
    .where(
      and(
        eq(t.tickets.workspaceId, workspaceId),
        gt(t.tickets.seq, cursor),
        ne(t.tickets.kind, 'removed'),
        isFromFile(store.reader, workspaceId, file),
      ),
    )
    .orderBy(asc(t.tickets.seq))
    .limit(limit + 1);
  const page = pageOf(rows, limit, ({ seq }) => seq);
  const { categories } = (await currentRules(context)).pack;

  const items: TicketResult[] = [];
  for (const { ticket } of page.items) {
    const own = await findOwnColumns(store.reader, workspaceId, ticket.key);
    const verdict = await verdictOn(store.reader, ticket);
    const label = categories.find(({ id }) => id === verdict.category)?.label;
    items.push({
      ...presentTicket(ticket),
      file: own?.file ?? null,
      columns: Object.fromEntries(own?.names.map((name, index) => [name, own.cells[index] ?? '']) ?? []),
      ...verdict,
      categoryName: label ? inLanguage(label, language) : verdict.category,
    });
  }
  return { items, nextCursor: page.nextCursor };
}
