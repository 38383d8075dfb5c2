import { z } from 'zod';
import { command } from '@/lib/access/verb';
import type { Workspace } from '@/lib/access/workspaces';
import { idempotencyKeySchema, type Submitted } from '@/lib/harness/keys';
import { readSession } from '@/lib/harness/sessions';
import type { Proposal } from '@/lib/harness/proposal';
import { screen } from '@/lib/harness/screen';
import { refuseStoppedTicket, timeOutOf } from '@/lib/harness/stops';
import { submit, type Call } from '@/lib/harness/submit';
import type { Context } from '@/lib/kernel/context';
import type { Model } from '@/lib/kernel/model';
import { about, ok, refuse, type Result } from '@/lib/kernel/problem';
import { fold, idSchema, reasonSchema } from '@/lib/kernel/text';
import { elapsedMs, finishWithin, TIMED_OUT } from '@/lib/kernel/time';
import type { EventDraft } from '@/lib/log/events';
import { permitInput, permitTool } from '@/lib/policy/permit';
import { loadPolicy, type Grant, type Policy } from '@/lib/policy/policy';
import { classify, type Classification } from '@/lib/skills/classify';
import { loadRules } from '@/lib/skills/stored-rules';
import { forSkill } from '@/lib/tickets/tool';
import { readTicket } from '@/lib/tickets/versions';
import { modelForTicket, proposalOfModel, runModel } from './model-step';
import { proposalFor } from './propose';

/** The built-in agent has no more rights than any other: it needs each tool, and cannot wait half-way for an approval. */
function permitStep(policy: Policy, tool: string, key: string): Result<Grant> {
  const grant = permitTool(policy, tool);
  if (!grant.ok) return grant;
  const ruling = permitInput(grant.value, { key });
  if (!ruling.ok) return ruling;
  return grant.value.tier === 'auto' && !ruling.value.rule
    ? grant
    : about(refuse('refused', 'workflow.stepNeedsApproval', { tool }), { recovery: 'person' });
}

function summarise(
  skill: Classification,
): { category: string; ruleIds: string[] } | { failure: Extract<Classification, { ok: false }>['why'] } {
  return skill.ok
    ? { category: skill.suggestion.category, ruleIds: skill.matches.map(({ ruleId }) => ruleId) }
    : { failure: skill.why };
}

/** Read, classify and suggest. `replacing` is a stopped session of the ticket that this run will close. */
export async function proposeRun(
  context: Context,
  workspace: Workspace,
  key: string,
  actionId: string,
  replacing?: string,
): Promise<Result<Proposal>> {
  const { reader } = context.store;
  const policy = (await loadPolicy(context, reader, workspace)).forAgent(context.actor.name);
  const readingMs = performance.now();
  const found = await readTicket(reader, workspace.id, key);
  if (!found.ok) return found;
  const ticket = found.value;
  const read: EventDraft = {
    type: 'ticket.read',
    data: { key: ticket.key, version: ticket.version, digest: ticket.digest, durationMs: elapsedMs(readingMs) },
  };
  const mayRead = permitStep(policy, 'read_ticket', ticket.key);
  const mayClassify = mayRead.ok ? permitStep(policy, 'classify_ticket', ticket.key) : mayRead;
  if (!mayClassify.ok) return mayClassify;

  const rules = await loadRules(context, reader, workspace);
  const classifyingMs = performance.now();
  const skill = await finishWithin(mayClassify.value.timeoutMs, async () => classify(forSkill(ticket), rules));
  if (skill === TIMED_OUT)
    return ok({ ...proposalFor(ticket, undefined, actionId), steps: [read], stop: timeOutOf(mayClassify.value) });
  const classified: EventDraft = {
    type: 'ticket.classified',
    data: { rulesVersion: rules.version, durationMs: elapsedMs(classifyingMs), ...summarise(skill) },
  };
  const model = modelForTicket(context, ticket, skill);
  if (!model) {
    const suggested = skill.ok ? ({ suggestion: skill.suggestion, by: 'skill' } as const) : undefined;
    return ok({ ...proposalFor(ticket, skill, actionId, suggested), steps: [read, classified] });
  }

  // A run that is bound to be refused sends nothing anywhere.
  const mayWrite = await screen(context, workspace, proposalFor(ticket, undefined, actionId), actionId);
  const refusal = mayWrite.ok ? await refuseStoppedTicket(reader, workspace.id, ticket, replacing) : mayWrite;
  if (refusal) return refusal;
  const step = await runModel(context, model, ticket, { rules, policy });
  return ok({ ...proposalOfModel(ticket, skill, actionId, model, step), steps: [read, classified, step.event] });
}

const runsInFlight = new WeakMap<Model, Map<string, Promise<unknown>>>();

/**
 * A caller that tires of a slow model retries with the same key. The retry waits here for the first run to commit, and
 * is then a replay. This only saves a second question to the model: the key is what allows one action.
 */
function submitRun(context: Context, call: Omit<Call, 'verb' | 'kind'>): Promise<Result<Submitted>> {
  const run = (): Promise<Result<Submitted>> => submit(context, { ...call, verb: name, kind: 'run' });
  const model = context.modelOf(context.workspaceId);
  if (!model) return run();
  const inFlight = runsInFlight.getOrInsertComputed(model, () => new Map());
  const id = `${context.actor.id} ${call.idempotencyKey}`;
  const running = (inFlight.get(id)?.then(run, run) ?? run()).finally(() => {
    if (inFlight.get(id) === running) inFlight.delete(id);
  });
  inFlight.set(id, running);
  return running;
}

const name = 'ticket.run';

/** The built-in agent takes one ticket as far as a card or a stop. */
export const runTicket = command({
  name,
  needs: 'run',
  input: z.strictObject({ key: idSchema, idempotencyKey: idempotencyKeySchema }),
  run: (context, { key, idempotencyKey }) =>
    submitRun(context, {
      request: { key: fold(key) },
      idempotencyKey,
      propose: (workspace, actionId) => proposeRun(context, workspace, key, actionId),
    }),
});

/** Closes a ticket's stopped session and runs the ticket's present version, as one step. */
export const runAgain = command({
  name,
  needs: 'review',
  input: z.strictObject({ sessionId: idSchema, reason: reasonSchema }),
  async run(context, { sessionId, reason }) {
    const found = await readSession(context.store.reader, context, sessionId);
    if (!found.ok) return found;
    const key = found.value.ticketKey;
    if (key === null) return about(refuse('invalid_transition', 'workflow.noTicketToRun'), { sessionId });
    return submitRun(context, {
      request: { key: fold(key) },
      idempotencyKey: `again:${sessionId}`,
      replaces: { sessionId, reason },
      propose: (workspace, actionId) => proposeRun(context, workspace, key, actionId, sessionId),
    });
  },
});
