import { z } from 'zod';
import { updater } from '@/db/query';
import type { Transaction } from '@/db/store';
import { actorNameSchema, findActorByName } from '@/lib/access/actors';
import { command, lookup } from '@/lib/access/verb';
import { readWorkspace, type Workspace } from '@/lib/access/workspaces';
import type { Context } from '@/lib/kernel/context';
import { ok, refuse, type Refusal, type Result } from '@/lib/kernel/problem';
import type { Halt } from '@/lib/kernel/records';
import { can } from '@/lib/kernel/roles';
import { reasonSchema } from '@/lib/kernel/text';
import { record } from '@/lib/log/append';

const updateHalts = updater('workspaces', ['halts']);

/** The halt that covers what this actor started, if one does. */
export function haltOn({ halts }: Workspace, actorId: string): Halt | undefined {
  return halts.find(({ agent }) => agent === null || agent.id === actorId);
}

export function refuseHalted({ by, reason, agent }: Halt): Refusal {
  return refuse('halted', 'harness.halted', { by, reason, whom: agent ? 'one' : 'all', agent: agent?.name ?? '' });
}

async function agentNamed(tx: Transaction, name: string | undefined): Promise<Result<Halt['agent']>> {
  if (name === undefined) return ok(null);
  const actor = await findActorByName(tx, tx.workspaceId, name);
  return actor ? ok({ id: actor.id, name: actor.name }) : refuse('not_found', 'harness.noSuchAgent', { name });
}

export interface HaltState {
  halted: boolean;
  halts: Halt[];
}

function stateOf(halts: Halt[]): Result<HaltState> {
  return ok({ halted: halts.length > 0, halts });
}

/** Answers the halts as they then stand. One that is already in force stays as it is. */
export async function setHalt(
  tx: Transaction,
  context: Context,
  agent: Halt['agent'],
  reason: string,
): Promise<Halt[]> {
  const workspace = await readWorkspace(tx, tx.workspaceId);
  if (workspace.halts.some((held) => held.agent?.id === agent?.id)) return workspace.halts;
  const halts = [...workspace.halts, { agent, reason, by: context.actor.name, at: context.now() }];
  await updateHalts(tx, { id: workspace.id, halts });
  await record(tx, context, { type: 'halt.set', data: { agent: agent?.name ?? null, reason } });
  return halts;
}

/** Stops every agent, or the one named. It lives in the database, so it holds in every process and after a restart. */
export const halt = command({
  name: 'halt.set',
  needs: 'review',
  input: z.strictObject({ reason: reasonSchema, agent: actorNameSchema.optional() }),
  run: (context, { reason, agent: name }) =>
    context.store.write(context.workspaceId, async (tx) => {
      const found = await agentNamed(tx, name);
      return found.ok ? stateOf(await setHalt(tx, context, found.value, reason)) : found;
    }),
});

/** Lifts the halt on every agent, or the one on the agent named. Neither lifts the other. */
export const liftHalt = command({
  name: 'halt.lift',
  needs: 'review',
  input: z.strictObject({ reason: reasonSchema.optional(), agent: actorNameSchema.optional() }),
  run: (context, { reason, agent: name }) =>
    context.store.write(context.workspaceId, async (tx) => {
      const found = await agentNamed(tx, name);
      if (!found.ok) return found;
      const workspace = await readWorkspace(tx, tx.workspaceId);
      const halts = workspace.halts.filter((held) => held.agent?.id !== found.value?.id);
      if (halts.length === workspace.halts.length) return stateOf(halts);
      await updateHalts(tx, { id: workspace.id, halts });
      await record(tx, context, { type: 'halt.lifted', data: { agent: found.value?.name ?? null, reason } });
      return stateOf(halts);
    }),
});

export const getHalts = lookup({
  name: 'halt.get',
  needs: 'read',
  input: z.strictObject({}),
  async run({ store, workspaceId, actor }) {
    const { halts } = await readWorkspace(store.reader, workspaceId);
    return stateOf(halts.filter(({ agent }) => can(actor, 'audit') || agent === null || agent.id === actor.id));
  },
});
