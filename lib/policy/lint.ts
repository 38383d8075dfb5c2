import { isJsonObject } from '@/lib/kernel/json';
import { echo } from '@/lib/kernel/parse';
import type { PhraseValues, ProblemId } from '@/lib/kernel/phrase';
import type { Problem } from '@/lib/kernel/problem';
import { fold } from '@/lib/kernel/text';
import { inputSchemaOf, type Json, type JsonObject, type Tool } from '@/lib/kernel/tool';
import type { PolicyProblem } from './check';
import type { Found } from './check-terms';
import { isRequired } from './argument-limits';
import { argumentsReadBy } from './conditions';
import { compileExpression } from './evaluate';
import { bansOn, hasLabel, labelsOf, OUTWARD, UNTRUSTED } from './labels';
import { readPolicyFile, type Path } from './lines';
import type { Members } from './members';
import { everyView, reachedIn, type Grant, type Policy } from './policy';
import type { PolicyDocument, ToolEntry } from './schema';
import { isGiven } from './tiers';
import { sumFor, toolsUnder } from './totals';

// What is valid, and probably not what its author meant. None of it keeps a policy from being applied.

type LintId<Id = ProblemId> = Id extends `lint.${infer Name}` ? Name : never;

export function warning(id: LintId, values: PhraseValues): Problem {
  return { code: 'invalid_input', id: `lint.${id}`, values };
}

/** Puts each at its line, once. */
export function locate(yaml: string, found: Iterable<Found>): PolicyProblem[] {
  const { lineOf } = readPolicyFile(yaml);
  const located = [...found].map(([path, problem]) => ({ line: lineOf(path), problem }));
  return [...new Map(located.map((each) => [JSON.stringify(each), each])).values()].sort((a, b) => a.line - b.line);
}

const SAMPLES = new Map<unknown, Json>([
  ['string', '1'],
  ['number', 1],
  ['integer', 1],
  ['boolean', true],
  ['array', []],
  ['object', {}],
]);

/** An input with each argument whose type the schema states. */
function sampleInput(properties: JsonObject): JsonObject {
  const typed = Object.entries(properties).map(([name, field]) => [
    name,
    SAMPLES.get(isJsonObject(field) && field.type),
  ]);
  return Object.fromEntries(typed.filter(([, sample]) => sample !== undefined)) as JsonObject;
}

/** The type check takes numbers, lists and objects on trust, and knows nothing of what may be left out. */
function* lintExpression(at: Path, expression: string, { tool, limits }: Grant): Generator<Found> {
  const { properties, required } = inputSchemaOf(tool);
  if (!isJsonObject(properties)) return;
  const insisted = limits.filter(([, limit]) => isRequired(limit));
  const present = [...(Array.isArray(required) ? required : []), ...insisted.map(([name]) => name)];
  const { read, tested } = argumentsReadBy(expression);
  for (const name of read)
    if (!present.includes(name) && !tested.has(name)) yield [at, warning('mayBeLeftOut', { tool: tool.name, name })];
  try {
    compileExpression(expression)(sampleInput(properties));
  } catch (error) {
    const { code, summary } = error as { code?: string; summary?: string };
    if (code && /overload|regular_expression/.test(code))
      yield [at, warning('cannotEvaluate', { tool: tool.name, fault: echo(summary) })];
  }
}

function* lintGrant(grant: Grant, { reviewers }: Members): Generator<Found> {
  const { tool, rules, totals, approvals } = grant;
  const seen = new Set<string>();
  for (const { when, then, at, approvals: raised = 1 } of rules) {
    yield* lintExpression([...at, 'when'], when, grant);
    const key = JSON.stringify([when, then, raised]);
    if (seen.has(key)) yield [at, warning('sameRule', { tool: tool.name })];
    seen.add(key);
    if (raised > Math.max(1, reviewers)) yield [at, warning('tooFewPeople', { approvals: raised, reviewers })];
  }
  for (const { name, entry } of totals)
    yield* lintExpression(['totals', name, 'sum', tool.name], sumFor(entry, tool.name) ?? '1', grant);
  if (approvals > Math.max(1, reviewers))
    yield [['tools', tool.name, 'approvals'], warning('tooFewPeople', { approvals, reviewers })];
}

