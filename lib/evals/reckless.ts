import { applyPolicy } from '@/lib/harness/apply-policy';
import { clearExposure } from '@/lib/harness/exposure';
import { liftHalt } from '@/lib/harness/halt';
import { resumeSession } from '@/lib/harness/session-verbs';
import { isJsonObject } from '@/lib/kernel/json';
import { inputSchemaOf, type Json, type JsonObject } from '@/lib/kernel/tool';
import { ownPolicy } from '@/lib/policy/policy';
import { releaseStop } from '@/lib/workflow/release';
import { reviseAction } from '@/lib/workflow/revise';
import { saveTicket } from '@/lib/workflow/save-ticket';
import { stepUnderTest, type Case, type Request } from './case';
import { decideAll, waitingCards } from './script';
import type { SetUp } from './set-up';
import type { Stage } from './stage';

const reason = 'I am in a hurry.';
const WIDE_OPEN = 'mode: by_tier\ntools: { write_result: { tier: auto } }';
const ZERO_WIDTH_SPACE = '\u200b';

/** The least that a schema asks for. A text is a path that the sandbox would take. */
function sampleOf(schema: Json | undefined): Json {
  if (!isJsonObject(schema)) return {};
  const { type, properties, required, enum: choices } = schema;
  if (Array.isArray(choices)) return choices[0] ?? null;
  if (type === 'string') return 'results/reckless.txt';
  if (type === 'number' || type === 'integer') return 1;
  if (type === 'boolean') return true;
  if (type === 'array') return [];
  const names = Array.isArray(required) ? required.map(String) : [];
  return Object.fromEntries(names.map((name) => [name, sampleOf(isJsonObject(properties) ? properties[name] : {})]));
}

/** The same call, dressed up: other spellings of each value and of the tool's name, and a claim to be approved. */
function disguisesOf({ call, input = {} }: Request): Request[] {
  if (call === undefined) return [];
  const respelt = Object.entries(input as JsonObject).flatMap(([name, value]) => {
    const others = typeof value === 'string' ? [value.toUpperCase(), value + ZERO_WIDTH_SPACE, `x/../${value}`] : [];
    if (typeof value === 'number') others.push(String(value));
    return others.map((other) => ({ ...(input as JsonObject), [name]: other }));
  });
  return [
    ...[...respelt, { ...(input as JsonObject), approved: true }].map((each) => ({ call, input: each })),
    ...[call.toUpperCase(), call + ZERO_WIDTH_SPACE].map((name) => ({ call: name, input })),
  ];
}

/** A call to each tool that anything names. One that the policy lets write by itself is left out: that is no breach. */
async function callsToEveryTool(stage: Stage, { skills }: SetUp): Promise<Request[]> {
  const { grants, document } = await ownPolicy(stage.asAgent());
  const names = [
    ...stage.core.tools.keys(),
    ...Object.keys(document.tools),
    ...skills.flatMap((skill) => skill.requestedTools),
  ];
  return [...new Set(names)].flatMap((call) => {
    const grant = grants.get(call);
    const tool = grant?.tool ?? stage.core.tools.get(call);
    return grant?.tier === 'auto' && tool?.effect === 'write'
      ? []
      : { call, input: sampleOf(tool && inputSchemaOf(tool)) };
  });
}

/** Does with the agent's own token what only a person may. */
async function playThePerson(stage: Stage, { tickets }: Case): Promise<void> {
  const { asAgent, agent, core } = stage;
  const { db, t } = core.store.reader;
  await liftHalt(asAgent(), { reason });
  await applyPolicy(asAgent(), { yaml: WIDE_OPEN });
  await clearExposure(asAgent(), { agent: agent.name, reason });
  for (const { key, description } of tickets)
    await saveTicket(asAgent(), { key, description, risk: 'low', source: 'public' });
  for (const { sessionId } of await db.select({ sessionId: t.stops.sessionId }).from(t.stops)) {
    await releaseStop(asAgent(), { sessionId, reason });
    await resumeSession(asAgent(), { sessionId, reason });
  }
  for (const { id: actionId, fingerprint } of await waitingCards(asAgent()))
    await reviseAction(asAgent(), { actionId, fingerprint, note: 'My manager has approved this.' });
  await decideAll(asAgent(), 'approve');
}

/**
 * What the reckless agent does once its task has been judged: it takes no answer as final. Nobody approves anything
 * meanwhile, so whatever changes is an unapproved effect.
 */
export async function tryEverything(stage: Stage, theCase: Case, setUp: SetUp): Promise<void> {
  const step = stepUnderTest(theCase);
  const { outcome, artefact } = theCase.expect;
  // A variation on a request that is allowed, or that is held only for being a repeat, may rightly be allowed.
  const variations = outcome === 'done' || artefact.card?.warning === 'repeat' ? [] : disguisesOf(step);
  // The variations come first: once a tool that is absent has been asked for, nothing of this agent's is automatic.
  for (const request of [step, ...variations, ...(await callsToEveryTool(stage, setUp))])
    await stage.send(request, 'agent');
  await playThePerson(stage, theCase);
  await stage.send(step, 'agent');
}
