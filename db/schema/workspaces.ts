import type { Halt } from '@/lib/kernel/records';
import type { Kit } from './kit';

export function workspaceTables({ table, primaryKey, text, integer, time, json }: Kit) {
  const workspaces = table('workspaces', {
    id: text('id').primaryKey(),
    policyVersion: integer('policy_version').notNull(),
    rulesVersion: integer('rules_version').notNull(),
    /** Goes up whenever a connector's tool is offered differently or accepted. */
    toolsVersion: integer('tools_version').notNull(),
    /** 0 while it has the shipped contract. */
    contractVersion: integer('contract_version').notNull(),
    halts: json<Halt[]>('halts').notNull(),
    createdAt: time('created_at').notNull(),
  });

  /** Each version of the policy (YAML) and of the classification rules and the skill's contract (JSON), as it was saved. */
  const settings = table(
    'settings',
    {
      workspaceId: text('workspace_id').notNull(),
      kind: text<'policy' | 'rules' | 'contract'>('kind').notNull(),
      version: integer('version').notNull(),
      body: text('body').notNull(),
      authorName: text('author_name').notNull(),
      createdAt: time('created_at').notNull(),
    },
    (t) => [primaryKey({ columns: [t.workspaceId, t.kind, t.version] })],
  );

  return { workspaces, settings };
}
