import picomatch from 'picomatch';
import { digestOf } from '@/lib/kernel/digest';
import type { Tool } from '@/lib/kernel/tool';
import { compileCondition } from './conditions';
import { labelsOf } from './labels';
import {
  DEFAULT_PATHS,
  type ArgumentLimit,
  type Ban,
  type PolicyDocument,
  type PolicyRule,
  type ToolEntry,
} from './schema';
import type { Total } from './totals';

export interface CompiledRule extends PolicyRule {
  holds(input: unknown): boolean | undefined;
  /** Where it stands in the policy file. */
  at: (string | number)[];
}

/** What the policy says of a tool that an agent has. */
export interface Grant {
  tool: Tool;
  tier: 'auto' | 'approval';
  approvals: number;
  expiresAfterMs: number;
  timeoutMs: number;
  paths: string[];
  reaches(path: string): boolean;
  labels: string[];
  limits: [argument: string, ArgumentLimit][];
  /** Its own, after the conditions under which one of its labels is forbidden. */
  rules: CompiledRule[];
  totals: Total[];
  /** Changes when anything that a card rests on does. */
  digest: string;
}

export interface Terms {
  tool: Tool;
  entry: ToolEntry;
  tier: Grant['tier'];
  /** Those that have a condition. Any other takes the tool away. */
  bans?: Ban[];
  totals?: Total[];
}

/** A part that a policy does not use stays out of the digest, so stored cards keep theirs. */
function ifAny<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

export function compileGrant(document: PolicyDocument, { tool, entry, tier, bans = [], totals = [] }: Terms): Grant {
  const { mode, timeouts, suggestions } = document;
  const { approvals, expiresAfter, timeout, target, labels, limits } = entry;
  const { paths = tool.upstream ? [] : DEFAULT_PATHS } = entry;
  const mapping = suggestions?.tool === tool.name ? suggestions.input : undefined;
  const use = tool.upstream && { effect: tool.effect, target, mapping };
  const forbiddenByMode = mode === 'read_only' && tool.effect === 'write';
  // A pattern may only add paths: negation would turn "all but one" into an allowance.
  const matchers = paths.map((pattern) =>
    picomatch.makeRe(pattern, { dot: true, nonegate: true, noextglob: true, windows: false }),
  );
  const placed = [
    ...bans.map((ban) => ({
      rule: { when: ban.when ?? 'true', then: 'refuse' as const, reason: ban.reason },
      at: ['forbid', document.forbid.indexOf(ban)],
    })),
    ...entry.rules.map((rule, index) => ({ rule, at: ['tools', tool.name, 'rules', index] })),
  ];
  const rules = placed.map(({ rule }) => rule);
  const composition = { labels, limits, totals: ifAny(totals.map(({ digest }) => digest)) };
  return {
    tool,
    tier,
    approvals,
    expiresAfterMs: Math.ceil(expiresAfter),
    timeoutMs: timeout ?? timeouts[tool.timeout],
    paths,
    reaches: (path) => paths.includes(path) || matchers.some((matcher) => matcher.test(path)),
    labels: labelsOf(tool.name, entry),
    limits: Object.entries(limits ?? {}),
    rules: placed.map(({ rule, at }) => ({ ...rule, at, holds: compileCondition(rule.when, tool) })),
    totals,
    digest: digestOf({ tier, approvals, expiresAfter, timeout, rules, paths, forbiddenByMode, use, ...composition }),
  };
}