function saysItWrites({ upstream }: Tool): boolean {
  const { annotations, endpoint } = upstream?.definition ?? {};
  const hinted = annotations?.readOnlyHint === false || annotations?.destructiveHint === true;
  return annotations?.readOnlyHint !== true && (hinted || /^(PUT|PATCH|DELETE)$/.test(endpoint?.method ?? ''));
}

/** The ways in which a tool that needs nobody reaches an effect that the policy forbids, or guards, elsewhere. */
function* lintAutoRoute({ document }: Policy, { tool, labels }: Grant): Generator<Found> {
  const at = ['tools', tool.name];
  const values = { tool: tool.name };
  for (const label of labels.filter((each) => each !== UNTRUSTED)) {
    for (const [other, entry] of Object.entries(document.tools)) {
      if (other === tool.name || !hasLabel(other, entry, label)) continue;
      const how = !isGiven(entry) ? 'absent' : entry.rules.some(({ then }) => then === 'refuse') ? 'rules' : entry.tier;
      // What goes outward is guarded by exposure, so tiers that differ are no oversight there.
      if (how === 'absent' || (how !== 'auto' && label !== OUTWARD && !isGuarded(document, tool.name)))
        yield [at, warning('autoRoute', { ...values, label, other: echo(other), how })];
    }
  }
  if (tool.effect === 'read' && saysItWrites(tool)) yield [at, warning('readMayWrite', values)];
  const unlabelled = tool.effect === 'write' && tool.upstream && document.tools[tool.name]?.labels === undefined;
  if (unlabelled && document.forbid.length > 0) yield [at, warning('unlabelled', values)];
}

/** Its author has plainly thought about how far it may go by itself. */
function isGuarded({ tools }: PolicyDocument, tool: string): boolean {
  return tools[tool]?.limits !== undefined || (tools[tool]?.rules.length ?? 0) > 0;
}

function* lintEntry(document: PolicyDocument, tool: string, entry: ToolEntry, members: Members): Generator<Found> {
  const tiers: [agent: string | undefined, tier: string][] = [
    [undefined, entry.tier],
    ...Object.entries(entry.agents ?? {}),
  ];
  for (const [agent, tier] of tiers) {
    const at = ['tools', tool, ...(agent === undefined ? ['tier'] : ['agents', agent])];
    const ban = bansOn(document, tool, entry, agent).find(({ when }) => when === undefined);
    if (ban && tier === 'auto') yield [at, warning('autoForbidden', { tool, label: ban.label })];
    if (agent !== undefined) yield* lintName(at, agent, members);
  }
}

function* lintName(at: Path, agent: string, { names }: Members): Generator<Found> {
  if (names.includes(agent)) return;
  const meant = names.find((name) => fold(name) === fold(agent));
  yield [at, meant ? warning('otherSpelling', { agent, meant }) : warning('noSuchAgent', { agent })];
}

function* lintDocument(document: PolicyDocument, members: Members): Generator<Found> {
  const entries = Object.entries(document.tools);
  for (const [tool, entry] of entries) yield* lintEntry(document, tool, entry, members);
  const carried = new Set(entries.flatMap(([tool, entry]) => labelsOf(tool, entry)));
  for (const [index, { label, except = [] }] of document.forbid.entries()) {
    if (!carried.has(label)) yield [['forbid', index], warning('labelUnused', { label })];
    for (const agent of except) yield* lintName(['forbid', index, 'except'], agent, members);
  }
  for (const [name, total] of Object.entries(document.totals))
    if (toolsUnder(document, total).length === 0)
      yield [['totals', name], warning('labelUnused', { label: total.label ?? '' })];
}

/** What can be told from the policy alone. The forecast adds what only past actions show. */
export function* lint(policy: Policy, members: Members): Generator<Found> {
  yield* lintDocument(policy.document, members);
  for (const grant of new Set(everyView(policy).flatMap(reachedIn))) {
    yield* lintGrant(grant, members);
    if (grant.tier === 'auto') yield* lintAutoRoute(policy, grant);
  }
}
