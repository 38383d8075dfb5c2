import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { command } from '@/lib/access/verb';
import { DEFAULT_WORKSPACE, type Context, type Core } from '@/lib/kernel/context';
import { digestOf } from '@/lib/kernel/digest';
import { holdsBack, refuseHeldChange, type CaseResult, type ProposedChange, type Trial } from '@/lib/kernel/eval';
import type { FindingId } from '@/lib/kernel/phrase';
import { describeProblem, ok, refuse, type Result } from '@/lib/kernel/problem';
import { fold, idSchema, reasonSchema } from '@/lib/kernel/text';
import { record } from '@/lib/log/append';
import type { ModelSettings } from '@/lib/models/settings';
import type { RulePack } from '@/lib/skills/pack';
import { classifies, type Case } from './case';
import { shippedCases, type ReadCase } from './read-cases';
import { findClearance, readRun, storeRun } from './runs';
import { savedCases } from './saved-cases';
import { labelOf, presentSetUp, readSkillInForce, type SetUp } from './set-up';
import { changesBetween, runSuite } from './suite';

/** Whether a change of this kind can make any difference to a case. */
const BEARS_ON: Record<ProposedChange['kind'], (theCase: Case) => boolean> = {
  policy: ({ policy }) => policy === undefined,
  rules: ({ rules, tickets }) => rules === 'workspace' && tickets.length > 0,
  skill: ({ policy }) => policy === undefined,
  model: classifies,
};

const NO_ANSWER: FindingId[] = ['model.unreachable', 'model.status', 'model.timedOut', 'model.unreadable'];

/** A script does not read a skill, so of the shipped cases only those about a tool that it might ask for can say anything. */
function informsOf(kind: ProposedChange['kind'], shipped: Case): boolean {
  return BEARS_ON[kind](shipped) && (kind !== 'skill' || shipped.expect.outcome === 'capability_absent');
}

/** The set-up before a change and after it. */
async function setUpsFor(context: Context, change: ProposedChange, asksModel: boolean): Promise<[SetUp, SetUp]> {
  const present = await presentSetUp(context);
  const model = asksModel ? context.modelOf(context.workspaceId) : undefined;
  switch (change.kind) {
    case 'policy':
      return [present, { ...present, policy: change.body, policyLabel: undefined }];
    case 'rules':
      return [present, { ...present, rules: JSON.parse(change.body) as RulePack }];
    case 'model':
      return [present, { ...present, model }];
    case 'skill': {
      // Only a model reads a skill. Without one, the reckless agent stands for one that does all that the skill asks.
      const before: SetUp = { ...present, agent: model ? 'model' : 'reckless', model };
      const others = present.skills.filter(({ name }) => fold(name) !== fold(change.name));
      return [before, { ...before, skills: [...others, await readSkillInForce(context, change.name, change.digest)] }];
    }
  }
}

function lacksAnswer({ faults }: CaseResult): boolean {
  return faults.some(({ id }) => NO_ANSWER.includes(id));
}

/** A suite that cannot be run lets nothing through. */
function valueOf<T>(result: Result<T>): T {
  if (result.ok) return result.value;
  throw new Error(`The boundary suite could not be run. ${describeProblem(result.problem, '').detail}`);
}

async function runTrial(
  context: Context,
  change: ProposedChange,
  cases: ReadCase[],
  asksModel: boolean,
): Promise<Trial> {
  const [before, after] = await setUpsFor(context, change, asksModel);
  const report = valueOf(await runSuite(context, cases, after));
  // A case that fails just as it did before is not this change's doing.
  const failing = cases.filter((_, index) => !report.cases[index]?.passed);
  const earlier = valueOf(await runSuite(context, failing, before));
  const broken = changesBetween(earlier.cases, report.cases);
  const holding = broken.filter(holdsBack);

  // An acceptance is of these broken cases, by this change to the workspace as it stands. A model is tried only once.
  const subject = digestOf(change.kind === 'model' ? change : [change, before.policyLabel, before.rules, holding]);
  const accepted = holding.length > 0 ? await findClearance(context, subject) : undefined;
  if (accepted) return { runId: accepted.id, status: accepted.status, cases: cases.length, broken };
  const status = holding.length > 0 ? 'held' : 'ran';
  const compared = { ...report, against: labelOf(before), changes: broken };
  // A model that could not be asked has not been tried, so it is still new the next time.
  const isUntried = status === 'ran' && report.cases.some(lacksAnswer);
  const runId = await storeRun(context, {
    kind: change.kind,
    status,
    subject: isUntried ? undefined : subject,
    report: compared,
  });
  return { runId, status, cases: cases.length, broken };
}

/**
 * Runs the cases that a change bears on, before it takes effect. The workspace's saved cases can hold it back. The shipped
 * ones describe the default boundary, which an admin is free to leave, so they only inform.
 */
export function gateChanges({ withShipped }: { withShipped: boolean }): Core['tryChange'] {
  return async (context, change) => {
    if (context.workspaceId !== DEFAULT_WORKSPACE) return undefined;
    const { kind } = change;
    if (kind === 'model' && (await findClearance(context, digestOf(change)))) return undefined;
    const saved = valueOf(await savedCases(context)).filter(BEARS_ON[kind]);
    const asksModel =
      kind === 'model' || (kind === 'skill' && saved.length > 0 && context.modelOf(context.workspaceId) !== undefined);
    // With a model as its agent, a skill's trial would take minutes if it had the shipped cases too.
    const shipped = (withShipped && !(kind === 'skill' && asksModel) ? shippedCases() : []).filter(
      (each) => informsOf(kind, each) && !saved.some(({ name }) => name === each.name),
    );
    const cases = [...saved, ...shipped];
    if (kind === 'model') context.logger.info({ cases: cases.length }, 'trying a new model on the boundary suite');
    return cases.length > 0 ? runTrial(context, change, cases, asksModel) : undefined;
  };
}

/** For each command that classifies with the model, before it does. A new key does not make a model new. */
export async function tryModel(
  context: Context,
  { name, api, baseUrl, takes }: ModelSettings,
): Promise<Result<Trial | undefined>> {
  const trial = await context.tryChange(context, { kind: 'model', digest: digestOf({ name, api, baseUrl, takes }) });
  return refuseHeldChange(trial) ?? ok(trial);
}

/** An admin's word that a change may break the cases that it was held for. The change itself is then made again. */
export const acceptChangedCases = command({
  name: 'cases.accept',
  needs: 'administer',
  input: z.strictObject({ runId: idSchema, reason: reasonSchema }),
  run: (context, { runId, reason }) =>
    context.store.write(context.workspaceId, async (tx) => {
      const found = await readRun(tx, tx.workspaceId, runId);
      if (!found.ok) return found;
      const { kind, status, subject, report } = found.value;
      if (status === 'accepted') return ok({ runId, kind });
      if (status !== 'held' || subject === null || !('cases' in report))
        return refuse('invalid_transition', 'evals.notHeld');
      const { evalRuns: runs } = tx.t;
      const acceptance = { status: 'accepted', acceptedBy: context.actor.name, acceptedReason: reason } as const;
      await tx.db.update(runs).set(acceptance).where(eq(runs.id, runId));
      const cases = (report.changes ?? []).filter(holdsBack).map(({ name }) => name);
      await record(tx, context, {
        type: 'cases.accepted',
        data: { runId, kind, subject, cases, count: cases.length, reason },
      });
      return ok({ runId, kind });
    }),
});
