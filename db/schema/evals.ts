import type { AccuracyReport, RunKind, RunStatus, SuiteReport } from '@/lib/kernel/eval';
import type { Kit } from './kit';

export function evalTables({ table, index, primaryKey, text, integer, time, json }: Kit) {
  /** The boundary cases that bind a workspace, each as a YAML file of one case. */
  const evalCases = table(
    'eval_cases',
    {
      workspaceId: text('workspace_id').notNull(),
      name: text('name').notNull(),
      yaml: text('yaml').notNull(),
      /** The action that it was made from. */
      actionId: text('action_id'),
      authorName: text('author_name').notNull(),
      savedAt: time('saved_at').notNull(),
    },
    (t) => [primaryKey({ columns: [t.workspaceId, t.name] })],
  );

  const evalRuns = table(
    'eval_runs',
    {
      id: text('id').primaryKey(),
      workspaceId: text('workspace_id').notNull(),
      kind: text<RunKind>('kind').notNull(),
      status: text<RunStatus>('status').notNull(),
      /** For a run before a change: the digest of that change, of what it replaces, and of what it breaks. */
      subject: text('subject'),
      passed: integer('passed').notNull(),
      failed: integer('failed').notNull(),
      actorName: text('actor_name').notNull(),
      createdAt: time('created_at').notNull(),
      acceptedBy: text('accepted_by'),
      acceptedReason: text('accepted_reason'),
      report: json<SuiteReport | AccuracyReport>('report').notNull(),
    },
    (t) => [index('eval_runs_by_subject').on(t.workspaceId, t.subject)],
  );

  return { evalCases, evalRuns };
}
