import type { ClassClock, Note, TaskId } from '@/lib/kernel/lab';
import type { TicketInput } from '@/lib/kernel/ticket';
import type { Kit } from './kit';

export function labTables({ table, index, uniqueIndex, primaryKey, text, integer, time, flag, json }: Kit) {
  const classes = table(
    'classes',
    {
      id: text('id').primaryKey(),
      name: text('name').notNull(),
      trainerId: text('trainer_id').notNull(),
      /** One person at their own pace: no code, no clock and no partner. */
      alone: flag('alone').notNull(),
      seatLimit: integer('seat_limit').notNull(),
      /** Missing once joining is closed. It is stored as it is, because the board shows it. */
      code: text('code'),
      codeExpiresAt: time('code_expires_at').notNull(),
      clock: json<ClassClock>('clock').notNull(),
      announcement: json<{ text: string; at: number }>('announcement'),
      /** The trainer's own, which each new workspace gets too. */
      tickets: json<TicketInput[]>('tickets').notNull(),
      createdAt: time('created_at').notNull(),
      updatedAt: time('updated_at').notNull(),
    },
    (t) => [uniqueIndex('classes_code').on(t.code)],
  );

  const seats = table(
    'seats',
    {
      id: text('id').primaryKey(),
      classId: text('class_id')
        .notNull()
        .references(() => classes.id),
      number: integer('number').notNull(),
      name: text('name').notNull(),
      foldedName: text('folded_name').notNull(),
      /** The language of the tickets that the course plants. */
      language: text<'en' | 'zh'>('language').notNull(),
      /** That of the present attempt. */
      workspaceId: text('workspace_id').notNull(),
      /** The digest of the browser's cookie. */
      digest: text('digest').notNull(),
      /** The digest of a code that gives a lost sign-in back, once. */
      restoreDigest: text('restore_digest'),
      restoreExpiresAt: time('restore_expires_at'),
      handRaisedAt: time('hand_raised_at'),
      seenAt: time('seen_at').notNull(),
    },
    (t) => [
      uniqueIndex('seats_number').on(t.classId, t.number),
      uniqueIndex('seats_name').on(t.classId, t.foldedName),
      uniqueIndex('seats_digest').on(t.digest),
      uniqueIndex('seats_workspace').on(t.workspaceId),
      uniqueIndex('seats_restore').on(t.restoreDigest),
    ],
  );

  const attempts = table(
    'attempts',
    {
      workspaceId: text('workspace_id').primaryKey(),
      seatId: text('seat_id').notNull(),
      number: integer('number').notNull(),
      /** The learner's actor in this workspace. */
      actorId: text('actor_id').notNull(),
      /** Tasks that were finished in an earlier attempt, each with the workspace that holds its evidence. */
      kept: json<Partial<Record<TaskId, string>>>('kept').notNull(),
      createdAt: time('created_at').notNull(),
    },
    (t) => [uniqueIndex('attempts_seat').on(t.seatId, t.number)],
  );

  /** What the course knows beyond the product's own record. `seq` is the log event that announces it. */
  const notes = table(
    'notes',
    {
      workspaceId: text('workspace_id').notNull(),
      seq: integer('seq').notNull(),
      at: time('at').notNull(),
      body: json<Note>('body').notNull(),
    },
    (t) => [primaryKey({ columns: [t.workspaceId, t.seq] })],
  );

  /** A grant on a single action: this seat may see its card and decide it. */
  const reviewGrants = table(
    'review_grants',
    {
      actionId: text('action_id').primaryKey(),
      workspaceId: text('workspace_id').notNull(),
      seatId: text('seat_id').notNull(),
      askedAt: time('asked_at').notNull(),
    },
    (t) => [index('review_grants_seat').on(t.seatId)],
  );

  return { classes, seats, attempts, notes, reviewGrants };
}
