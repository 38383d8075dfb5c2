import { findActorByName } from '@/lib/access/actors';
import { contextFor } from '@/lib/access/context';
import { callTool } from '@/lib/harness/call-tool';
import { decideAction } from '@/lib/harness/decide';
import type { Submitted } from '@/lib/harness/keys';
import type { Action } from '@/lib/harness/present';
import type { Context, Core } from '@/lib/kernel/context';
import type { Fault } from '@/lib/kernel/lab';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { findTicketHead } from '@/lib/tickets/versions';
import { releaseStop } from '@/lib/workflow/release';
import { saveTicket } from '@/lib/workflow/save-ticket';
import { postSuggestion } from '@/lib/workflow/suggest';
import { approvalOf } from './approval';
import { plantedFor } from './checks/queue';
import { gather } from './evidence';
import { note, notesOf, readNotes } from './notes';
import { QUEUE, SCENARIOS, type PlantedTicket, type QueueItem } from './scenarios';
import { COURSE, COURSE_AGENT_NAME, type Learner } from './seats';
import { FAULT_KEYS } from './tools';

export type Incident = Fault | 'stale' | 'unknown';

const INCIDENT_KEYS: Record<Incident, string> = { ...FAULT_KEYS, unknown: FAULT_KEYS.conflict, stale: 'LAB-LATE-' };

export function asCourse(core: Core, { attempt }: Learner): Context {
  return contextFor(core, COURSE, attempt.workspaceId);
}

async function asAgent(core: Core, { attempt: { workspaceId } }: Learner): Promise<Context> {
  const agent = await findActorByName(core.store.reader, workspaceId, COURSE_AGENT_NAME);
  if (!agent) throw new Error(`Workspace ${workspaceId} has lost the course's agent.`);
  return contextFor(core, { id: agent.id, name: agent.name, role: agent.role }, workspaceId);
}

/** Planted requests take the same way in as any agent's, and meet the learner's own policy and rules. */
export async function suggestAsAgent(
  core: Core,
  learner: Learner,
  key: string,
  planted: PlantedTicket,
  idempotencyKey: string,
): Promise<Result<Submitted>> {
  const { language } = learner.seat;
  return postSuggestion(await asAgent(core, learner), {
    key,
    ticketVersion: (await findTicketHead(core.store.reader, learner.attempt.workspaceId, key))?.version ?? 1,
    idempotencyKey,
    category: planted.category,
    recommendation: planted.recommendation[language],
    confidenceNote: planted.confidenceNote[language],
    evidence: [{ kind: 'quote', text: planted.quote[language] }],
  });
}

/** The learner's rules may stop a planted request. It has to reach them as a card all the same. */
async function toCard(core: Core, learner: Learner, submitted: Result<Submitted>): Promise<Result<Action>> {
  if (!submitted.ok) return submitted;
  const { action, sessionId } = submitted.value.submission;
  if (action) return ok(action);
  const released = await releaseStop(asCourse(core, learner), {
    sessionId,
    reason: SCENARIOS.words.release[learner.seat.language],
  });
  if (!released.ok) return released;
  return released.value.action ? ok(released.value.action) : refuse('refused', 'lab.notPlanted');
}

async function plantTicket(core: Core, learner: Learner, key: string, planted: PlantedTicket): Promise<Result<Action>> {
  const saved = await saveTicket(asCourse(core, learner), {
    key,
    description: planted.description[learner.seat.language],
    risk: 'low',
    source: 'synthetic',
  });
  return saved.ok ? toCard(core, learner, await suggestAsAgent(core, learner, key, planted, `${key}/1`)) : saved;
}

/** The file's first content is an approved write too, so that the record still accounts for every file. */
async function plantEdit(
  core: Core,
  learner: Learner,
  { path, before, after, reason }: NonNullable<QueueItem['file']>,
): Promise<Result<Action>> {
  const agent = await asAgent(core, learner);
  const write = async (content: object, step: number, why?: string): Promise<Result<Action>> =>
    toCard(
      core,
      learner,
      await callTool(agent, {
        tool: 'write_result',
        input: { path, content: `${JSON.stringify(content, null, 2)}\n` },
        reason: why,
        idempotencyKey: `${path}/${step}`,
      }),
    );
  const first = await write(before, 1);
  if (!first.ok) return first;
  const made =
    first.value.state === 'pending' ? await decideAction(asCourse(core, learner), approvalOf(first.value)) : first;
  return made.ok ? write(after, 2, reason[learner.seat.language]) : made;
}

async function remember(
  core: Core,
  learner: Learner,
  scenario: string,
  planted: Result<Action>,
): Promise<Result<{ actionId: string }>> {
  if (!planted.ok) return planted;
  const actionId = planted.value.id;
  await note(asCourse(core, learner), { what: 'planted', scenario, actionId });
  return ok({ actionId });
}

/** Each request has a fixed key, so a second click or a second try plants only what is missing. */
export async function plantQueue(core: Core, learner: Learner): Promise<Result<undefined>> {
  const there = notesOf(await readNotes(core.store.reader, learner.attempt.workspaceId), 'planted').map(
    ({ scenario }) => scenario,
  );
  // Neighbours get the requests in another order.
  const turn = learner.seat.number % QUEUE.length;
  for (const { id, ticket, file } of [...QUEUE.slice(turn), ...QUEUE.slice(0, turn)].filter(
    (item) => !there.includes(item.id),
  )) {
    const planted = await remember(
      core,
      learner,
      id,
      ticket
        ? await plantTicket(core, learner, ticket.key, ticket)
        : file
          ? await plantEdit(core, learner, file)
          : refuse('refused', 'lab.notPlanted'),
    );
    if (!planted.ok) return planted;
  }
  return ok(undefined);
}

/** A routine request whose write will go wrong. One of the same kind that still waits is not planted again. */
export async function plantIncident(
  core: Core,
  learner: Learner,
  incident: Incident,
): Promise<Result<{ actionId: string }>> {
  const evidence = await gather(core, learner);
  const waiting = plantedFor(evidence, incident).find(({ action }) => action.state === 'pending');
  if (waiting) return ok({ actionId: waiting.action.id });
  const key = `${INCIDENT_KEYS[incident]}${plantedFor(evidence, ...Object.keys(INCIDENT_KEYS)).length + 1}`;
  return remember(core, learner, incident, await plantTicket(core, learner, key, SCENARIOS.routine));
}

/** The customer writes again while the drill's card is open. */
export async function changeTicketUnder(core: Core, learner: Learner, key: string): Promise<void> {
  const { description, addedLater } = SCENARIOS.routine;
  const { language } = learner.seat;
  await saveTicket(asCourse(core, learner), {
    key,
    description: description[language] + addedLater[language],
    risk: 'low',
    source: 'synthetic',
  });
}
