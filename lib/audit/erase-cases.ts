import { and, eq } from 'drizzle-orm';
import { parse } from 'yaml';
import type { Transaction } from '@/db/store';
import type { Context } from '@/lib/kernel/context';
import { textsIn } from '@/lib/kernel/json';
import { record } from '@/lib/log/append';
import type { Traces } from './traces-of-ticket';

/** A saved case cannot be run without its text, so one that was made from the ticket, or repeats it, is removed whole. */
export async function eraseCases(tx: Transaction, context: Context, traces: Traces, reason: string): Promise<void> {
  const { evalCases: cases } = tx.t;
  const own = eq(cases.workspaceId, tx.workspaceId);
  for (const { name, yaml, actionId } of await tx.db.select().from(cases).where(own)) {
    if (!traces.actionIds.has(actionId ?? '') && ![...textsIn(parse(yaml))].some(traces.quotes)) continue;
    await tx.db.delete(cases).where(and(own, eq(cases.name, name)));
    await record(tx, context, { type: 'case.removed', data: { name, reason } });
  }
}
