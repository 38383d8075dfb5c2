import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, asc, desc, eq, gt, isNotNull, lt } from 'drizzle-orm';
import { z } from 'zod';
import type { Connection } from '@/db/store';
import { lookup } from '@/lib/access/verb';
import type { ActionRow } from '@/lib/harness/actions';
import { readCard, readDecisions } from '@/lib/harness/cards';
import type { Context } from '@/lib/kernel/context';
import { LIMITS } from '@/lib/kernel/limits';
import { pageFields, pageOf } from '@/lib/kernel/page';
import { ok } from '@/lib/kernel/problem';
import { shorten } from '@/lib/kernel/text';
import type { RegisterRow } from './register-cells';

const SUMMARY_CHARS = 200;

async function rowOf(from: Connection, action: ActionRow): Promise<RegisterRow> {
  const {
    scope,
    ticket,
    suggestion,
    changes: [change],
    rollback,
    erased,
  } = await readCard(from, action);
  const decisions = (await readDecisions(from, action)).filter(({ revision }) => revision === action.revision);
  const last = decisions.at(-1);
  const words = suggestion && `${suggestion.category}: ${suggestion.recommendation}`;
  return {
    id: action.id,
    ticket: ticket && { key: ticket.key, version: ticket.version },
    tool: action.tool,
    scope,
    output: erased
      ? { kind: 'erased', words: '', bytes: 0 }
      : {
          kind: words
            ? 'suggestion'
            : !change
              ? 'other'
              : change.before === null
                ? 'create'
                : change.after === null
                  ? 'delete'
                  : 'update',
          words: shorten(words ?? '', SUMMARY_CHARS),
          bytes: Buffer.byteLength(change?.after ?? ''),
        },
    idempotencyKey: action.idempotencyKey ?? '',
    reviewers: decisions.filter(({ verdict }) => verdict === last?.verdict).map(({ reviewerName }) => reviewerName),
    decision: last && { verdict: last.verdict, at: last.at },
    state: action.state,
    rollback: erased ? null : rollback,
  };
}

function readWrites(
  { store: { reader }, workspaceId }: Context,
  order: 'newest' | 'oldest',
  limit: number,
  cursor?: number,
): Promise<ActionRow[]> {
  const { actions } = reader.t;
  const [beyond, by] = order === 'newest' ? [lt, desc] : [gt, asc];
  return reader.db
    .select()
    .from(actions)
    .where(
      and(
        eq(actions.workspaceId, workspaceId),
        isNotNull(actions.target),
        cursor === undefined ? undefined : beyond(actions.seq, cursor),
      ),
    )
    .orderBy(by(actions.seq))
    .limit(limit);
}

/** A row for each write that was asked for, whatever became of it. Newest first. */
export const browseRegister = lookup({
  name: 'register.browse',
  needs: 'audit',
  input: z.strictObject(pageFields),
  async run(context, { limit, cursor }) {
    const { items, nextCursor } = pageOf(
      await readWrites(context, 'newest', limit + 1, cursor),
      limit,
      ({ seq }) => seq,
    );
    return ok({ items: await Promise.all(items.map((action) => rowOf(context.store.reader, action))), nextCursor });
  },
});

/** The whole register, oldest first, a page at a time. */
export const exportRegister = lookup({
  name: 'register.export',
  needs: 'audit',
  input: z.strictObject({}),
  async run(context) {
    async function* pages(): AsyncGenerator<RegisterRow[]> {
      for (let page = await readWrites(context, 'oldest', LIMITS.pageItems); page.length > 0; await nextTurn()) {
        const rows: RegisterRow[] = [];
        for (const action of page) rows.push(await rowOf(context.store.reader, action));
        yield rows;
        page = await readWrites(context, 'oldest', LIMITS.pageItems, page.at(-1)?.seq);
      }
    }
    return ok(pages());
  },
});
