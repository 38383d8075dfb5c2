import { inserter } from '@/db/query';
import type { Transaction } from '@/db/store';
import { createActor } from '@/lib/access/actors';
import { contextFor } from '@/lib/access/context';
import type { Context, Core } from '@/lib/kernel/context';
import { newId } from '@/lib/kernel/ids';
import { LAB_WORKSPACE_PREFIX } from '@/lib/kernel/lab';
import type { TicketInput } from '@/lib/kernel/ticket';
import { storeContract } from '@/lib/skills/stored-contract';
import { setUpWorkspace } from '@/lib/workflow/create-workspace';
import { saveVersion } from '@/lib/workflow/save-ticket';
import shipped from '@/skills/classify-ticket/contract.json';
import { SCENARIOS, STARTER_POLICY, STARTER_RULES } from './scenarios';
import { COURSE, COURSE_AGENT_NAME, type Class, type Learner } from './seats';

const insertAttempt = inserter('attempts');

export function newLabWorkspaceId(): string {
  return newId(LAB_WORKSPACE_PREFIX.slice(0, -1));
}

export async function addTickets(tx: Transaction, context: Context, tickets: TicketInput[]): Promise<void> {
  for (const ticket of tickets) await saveVersion(tx, context, { ticket, masked: [] });
}

/** Makes the transaction's workspace, partly filled, as a learner first meets it. */
export async function createAttempt(
  tx: Transaction,
  core: Core,
  { seat, group }: { seat: Learner['seat']; group: Class },
  { number, kept }: Pick<Learner['attempt'], 'number' | 'kept'>,
): Promise<Learner> {
  const { workspaceId } = tx;
  const context = contextFor(core, COURSE, workspaceId);
  await setUpWorkspace(tx, context, { policy: STARTER_POLICY, rules: STARTER_RULES });
  await storeContract(tx, context, {
    input: shipped.input,
    output: shipped.output,
    successCondition: {},
    failureResult: {},
    forbiddenActions: {},
  });
  const { id: actorId } = await createActor(tx, context, { name: seat.name, role: 'learner' });
  await createActor(tx, context, { name: COURSE_AGENT_NAME, role: 'agent' });
  const samples = SCENARIOS.samples.map(({ key, description }): TicketInput => ({
    key,
    description: description[seat.language],
    risk: 'low',
    source: 'synthetic',
  }));
  await addTickets(tx, context, [...samples, ...group.tickets]);
  const attempt = { workspaceId, seatId: seat.id, number, actorId, kept, createdAt: core.now() };
  await insertAttempt(tx, attempt);
  return { seat: { ...seat, workspaceId }, attempt, group };
}
