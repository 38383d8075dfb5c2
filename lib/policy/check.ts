import { connectorOf } from '@/lib/kernel/connector';
import { describeIssue, echo, refuseSecrets, valueAt } from '@/lib/kernel/parse';
import type { Problem, Refusal } from '@/lib/kernel/problem';
import type { Tool } from '@/lib/kernel/tool';
import { checkComposition, checkEntry, invalid, type Found } from './check-terms';
import { placeOf, readPolicyFile } from './lines';
import { findLookAlike } from './look-alikes';
import { policySchema, type PolicyDocument, type ToolEntry } from './schema';
import { isGiven } from './tiers';

export interface PolicyProblem {
  line: number;
  problem: Problem;
}

export function refuseAtLine({ problem, line }: PolicyProblem): Refusal {
  return { ok: false, problem: { ...problem, line } };
}

/** The connectors' tools that a policy could name. */
export interface ConnectorTools {
  names: string[];
  find(name: string, entry: ToolEntry, document: PolicyDocument): Tool | undefined;
  explainMissing(name: string): Problem | undefined;
}

const NO_CONNECTORS: ConnectorTools = { names: [], find: () => undefined, explainMissing: () => undefined };

function* checkDocument(value: unknown, tools: ReadonlyMap<string, Tool>, connected: ConnectorTools): Generator<Found> {
  const parsed = policySchema.safeParse(value);
  for (const issue of parsed.error?.issues ?? []) {
    const path = placeOf(issue);
    yield [path, describeIssue(issue, valueAt(value, issue.path), path.length > 0 ? issue.path : ['policy']).problem];
  }
  if (!parsed.data) return;
  const document = parsed.data;
  const builtIn = [...tools.values()].filter((tool) => !tool.peopleOnly).map((tool) => tool.name);
  const present = new Map<string, Tool>();
  for (const [name, entry] of Object.entries(document.tools)) {
    const tool = tools.get(name) ?? connected.find(name, entry, document);
    if (tool && !tool.peopleOnly) {
      yield* checkEntry(document.mode, entry, tool);
      if (isGiven(entry)) present.set(name, tool);
    } else if (isGiven(entry)) {
      const siblings = connected.names.filter((other) => connectorOf(other) === connectorOf(name));
      const known = (siblings.length > 0 ? siblings : builtIn).join(', ');
      yield [
        ['tools', name],
        connected.explainMissing(name) ??
          invalid('policy.unknownTool', { tool: echo(name), known: echo(known, 2_000) }),
      ];
    }
  }
  yield* checkComposition(document, present);
}

function findProblems(yaml: string, tools: ReadonlyMap<string, Tool>, connected: ConnectorTools): PolicyProblem[] {
  const { document, lineAt, lineOf } = readPolicyFile(yaml);
  const notYaml = (offset: number, fault: string): PolicyProblem[] => [
    { line: lineAt(offset), problem: invalid('policy.notYaml', { fault: echo(fault, 200) }) },
  ];

  // After one syntax error the parser's further ones are mostly its echo.
  const [error] = [...document.errors, ...document.warnings];
  if (error?.code === 'DUPLICATE_KEY') {
    const name = echo(/^[^:\n]*/.exec(yaml.slice(error.pos[0]))?.[0]);
    return [{ line: lineAt(error.pos[0]), problem: invalid('policy.duplicate', { name }) }];
  }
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
    .map(([path, problem]) => ({ line: lineOf(path), problem }))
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
