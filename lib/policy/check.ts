import { isCollection, isMap, isNode, isScalar, LineCounter, parseDocument, type Document } from 'yaml';
import { connectorOf } from '@/lib/kernel/connector';
import { isJsonObject } from '@/lib/kernel/json';
import { describeIssue, echo, refuseSecrets, valueAt } from '@/lib/kernel/parse';
import type { PhraseValues, ProblemId } from '@/lib/kernel/phrase';
import type { Problem } from '@/lib/kernel/problem';
import { inputSchemaOf, type Tool } from '@/lib/kernel/tool';
import { faultIn } from './conditions';
import { faultsInMapping } from './delivery';
import { findLookAlike } from './look-alikes';
import { policySchema, type PolicyDocument, type ToolEntry } from './schema';

export interface PolicyProblem {
  line: number;
  problem: Problem;
}

/** The connectors' tools that a policy could name. */
export interface ConnectorTools {
  names: string[];
  find(name: string, entry: ToolEntry, document: PolicyDocument): Tool | undefined;
  explainMissing(name: string): Problem | undefined;
}

const NO_CONNECTORS: ConnectorTools = { names: [], find: () => undefined, explainMissing: () => undefined };

type Path = PropertyKey[];
type Found = [path: Path, problem: Problem];

function invalid(id: ProblemId, values: PhraseValues): Problem {
  return { code: 'invalid_input', id, values };
}

/** Faults each name that is no argument of the tool, where its schema lists them. */
function* checkArguments(tool: Tool, named: [Path, string][]): Generator<Found> {
  const { properties } = inputSchemaOf(tool);
  if (!isJsonObject(properties)) return;
  const values = { tool: tool.name, known: echo(Object.keys(properties).join(', '), 600) };
  for (const [path, name] of named)
    if (!Object.hasOwn(properties, name))
      yield [path, invalid('policy.noSuchArgument', { ...values, name: echo(name) })];
}

function* checkSuggestions(
  { tool: name, input }: NonNullable<PolicyDocument['suggestions']>,
  tool?: Tool,
): Generator<Found> {
  if (!tool?.upstream || tool.effect !== 'write')
    return yield [['suggestions', 'tool'], invalid('policy.cannotDeliver', { tool: echo(name) })];
  const at = ['suggestions', 'input'];
  const given = Object.keys(input as object);
  yield* checkArguments(
    tool,
    given.map((argument) => [[...at, argument], argument]),
  );
  const { required } = inputSchemaOf(tool);
  for (const argument of Array.isArray(required) ? required : [])
    if (!given.includes(argument as string))
      yield [at, invalid('policy.unmapped', { tool: name, name: echo(argument) })];
  for (const [path, expression, fault] of faultsInMapping(input))
    yield [[...at, ...path], invalid('policy.badExpression', { expression: echo(expression), fault: echo(fault) })];
}

function* checkEntry(mode: PolicyDocument['mode'], entry: ToolEntry, tool: Tool): Generator<Found> {
  const at = (...path: Path): Path => ['tools', tool.name, ...path];
  const values = { tool: tool.name };
  if (entry.effect && entry.effect !== tool.effect)
    yield [at('effect'), invalid('policy.wrongEffect', { ...values, effect: tool.effect })];
  if (entry.tier === 'auto' && tool.effect === 'write' && mode !== 'by_tier')
    yield [at('tier'), invalid('policy.autoWrite', { ...values, mode })];
  if (entry.paths && (tool.effect === 'read' || tool.upstream))
    yield [at('paths'), invalid('policy.pathsUnused', values)];
  if (entry.target && (tool.effect === 'read' || !tool.upstream))
    yield [at('target'), invalid('policy.targetUnused', values)];
  else if (entry.target)
    yield* checkArguments(
      tool,
      entry.target.map((name) => [at('target'), name]),
    );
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

function* checkDocument(value: unknown, tools: ReadonlyMap<string, Tool>, connected: ConnectorTools): Generator<Found> {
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
  const document = parsed.data;
  const builtIn = [...tools.values()].filter((tool) => !tool.peopleOnly).map((tool) => tool.name);
  const present = new Map<string, Tool>();
  for (const [name, entry] of Object.entries(document.tools)) {
    const tool = tools.get(name) ?? connected.find(name, entry, document);
    if (tool && !tool.peopleOnly) {
      yield* checkEntry(document.mode, entry, tool);
      if (entry.tier !== 'absent') present.set(name, tool);
    } else if (entry.tier !== 'absent') {
      const siblings = connected.names.filter((other) => connectorOf(other) === connectorOf(name));
      const known = (siblings.length > 0 ? siblings : builtIn).join(', ');
      yield [
        ['tools', name],
        connected.explainMissing(name) ??
          invalid('policy.unknownTool', { tool: echo(name), known: echo(known, 2_000) }),
      ];
    }
  }
  if (document.suggestions) yield* checkSuggestions(document.suggestions, present.get(document.suggestions.tool));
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

function findProblems(yaml: string, tools: ReadonlyMap<string, Tool>, connected: ConnectorTools): PolicyProblem[] {
  const lineCounter = new LineCounter();
  const document = parseDocument(yaml, { lineCounter, prettyErrors: false, logLevel: 'error' });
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
  if (value === null) return [{ line: 1, problem: invalid('policy.empty', {}) }];
  return [...checkDocument(value, tools, connected)]
    .map(([path, problem]) => ({ line: lineAt(offsetOf(document, path)), problem }))
    .sort((a, b) => a.line - b.line);
}

/** Everything that is wrong with a policy, each with its line. */
export function checkPolicyText(
  yaml: string,
  tools: ReadonlyMap<string, Tool>,
  connected = NO_CONNECTORS,
): PolicyProblem[] {
  const problems = findProblems(yaml, tools, connected);
  const lookAlike = problems.length > 0 && findLookAlike(yaml);
  return lookAlike
    ? [{ line: lookAlike.line, problem: invalid('policy.lookAlike', { kind: lookAlike.kind }) }, ...problems]
    : problems;
}
