import { isNotNull, isNull } from 'drizzle-orm';
import type { StopReason } from '@/lib/kernel/gates';
import type { Finding } from '@/lib/kernel/phrase';
import type {
  ActionState,
  HeldRequest,
  SessionKind,
  SessionState,
  StopResolution,
  Verdict,
} from '@/lib/kernel/records';
import type { Json } from '@/lib/kernel/tool';
import type { Kit } from './kit';

// In these tables `seq` is the log event that created the row. It gives the order of commits, which ids and times do not.
export function harnessTables({ table, index, primaryKey, text, integer, time, json }: Kit) {
  const sessions = table(
    'sessions',
    {
      id: text('id').primaryKey(),
      workspaceId: text('workspace_id').notNull(),
      seq: integer('seq').notNull(),
      kind: text<SessionKind>('kind').notNull(),
      actorId: text('actor_id').notNull(),
      actorName: text('actor_name').notNull(),
      ticketKey: text('ticket_key'),
      ticketVersion: integer('ticket_version'),
      /** Set where calls find the session by name: what the client's configuration calls it, or empty for the shared one. */
      name: text('name'),
      state: text<SessionState>('state').notNull(),
      /** The stop that keeps it frozen. */
      stopId: text('stop_id'),
      createdAt: time('created_at').notNull(),
    },
    (t) => [
      // The last columns of this and of `actions_order` let a filter run through the index alone, at no cost to a write.
      index('sessions_order').on(t.workspaceId, t.seq, t.createdAt, t.actorId),
      index('sessions_ticket').on(t.workspaceId, t.ticketKey, t.seq),
      index('sessions_name').on(t.actorId, t.name, t.seq).where(isNotNull(t.name)),
      index('sessions_stop').on(t.stopId).where(isNotNull(t.stopId)),
    ],
  );

  const sessionId = () =>
    text('session_id')
      .notNull()
      .references(() => sessions.id);

  const actions = table(
    'actions',
    {
      id: text('id').primaryKey(),
      workspaceId: text('workspace_id').notNull(),
      seq: integer('seq').notNull(),
      sessionId: sessionId(),
      actorId: text('actor_id').notNull(),
      actorName: text('actor_name').notNull(),
      tool: text('tool').notNull(),
      ticketKey: text('ticket_key'),
      /** The first entry of the scope, for lists. */
      target: text('target'),
      idempotencyKey: text('idempotency_key'),
      /** Equal for two requests that are the same: tool, caller's input and ticket version. */
      requestDigest: text('request_digest').notNull(),
      state: text<ActionState>('state').notNull(),
      /** Why it is in this state, where a check put it there. */
      cause: json<Finding>('cause'),
      revision: integer('revision').notNull(),
      fingerprint: text('fingerprint').notNull(),
      /** When the harness next acts by itself: a waiting card expires, or an intent's lease lapses. */
      dueAt: time('due_at'),
      /** The attempt that holds the intent. */
      owner: text('owner'),
      result: json<Json>('result'),
      createdAt: time('created_at').notNull(),
      updatedAt: time('updated_at').notNull(),
    },
    (t) => [
      index('actions_order').on(t.workspaceId, t.seq, t.tool),
      // With the last two, the queue's ages and its waiting skills are read from the index alone.
      index('actions_state').on(t.workspaceId, t.state, t.seq, t.tool, t.updatedAt),
      index('actions_session').on(t.sessionId, t.seq),
      index('actions_request').on(t.requestDigest),
      index('actions_due').on(t.dueAt).where(isNotNull(t.dueAt)),
    ],
  );

  const actionId = () =>
    text('action_id')
      .notNull()
      .references(() => actions.id);

  const cards = table(
    'cards',
    {
      actionId: actionId(),
      revision: integer('revision').notNull(),
      fingerprint: text('fingerprint').notNull(),
      authorName: text('author_name').notNull(),
      createdAt: time('created_at').notNull(),
      body: text('body').notNull(),
      /** Once a ticket's text has been erased from the body, the log holds the digest of what is left. */
      erasedAt: time('erased_at'),
    },
    (t) => [primaryKey({ columns: [t.actionId, t.revision] })],
  );

  const decisions = table(
    'decisions',
    {
      actionId: actionId(),
      revision: integer('revision').notNull(),
      reviewerId: text('reviewer_id').notNull(),
      verdict: text<Verdict>('verdict').notNull(),
      seq: integer('seq').notNull(),
      fingerprint: text('fingerprint').notNull(),
      reviewerName: text('reviewer_name').notNull(),
      reason: text('reason'),
      at: time('at').notNull(),
    },
    (t) => [primaryKey({ columns: [t.actionId, t.revision, t.reviewerId, t.verdict] })],
  );

  /** One intent at a time for each folded scope entry. */
  const holds = table(
    'holds',
    { workspaceId: text('workspace_id').notNull(), target: text('target').notNull(), actionId: actionId() },
    (t) => [primaryKey({ columns: [t.workspaceId, t.target] })],
  );

  /** Each rejection under its request's digest and its folded scope entries, so that any way back to them meets it. */
  const rejections = table(
    'rejections',
    {
      workspaceId: text('workspace_id').notNull(),
      target: text('target').notNull(),
      seq: integer('seq').notNull(),
      actionId: actionId(),
      reviewerName: text('reviewer_name').notNull(),
      reason: text('reason').notNull(),
    },
    (t) => [primaryKey({ columns: [t.workspaceId, t.target, t.seq] })],
  );

  const stops = table(
    'stops',
    {
      id: text('id').primaryKey(),
      workspaceId: text('workspace_id').notNull(),
      seq: integer('seq').notNull(),
      sessionId: sessionId(),
      actorId: text('actor_id').notNull(),
      ticketKey: text('ticket_key'),
      ticketVersion: integer('ticket_version'),
      reason: text<StopReason>('reason').notNull(),
      why: json<Finding>('why').notNull(),
      held: json<HeldRequest>('held'),
      /** The action that caused it, or that its release created. */
      actionId: text('action_id'),
      createdAt: time('created_at').notNull(),
      resolution: text<StopResolution>('resolution'),
    },
    (t) => [
      index('stops_session').on(t.sessionId),
      index('stops_reason').on(t.workspaceId, t.reason, t.seq),
      index('stops_open').on(t.workspaceId, t.seq).where(isNull(t.resolution)),
      index('stops_open_ticket').on(t.workspaceId, t.ticketKey, t.ticketVersion).where(isNull(t.resolution)),
      index('stops_open_actor').on(t.actorId, t.reason).where(isNull(t.resolution)),
    ],
  );

  const idempotencyKeys = table(
    'idempotency_keys',
    {
      workspaceId: text('workspace_id').notNull(),
      key: text('key').notNull(),
      actorId: text('actor_id').notNull(),
      seq: integer('seq').notNull(),
      /** Covers the route and the whole body. */
      callDigest: text('call_digest').notNull(),
      sessionId: sessionId(),
      actionId: text('action_id'),
      stopId: text('stop_id'),
    },
    (t) => [primaryKey({ columns: [t.workspaceId, t.key, t.actorId] }), index('keys_order').on(t.workspaceId, t.seq)],
  );

  return { sessions, actions, cards, decisions, holds, rejections, stops, idempotencyKeys };
}
