import { isCollection, isMap, isNode, isScalar, LineCounter, parseDocument, type Document } from 'yaml';
import { describeIssue, echo, refuseSecrets, valueAt } from '@/lib/kernel/parse';
import type { PhraseValues, ProblemId } from '@/lib/kernel/phrase';
import type { Problem } from '@/lib/kernel/problem';
import type { Tool } from '@/lib/kernel/tool';
import { faultIn } from './conditions';
import { policySchema, type PolicyDocument, type ToolEntry } from './schema';

export interface PolicyProblem {
  line: number;
  problem: Problem;
}

type Path = PropertyKey[];
type Found = [path: Path, problem: Problem];

function invalid(id: ProblemId, values: PhraseValues): Problem {
  return { code: 'invalid_input', id, values };
}

function* checkEntry(mode: PolicyDocument['mode'], entry: ToolEntry, tool: Tool): Generator<Found> {
  const at = (...path: Path): Path => ['tools', tool.name, ...path];
  const values = { tool: tool.name };
  if (entry.effect && entry.effect !== tool.effect)
    yield [at('effect'), invalid('policy.wrongEffect', { ...values, effect: tool.effect })];
  if (entry.tier === 'auto' && tool.effect === 'write' && mode !== 'by_tier')
    yield [at('tier'), invalid('policy.autoWrite', { ...values, mode })];
  if (entry.paths && tool.effect === 'read') yield [at('paths'), invalid('policy.pathsUnused', values)];
  for (const [index, pattern] of (entry.paths ?? []).entries()) {
    if (
      !pattern.startsWith('results/') ||
      pattern.endsWith('/') ||
      pattern.split('/').includes('..') ||
      pattern.includes('\\')
    ) {
      yield [at('paths', index), invalid('policy.pathOutside', { pattern: echo(pattern) })];
    }
  }
  for (const [index, { when }] of entry.rules.entries()) {
    const fault = faultIn(when, tool);
    if (fault)
      yield [at('rules', index, 'when'), invalid('policy.badCondition', { condition: echo(when), fault: echo(fault) })];
  }
}

function* checkDocument(value: unknown, tools: ReadonlyMap<string, Tool>): Generator<Found> {
  const parsed = policySchema.safeParse(value);
  for (const issue of parsed.error?.issues ?? []) {
    const path = issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
    yield [
      path,
      describeIssue(
        issue,
        valueAt(value, issue.path),
        issue.path.length > 0 || path.length > 0 ? issue.path : ['policy'],
      ).problem,
    ];
  }
  if (!parsed.data) return;
  const named = [...tools.values()].filter((tool) => !tool.peopleOnly).map((tool) => tool.name);
  for (const [name, entry] of Object.entries(parsed.data.tools)) {
    const tool = tools.get(name);
    if (tool && !tool.peopleOnly) yield* checkEntry(parsed.data.mode, entry, tool);
    else if (entry.tier !== 'absent')
      yield [['tools', name], invalid('policy.unknownTool', { tool: echo(name), known: named.join(', ') })];
  }
}

/** Where the deepest part of the path that exists begins. */
function offsetOf(document: Document, path: Path): number {
  if (path.length === 0) return 0;
  const parent = path.length > 1 ? document.getIn(path.slice(0, -1), true) : document.contents;
  const name = path.at(-1);
  const key = isMap(parent)
    ? parent.items.find((pair) => isScalar(pair.key) && pair.key.value === name)?.key
    : undefined;
  const node = key ?? (isCollection(parent) ? parent.get(name, true) : undefined);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}

/** Everything that is wrong with a policy, each with its line. */
export function checkPolicyText(yaml: string, tools: ReadonlyMap<string, Tool>): PolicyProblem[] {
  const lineCounter = new LineCounter();
  const document = parseDocument(yaml, { lineCounter, prettyErrors: false });
  const lineAt = (offset: number): number => Math.max(1, lineCounter.linePos(offset).line);
  const notYaml = (offset: number, fault: string): PolicyProblem[] => [
    { line: lineAt(offset), problem: invalid('policy.notYaml', { fault: echo(fault, 200) }) },
  ];

  // After one syntax error the parser's further ones are mostly its echo.
  const [error] = [...document.errors, ...document.warnings];
  if (error) return notYaml(error.pos[0], error.message);
  const secretLine = yaml.split('\n').findIndex((line) => refuseSecrets(line));
  const secret = refuseSecrets({ policy: yaml });
  if (secret) return [{ line: Math.max(0, secretLine) + 1, problem: secret.problem }];
  let value: unknown;
  try {
    value = document.toJS();
  } catch (cause) {
    return notYaml(0, (cause as Error).message);
  }
  return [...checkDocument(value, tools)]
    .map(([path, problem]) => ({ line: lineAt(offsetOf(document, path)), problem }))
    .sort((a, b) => a.line - b.line);
}
