import { and, eq, inArray } from 'drizzle-orm';
import type { Row } from '@/db/schema';
import type { Connection } from '@/db/store';
import { readCard } from '@/lib/harness/cards';
import { isoTime } from '@/lib/kernel/time';
import type { TicketResult } from './read';

/** What has become of one version of a ticket. */
export type Verdict = Pick<TicketResult, 'outcome' | keyof typeof UNDECIDED>;

interface Try extends Pick<Row<'sessions'>, 'seq' | 'state' | 'ticketKey' | 'ticketVersion'> {
  action: Pick<Row<'actions'>, 'id' | 'state' | 'revision' | 'fingerprint'> | null;
}

type Decision = Pick<Row<'decisions'>, 'actionId' | 'revision' | 'verdict' | 'reviewerName' | 'at' | 'seq'>;

const UNDECIDED = {
  category: null,
  recommendation: null,
  reviewer: null,
  decidedAt: null,
  suggestedCategory: null,
  actionId: null,
};

export const NOT_RUN: Verdict = { ...UNDECIDED, outcome: 'not_run' };

/** The try that counts for each ticket. A result that was written stands until it is rolled back or written over. */
async function readTries(
  { db, t: { sessions, actions } }: Connection,
  workspaceId: string,
  versions: Map<string, number>,
): Promise<Map<string, Try>> {
  const { seq, state, ticketKey, ticketVersion } = sessions;
  const action = { id: actions.id, state: actions.state, revision: actions.revision, fingerprint: actions.fingerprint };
  const tries: Try[] = await db
    .select({ seq, state, ticketKey, ticketVersion, action })
    .from(sessions)
    .leftJoin(actions, eq(actions.sessionId, sessions.id))
    .where(
      and(
        eq(sessions.workspaceId, workspaceId),
        inArray(ticketKey, [...versions.keys()]),
        inArray(sessions.kind, ['run', 'suggestion']),
      ),
    );
  const counting = new Map<string, Try>();
  for (const each of tries.sort((a, b) => a.seq - b.seq)) {
    const key = each.ticketKey ?? '';
    const givesWay = each.action?.state !== 'done' && counting.get(key)?.action?.state === 'done';
    if (each.ticketVersion === versions.get(key) && !givesWay) counting.set(key, each);
  }
  return counting;
}

/** The approvals and rejections of these actions, oldest first. */
async function readDecided({ db, t: { decisions } }: Connection, ids: string[]): Promise<Decision[]> {
  if (ids.length === 0) return [];
  const { actionId, revision, verdict, reviewerName, at, seq } = decisions;
  const found = await db
    .select({ actionId, revision, verdict, reviewerName, at, seq })
    .from(decisions)
    .where(inArray(actionId, ids));
  return found.filter((each) => each.verdict !== 'request_info').sort((a, b) => a.seq - b.seq);
}

async function verdictOn(from: Connection, { state, action }: Try, decided: Decision[]): Promise<Verdict> {
  if (!action) return { ...UNDECIDED, outcome: state === 'frozen' ? 'stopped' : 'closed' };
  const { suggestion } = await readCard(from, action);
  const written = action.state === 'done' ? suggestion : undefined;
  const decisions = decided.filter(({ actionId, revision }) => actionId === action.id && revision === action.revision);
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

/** By key, for those of a page of tickets that have been tried. */
export async function readVerdicts(
  from: Connection,
  workspaceId: string,
  tickets: { key: string; version: number }[],
): Promise<Map<string, Verdict>> {
  const tries = await readTries(from, workspaceId, new Map(tickets.map(({ key, version }) => [key, version])));
  const decided = await readDecided(
    from,
    [...tries.values()].flatMap(({ action }) => action?.id ?? []),
  );
  const verdicts = new Map<string, Verdict>();
  for (const [key, each] of tries) verdicts.set(key, await verdictOn(from, each, decided));
  return verdicts;
}
