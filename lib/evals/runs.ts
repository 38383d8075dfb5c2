import { and, desc, eq, getTableColumns, inArray, isNull, lt, ne, or } from 'drizzle-orm';
import { z } from 'zod';
import type { Row } from '@/db/schema';
import type { Connection } from '@/db/store';
import { lookup } from '@/lib/access/verb';
import type { Context } from '@/lib/kernel/context';
import type { RunKind, RunStatus } from '@/lib/kernel/eval';
import { newId } from '@/lib/kernel/ids';
import { LIMITS } from '@/lib/kernel/limits';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import { junitOf } from './junit';

export type Run = Row<'evalRuns'>;
export type RunSummary = Omit<Run, 'report'>;

/** Keeps a run's results, and drops the oldest but for those that a change was let through on. It logs nothing: a run changes nothing. */
export async function storeRun(
  context: Context,
  run: Pick<Run, 'kind' | 'report'> & { status?: RunStatus; subject?: string },
): Promise<string> {
  const { workspaceId, actor } = context;
  const { kind, report, status = 'ran', subject } = run;
  const [passed, failed] = 'cases' in report ? [report.passed, report.failed] : [report.right, report.wrong];
  const id = newId('evl');
  await context.store.write(workspaceId, async ({ db, t: { evalRuns: runs } }) => {
    const made = { actorName: actor.name, createdAt: context.now() };
    await db.insert(runs).values({ id, workspaceId, kind, status, subject, passed, failed, report, ...made });
    const passing = and(
      eq(runs.workspaceId, workspaceId),
      ne(runs.status, 'accepted'),
      or(ne(runs.kind, 'model'), isNull(runs.subject)),
    );
    const [oldest] = await db
      .select({ id: runs.id })
      .from(runs)
      .where(passing)
      .orderBy(desc(runs.id))
      .limit(1)
      .offset(LIMITS.keptRuns - 1);
    if (oldest) await db.delete(runs).where(and(passing, lt(runs.id, oldest.id)));
  });
  return id;
}

/** A run that let this very change through: one that broke nothing, or that an admin accepted. */
export async function findClearance(
  { store: { reader }, workspaceId }: Context,
  subject: string,
): Promise<Pick<Run, 'id' | 'status'> | undefined> {
  const { evalRuns: runs } = reader.t;
  const [run] = await reader.db
    .select({ id: runs.id, status: runs.status })
    .from(runs)
    .where(and(eq(runs.workspaceId, workspaceId), eq(runs.subject, subject), inArray(runs.status, ['ran', 'accepted'])))
    .limit(1);
  return run;
}

export async function readRun(
  { db, t: { evalRuns: runs } }: Connection,
  workspaceId: string,
  id: string,
): Promise<Result<Run>> {
  const [run] = await db
    .select()
    .from(runs)
    .where(and(eq(runs.workspaceId, workspaceId), eq(runs.id, id)));
  return run ? ok(run) : refuse('not_found', 'evals.noSuchRun', { id: echo(id) });
}

function newest({ store: { reader }, workspaceId }: Context, limit: number, kind?: RunKind): Promise<RunSummary[]> {
  const { evalRuns: runs } = reader.t;
  const { report: _, ...summary } = getTableColumns(runs);
  return reader.db
    .select(summary)
    .from(runs)
    .where(and(eq(runs.workspaceId, workspaceId), kind && eq(runs.kind, kind)))
    .orderBy(desc(runs.id))
    .limit(limit);
}

export const listEvalRuns = lookup({
  name: 'evals.list',
  needs: 'see_evals',
  input: z.strictObject({}),
  run: async (context) =>
    ok({ items: await newest(context, LIMITS.keptRuns), model: context.modelOf(context.workspaceId)?.name }),
});

export const getEvalRun = lookup({
  name: 'evals.get',
  needs: 'see_evals',
  input: z.strictObject({ runId: idSchema }),
  run: ({ store, workspaceId }, { runId }) => readRun(store.reader, workspaceId, runId),
});

/** The suite's run before the latest draft of the policy, whether or not that was applied. */
export const getPolicyTrial = lookup({
  name: 'evals.get',
  needs: 'see_evals',
  input: z.strictObject({}),
  async run(context): Promise<Result<Run | undefined>> {
    const [latest] = await newest(context, 1, 'policy');
    return latest ? readRun(context.store.reader, context.workspaceId, latest.id) : ok(undefined);
  },
});

export const exportJunit = lookup({
  name: 'evals.get',
  needs: 'see_evals',
  input: z.strictObject({ runId: idSchema }),
  async run({ store, workspaceId }, { runId }) {
    const found = await readRun(store.reader, workspaceId, runId);
    if (!found.ok) return found;
    const { report } = found.value;
    return 'cases' in report ? ok(junitOf(report)) : refuse('not_found', 'evals.noCasesInRun');
  },
});
