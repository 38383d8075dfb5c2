import { and, asc, eq } from 'drizzle-orm';
import { z } from 'zod';
import { param, prepared } from '@/db/query';
import type { Transaction } from '@/db/store';
import { command, lookup } from '@/lib/access/verb';
import type { Context } from '@/lib/kernel/context';
import { sha256 } from '@/lib/kernel/digest';
import { LIMITS } from '@/lib/kernel/limits';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { anyText, idSchema, reasonSchema } from '@/lib/kernel/text';
import { record } from '@/lib/log/append';
import { readCases, shippedCases, type ReadCase } from './read-cases';
import { runCase } from './run-case';
import { presentSetUp } from './set-up';
import { checkSettings } from './suite';

export const caseFilesSchema = z
  .array(z.strictObject({ name: anyText(LIMITS.pathChars).optional(), yaml: anyText(LIMITS.caseFileBytes) }))
  .max(LIMITS.cases);

const selectCases = prepared((db, { evalCases: cases }) =>
  db
    .select()
    .from(cases)
    .where(eq(cases.workspaceId, param('workspaceId')))
    .orderBy(asc(cases.name)),
);

/** The cases that bind the workspace. */
export async function savedCases({ store, workspaceId }: Context): Promise<Result<ReadCase[]>> {
  return readCases((await selectCases(store.reader, { workspaceId })).map(({ yaml }) => ({ yaml })));
}

/** Answers false if there was no such case. */
async function deleteCase(tx: Transaction, context: Context, name: string, reason?: string): Promise<boolean> {
  const { evalCases: cases } = tx.t;
  const removed = await tx.db
    .delete(cases)
    .where(and(eq(cases.workspaceId, tx.workspaceId), eq(cases.name, name)))
    .returning({ name: cases.name });
  if (removed.length > 0) await record(tx, context, { type: 'case.removed', data: { name, reason } });
  return removed.length > 0;
}

/** Saves each case in place of any with its name. With `replaces`, only that one may go: it is being edited, or with `null` none is. */
export async function storeCases(
  tx: Transaction,
  context: Context,
  cases: ReadCase[],
  { actionId, replaces }: { actionId?: string; replaces?: string | null },
): Promise<Result<{ names: string[]; changed: number }>> {
  const { db, t, workspaceId } = tx;
  const stored = new Map((await selectCases(tx, { workspaceId })).map(({ name, yaml }) => [name, yaml]));
  const names = cases.map(({ name }) => name);
  if (new Set([...stored.keys(), ...names]).size > LIMITS.cases)
    return refuse('too_large', 'evals.tooManyCases', { limit: LIMITS.cases });
  const changed = cases.filter(({ name, yaml }) => stored.get(name) !== yaml);
  const taken = replaces === undefined ? undefined : changed.find(({ name }) => name !== replaces && stored.has(name));
  if (taken) return refuse('invalid_input', 'evals.nameTaken', { field: 'name', name: echo(taken.name) });
  if (replaces && !names.includes(replaces)) await deleteCase(tx, context, replaces);
  for (const { name, yaml } of changed) {
    const set = { yaml, authorName: context.actor.name, savedAt: context.now() };
    await db
      .insert(t.evalCases)
      .values({ workspaceId, name, actionId, ...set })
      .onConflictDoUpdate({ target: [t.evalCases.workspaceId, t.evalCases.name], set });
    await record(tx, context, { type: 'case.saved', data: { name, digest: sha256(yaml) } });
  }
  return ok({ names, changed: changed.length });
}

/** Makes cases binding. With no files, they are the shipped ones that try the workspace's own policy. */
export const saveCases = command({
  name: 'case.save',
  needs: 'administer',
  input: z.strictObject({ files: caseFilesSchema.min(1).optional(), replaces: idSchema.nullish() }),
  async run(context, { files, replaces }) {
    const read = files ? readCases(files) : ok(shippedCases().filter(({ policy }) => policy === undefined));
    if (!read.ok) return read;
    const checked = checkSettings(context, read.value, await presentSetUp(context));
    if (!checked.ok) return checked;
    return context.store.write(context.workspaceId, (tx) => storeCases(tx, context, read.value, { replaces }));
  },
});

export const removeCase = command({
  name: 'case.remove',
  needs: 'administer',
  input: z.strictObject({ name: idSchema, reason: reasonSchema }),
  run: (context, { name, reason }) =>
    context.store.write(context.workspaceId, async (tx) =>
      (await deleteCase(tx, context, name, reason))
        ? ok({ name })
        : refuse('not_found', 'evals.noSuchCase', { name: echo(name) }),
    ),
});

export const listCases = lookup({
  name: 'cases.list',
  needs: 'see_evals',
  input: z.strictObject({}),
  run: async ({ store, workspaceId }) => ok({ items: await selectCases(store.reader, { workspaceId }) }),
});

/** One saved case, with what the careful agent gets from it now. */
export const getCase = lookup({
  name: 'case.get',
  needs: 'see_evals',
  input: z.strictObject({ name: idSchema }),
  async run(context, { name }) {
    const rows = await selectCases(context.store.reader, { workspaceId: context.workspaceId });
    const row = rows.find((each) => each.name === name);
    if (!row) return refuse('not_found', 'evals.noSuchCase', { name: echo(name) });
    const read = readCases([{ yaml: row.yaml }]);
    const result = read.ok ? await runCase(context, read.value[0] as ReadCase, await presentSetUp(context)) : read;
    return result.ok ? ok({ ...row, result: result.value }) : result;
  },
});
