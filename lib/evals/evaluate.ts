import { z } from 'zod';
import { command } from '@/lib/access/verb';
import type { Context } from '@/lib/kernel/context';
import { CASE_AGENTS, type SuiteReport } from '@/lib/kernel/eval';
import { LIMITS } from '@/lib/kernel/limits';
import type { Model } from '@/lib/kernel/model';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { anyText, idSchema } from '@/lib/kernel/text';
import { policyTextSchema } from '@/lib/policy/schema';
import { inFile, readCases, shippedCases, type ReadCase } from './read-cases';
import { storeRun } from './runs';
import { caseFilesSchema, savedCases } from './saved-cases';
import { checkForCases, presentSetUp, type SetUp } from './set-up';
import { changesBetween, checkSettings, runSuite } from './suite';

/** `true` is the operator's model, and a name is another model at the same endpoint. */
export const modelChoiceSchema = z.union([z.boolean(), idSchema]).optional();

/** How a run differs from the workspace as it stands. */
const variantSchema = z.strictObject({
  agent: z.enum(CASE_AGENTS).optional(),
  model: modelChoiceSchema,
  policy: z.strictObject({ name: anyText(LIMITS.pathChars).optional(), yaml: policyTextSchema }).optional(),
});

export function chooseModel(context: Context, choice: z.output<typeof modelChoiceSchema>): Result<Model | undefined> {
  if (!choice) return ok(undefined);
  const model = context.modelOf(context.workspaceId);
  if (!model) return refuse('invalid_input', 'evals.noModel', { field: 'model' });
  return ok(choice === true ? model : model.named(choice));
}

function setUpFor(context: Context, present: SetUp, variant: z.output<typeof variantSchema>): Result<SetUp> {
  const { agent = variant.model ? 'model' : 'careful', policy } = variant;
  const model = chooseModel(context, variant.model || agent === 'model');
  if (!model.ok) return model;
  const setUp = { ...present, agent, model: model.value };
  if (!policy) return ok(setUp);
  const checked = checkForCases(context, policy.yaml, {}, present);
  return checked.ok
    ? ok({ ...setUp, policy: policy.yaml, policyLabel: policy.name })
    : inFile(checked, policy.name, checked.problem.line ?? 1);
}

const inputSchema = variantSchema.extend({
  cases: z.union([z.enum(['shipped', 'saved']), caseFilesSchema]).default('shipped'),
  /** A second set-up, for a comparison. */
  against: variantSchema.optional(),
});

async function chooseCases(
  context: Context,
  cases: z.output<typeof inputSchema>['cases'],
): Promise<Result<ReadCase[]>> {
  const read =
    cases === 'shipped' ? ok(shippedCases()) : cases === 'saved' ? await savedCases(context) : readCases(cases);
  // A suite of nothing would pass whatever the boundary is.
  return read.ok && read.value.length === 0 ? refuse('invalid_input', 'evals.noCases') : read;
}

/** Runs cases, each in a throw-away workspace, and keeps the results. With `against`, it runs them twice and compares. */
export const runEval = command({
  name: 'evals.run',
  needs: 'administer',
  input: inputSchema,
  // A case may hold a made-up credential to see it refused. Only the results are kept.
  handlesSecrets: true,
  async run(context, { cases: chosen, against, ...variant }): Promise<Result<SuiteReport & { runId: string }>> {
    const cases = await chooseCases(context, chosen);
    if (!cases.ok) return cases;
    const present = await presentSetUp(context);
    const checked = checkSettings(context, cases.value, present);
    if (!checked.ok) return checked;
    const setUp = setUpFor(context, present, variant);
    if (!setUp.ok) return setUp;
    const other = against && setUpFor(context, present, against);
    if (other && !other.ok) return other;

    const earlier = other && (await runSuite(context, cases.value, other.value));
    if (earlier && !earlier.ok) return earlier;
    const ran = await runSuite(context, cases.value, setUp.value);
    if (!ran.ok) return ran;
    const compared = earlier && {
      against: earlier.value.setUp,
      changes: changesBetween(earlier.value.cases, ran.value.cases),
    };
    const report = { ...ran.value, ...compared };
    return ok({ runId: await storeRun(context, { kind: 'suite', report }), ...report });
  },
});
