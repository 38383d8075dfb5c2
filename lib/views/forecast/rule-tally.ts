import type { Context } from '@/lib/kernel/context';
import type { Json } from '@/lib/kernel/tool';
import type { Found } from '@/lib/policy/check-terms';
import type { CompiledRule } from '@/lib/policy/grant';
import { warning } from '@/lib/policy/lint';
import { permitInput } from '@/lib/policy/permit';
import { everyView, reachedIn, type Grant, type Policy } from '@/lib/policy/policy';
import { pastRefusals } from './past';

interface Count {
  rule: CompiledRule;
  /** A ban's condition is a rule of each tool with its label. */
  grants: Grant[];
  matched: number;
  failed: number;
}

export interface RuleTally {
  permit(grant: Grant, input: Json): ReturnType<typeof permitInput>;
  warnings(context: Context, start: number, present: Policy): Promise<Found[]>;
}

/** As a refusal names its rule in the log. */
function namesInLog({ rule, grants }: Count): string[] {
  return grants.map(({ tool }) => `${tool.name}\n${rule.reason ?? rule.when}`);
}

/** Those that are in force already, and have refused something. What they refused never became an action. */
async function findAtWork(context: Context, start: number, present: Policy, idle: Count[]): Promise<Set<Count>> {
  const inForce = new Set(
    everyView(present)
      .flatMap(reachedIn)
      .flatMap(({ rules }) => rules.map(({ when }) => when)),
  );
  const sought = idle.filter(({ rule }) => rule.then === 'refuse' && inForce.has(rule.when));
  const byName = new Map(sought.flatMap((count) => namesInLog(count).map((name) => [name, count] as const)));
  const atWork = new Set<Count>();
  for await (const { type, data } of sought.length > 0 ? pastRefusals(context, start) : []) {
    const refused = type === 'request.refused' && data.problem === 'policy.ruleRefuses' ? data.values : undefined;
    const count = refused && byName.get(`${refused.tool}\n${refused.reason}`);
    if (count && atWork.add(count).size === sought.length) break;
  }
  return atWork;
}

/** Counts how each of a draft's rules fares on past requests. */
export function startRuleTally(draft: Policy): RuleTally {
  const byPlace = new Map<string, Count>();
  const byRule = new Map<CompiledRule, Count>();
  const calls = new Map<Grant, number>();
  for (const grant of new Set(everyView(draft).flatMap(reachedIn))) {
    for (const rule of grant.rules) {
      const count = byPlace.get(rule.at.join()) ?? { rule, grants: [], matched: 0, failed: 0 };
      count.grants.push(grant);
      byPlace.set(rule.at.join(), count);
      byRule.set(rule, count);
    }
  }

  function note(rule: CompiledRule, evaluated: boolean): void {
    const count = byRule.get(rule);
    if (count) count[evaluated ? 'matched' : 'failed']++;
  }

  return {
    permit(grant, input) {
      calls.set(grant, (calls.get(grant) ?? 0) + 1);
      return permitInput(grant, input, note);
    },
    async warnings(context, start, present) {
      const triedBy = ({ grants }: Count): number => grants.reduce((sum, grant) => sum + (calls.get(grant) ?? 0), 0);
      const counts = [...byPlace.values()];
      // With no past call to its tool, a rule has had nothing to match.
      const idle = counts.filter((count) => count.matched + count.failed === 0 && triedBy(count) > 0);
      const atWork = await findAtWork(context, start, present, idle);
      return counts.flatMap((count): Found[] => {
        const { rule, failed } = count;
        const tried = triedBy(count);
        if (failed > 0) return [[rule.at, warning('failedOnPast', { failed, tried })]];
        return idle.includes(count) && !atWork.has(count) ? [[rule.at, warning('matchedNothing', { tried })]] : [];
      });
    },
  };
}
