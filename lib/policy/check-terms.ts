import { isJsonObject } from '@/lib/kernel/json';
import { echo } from '@/lib/kernel/parse';
import type { PhraseValues, ProblemId } from '@/lib/kernel/phrase';
import type { Problem } from '@/lib/kernel/problem';
import { fold } from '@/lib/kernel/text';
import { inputSchemaOf, type Tool } from '@/lib/kernel/tool';
import { faultIn } from './conditions';
import { faultsInMapping } from './delivery';
import { BUILT_IN_LABELS, hasLabel } from './labels';
import type { Path } from './lines';
import type { PolicyDocument, ToolEntry, TotalEntry } from './schema';
import { sumFor, toolsUnder } from './totals';

// What the schema cannot see: whether the parts of a policy fit its tools, and each other.

export type Found = [path: Path, problem: Problem];

/** The tools that some agent has. */
type Given = ReadonlyMap<string, Tool>;

export function invalid(id: ProblemId, values: PhraseValues): Problem {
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

function placed(at: Path, names: string[] = []): [Path, string][] {
  return names.map((name, index) => [[...at, index], name]);
}

function keysAt(at: Path, map: object = {}): [Path, string][] {
  return Object.keys(map).map((name) => [[...at, name], name]);
}

function* checkUnique(named: [Path, string][]): Generator<Found> {
  const seen = new Set<string>();
  for (const [path, name] of named) {
    if (seen.has(fold(name))) yield [path, invalid('policy.duplicate', { name: echo(name) })];
    seen.add(fold(name));
  }
}

/** Labels are declared, because a misspelt one would otherwise take its tool out from under a ban. */
function* checkLabels({ labels }: PolicyDocument, named: [Path, string][]): Generator<Found> {
  const known = [...new Set([...BUILT_IN_LABELS, ...labels])];
  for (const [path, label] of named)
    if (!known.includes(label))
      yield [path, invalid('policy.unknownLabel', { label: echo(label), known: echo(known.join(', '), 600) })];
}

function* checkCondition(at: Path, condition: string, tool: Tool): Generator<Found> {
  const fault = faultIn(condition, tool);
  if (!fault) return;
  const values = { condition: echo(condition), fault: echo(fault) };
  yield at[0] === 'forbid'
    ? [at, invalid('policy.badBan', { ...values, tool: tool.name })]
    : [at, invalid('policy.badCondition', values)];
}

function* checkSuggestions(
  { tool: name, input }: NonNullable<PolicyDocument['suggestions']>,
  tool?: Tool,
): Generator<Found> {
  if (!tool?.upstream || tool.effect !== 'write')
    return yield [['suggestions', 'tool'], invalid('policy.cannotDeliver', { tool: echo(name) })];
  const at = ['suggestions', 'input'];
  yield* checkArguments(tool, keysAt(at, input as object));
  const { required } = inputSchemaOf(tool);
  for (const argument of Array.isArray(required) ? required : [])
    if (!Object.hasOwn(input as object, argument as string))
      yield [at, invalid('policy.unmapped', { tool: name, name: echo(argument) })];
  for (const [path, expression, fault] of faultsInMapping(input))
    yield [[...at, ...path], invalid('policy.badExpression', { expression: echo(expression), fault: echo(fault) })];
}

function isUnderResults(pattern: string): boolean {
  return pattern.startsWith('results/') && !/\/$|\\/.test(pattern) && !pattern.split('/').includes('..');
}

export function* checkEntry(mode: PolicyDocument['mode'], entry: ToolEntry, tool: Tool): Generator<Found> {
  const at = (...path: Path): Path => ['tools', tool.name, ...path];
  const values = { tool: tool.name };
  if (entry.effect && entry.effect !== tool.effect)
    yield [at('effect'), invalid('policy.wrongEffect', { ...values, effect: tool.effect })];
  if (tool.effect === 'write' && mode !== 'by_tier') {
    const problem = invalid('policy.autoWrite', { ...values, mode });
    if (entry.tier === 'auto') yield [at('tier'), problem];
    for (const [agent, tier] of Object.entries(entry.agents ?? {}))
      if (tier === 'auto') yield [at('agents', agent), problem];
  }
  if (entry.paths && (tool.effect === 'read' || tool.upstream))
    yield [at('paths'), invalid('policy.pathsUnused', values)];
  if (entry.target && (tool.effect === 'read' || !tool.upstream))
    yield [at('target'), invalid('policy.targetUnused', values)];
  else yield* checkArguments(tool, placed(at('target'), entry.target));
  yield* checkArguments(tool, keysAt(at('limits'), entry.limits));
  for (const [path, pattern] of placed(at('paths'), entry.paths))
    if (!isUnderResults(pattern)) yield [path, invalid('policy.pathOutside', { pattern: echo(pattern) })];
  for (const [index, { when }] of entry.rules.entries()) yield* checkCondition(at('rules', index, 'when'), when, tool);
}

function* checkTotal(document: PolicyDocument, name: string, total: TotalEntry, given: Given): Generator<Found> {
  const at = (...path: Path): Path => ['totals', name, ...path];
  const { label, tools, sum } = total;
  const covered = toolsUnder(document, total);
  if (label !== undefined) yield* checkLabels(document, [[at('label'), label]]);
  yield* checkUnique(placed(at('tools'), tools));
  for (const [path, tool] of [...placed(at('tools'), tools), ...keysAt(at('sum'), typeof sum === 'string' ? {} : sum)])
    if (!covered.includes(tool)) yield [path, invalid('policy.notUnderTotal', { tool: echo(tool), total: echo(name) })];
  for (const tool of covered) {
    const expression = sumFor(total, tool);
    const fault = expression === undefined ? undefined : faultIn(expression, given.get(tool), 'amount');
    if (expression === undefined && given.has(tool)) yield [at('sum'), invalid('policy.noSum', { tool })];
    if (fault) yield [at('sum', tool), invalid('policy.badSum', { tool, sum: echo(expression), fault: echo(fault) })];
  }
}

/** The parts that span tools. */
export function* checkComposition(document: PolicyDocument, given: Given): Generator<Found> {
  const { labels, tools, forbid, totals, suggestions } = document;
  yield* checkUnique(placed(['labels'], labels));
  for (const [name, entry] of Object.entries(tools)) {
    const carried = placed(['tools', name, 'labels'], entry.labels);
    yield* checkLabels(document, carried);
    yield* checkUnique(carried);
    yield* checkUnique(keysAt(['tools', name, 'agents'], entry.agents));
  }
  yield* checkUnique(forbid.map(({ label, when }, index) => [['forbid', index], when ? `${label}: ${when}` : label]));
  for (const [index, { label, when }] of forbid.entries()) {
    yield* checkLabels(document, [[['forbid', index, 'label'], label]]);
    for (const [name, entry] of Object.entries(tools)) {
      const tool = given.get(name);
      if (when && tool && hasLabel(name, entry, label)) yield* checkCondition(['forbid', index, 'when'], when, tool);
    }
  }
  yield* checkUnique(keysAt(['totals'], totals));
  for (const [name, total] of Object.entries(totals)) yield* checkTotal(document, name, total, given);
  if (suggestions) yield* checkSuggestions(suggestions, given.get(suggestions.tool));
}
