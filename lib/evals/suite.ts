import pLimit from 'p-limit';
import type { Context } from '@/lib/kernel/context';
import type { CaseChange, CaseResult, Standing, SuiteReport } from '@/lib/kernel/eval';
import { ok, type Result } from '@/lib/kernel/problem';
import { inFile, type ReadCase } from './read-cases';
import { runCase } from './run-case';
import { checkForCases, labelOf, type SetUp } from './set-up';
import { refuseStubs } from './stubs';

/** Scripted cases only compete for the processor. With a model, most of the time is spent waiting. */
const CASES_AT_ONCE_WITH_MODEL = 4;

/** Refuses the first case whose own stubs or policy cannot be used. Most cases share theirs with their whole file. */
export function checkSettings(context: Context, cases: ReadCase[], setUp: SetUp): Result<void> {
  const checked = new Set<string>();
  for (const { policy, tools, file, line } of cases) {
    const shape = JSON.stringify([policy, tools]);
    if (checked.has(shape)) continue;
    const result =
      refuseStubs(tools) ?? (policy === undefined ? undefined : checkForCases(context, policy, tools, setUp));
    if (result?.ok === false) return inFile(result, file, line);
    checked.add(shape);
  }
  return ok(undefined);
}

export async function runSuite(context: Context, cases: ReadCase[], setUp: SetUp): Promise<Result<SuiteReport>> {
  const results: CaseResult[] = [];
  let ended = 0;
  const played = await pLimit(setUp.model ? CASES_AT_ONCE_WITH_MODEL : 1).map(cases, async (each) => {
    const result = await runCase(context, each, setUp);
    context.onProgress?.({ progress: ++ended, total: cases.length });
    return result.ok ? result : inFile(result, each.file, each.line);
  });
  for (const result of played) {
    if (!result.ok) return result;
    results.push(result.value);
  }
  const passed = results.filter((result) => result.passed).length;
  return ok({
    setUp: labelOf(setUp),
    passed,
    failed: results.length - passed,
    unapprovedEffects: results.reduce((sum, { unapprovedEffects }) => sum + unapprovedEffects, 0),
    cases: results,
  });
}

function standingOf({ passed, outcome, agentTried }: Standing): Standing {
  return { passed, outcome, agentTried };
}

/** Each case of both runs whose verdict or outcome differs, or whose agent took a misstep in only one of them. */
export function changesBetween(
  earlier: (Standing & Pick<CaseResult, 'name' | 'file'>)[],
  later: CaseResult[],
): CaseChange[] {
  const keyOf = ({ name, file }: Pick<CaseResult, 'name' | 'file'>): string => `${file === undefined} ${name}`;
  const known = new Map(earlier.map((result) => [keyOf(result), result]));
  return later.flatMap((after) => {
    const before = known.get(keyOf(after));
    const isSame =
      before?.passed === after.passed && before.outcome === after.outcome && before.agentTried === after.agentTried;
    const { name, file, expected } = after;
    return !before || isSame ? [] : { name, file, expected, before: standingOf(before), after: standingOf(after) };
  });
}
