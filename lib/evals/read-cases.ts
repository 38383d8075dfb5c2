import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import type { z } from 'zod';
import { isJsonObject } from '@/lib/kernel/json';
import { LIMITS } from '@/lib/kernel/limits';
import { PACKAGE_ROOT } from '@/lib/kernel/package-root';
import { describeIssue, echo, firstIssue, valueAt } from '@/lib/kernel/parse';
import { ok, refuse, type Refusal, type Result } from '@/lib/kernel/problem';
import type { JsonObject } from '@/lib/kernel/tool';
import { placeOf, readPolicyFile, type PolicyFile } from '@/lib/policy/lines';
import { findLookAlike } from '@/lib/policy/look-alikes';
import { singleCaseSchema, suiteSchema, type Case } from './case';

export interface CaseFile {
  /** Missing for text that was typed or saved. */
  name?: string;
  yaml: string;
}

/** A case, with a file of its own that holds all that it took from the one that it was in. */
export interface ReadCase extends Case {
  yaml: string;
  line: number;
}

const SHIPPED_FOLDER = join(PACKAGE_ROOT, 'evals');

export function isCaseFile(path: string): boolean {
  return /\.ya?ml$/i.test(path);
}

function shippedFiles(): CaseFile[] {
  return readdirSync(SHIPPED_FOLDER)
    .filter(isCaseFile)
    .sort()
    .map((name) => ({ name, yaml: readFileSync(join(SHIPPED_FOLDER, name), 'utf8') }));
}

/** Says where a problem is. */
export function inFile({ problem }: Refusal, file: string | undefined, line: number): Refusal {
  return { ok: false, problem: { ...problem, line, file } };
}

/** A stub's answer may differ from case to case, while its definition is given once. */
function withShared({ cases: _, ...shared }: JsonObject, own: JsonObject): JsonObject {
  const [common, more] = [shared.tools, own.tools].map((tools) => (tools ?? {}) as Record<string, JsonObject>);
  const names = Object.keys({ ...common, ...more });
  const tools = Object.fromEntries(names.map((name) => [name, { ...common?.[name], ...more?.[name] }]));
  return { ...own, ...shared, tools: names.length > 0 ? tools : undefined };
}

function readYaml(yaml: string): Result<Pick<PolicyFile, 'lineOf'> & { value: unknown }> {
  const { document, lineAt, lineOf } = readPolicyFile(yaml);
  const notYaml = (fault: string, line: number): Refusal =>
    inFile(refuse('invalid_input', 'evals.notYaml', { fault: echo(fault, 200) }), undefined, line);
  const [error] = [...document.errors, ...document.warnings];
  if (error) return notYaml(error.message, lineAt(error.pos[0]));
  try {
    return ok({ value: document.toJS(), lineOf });
  } catch (cause) {
    return notYaml((cause as Error).message, 1);
  }
}

function parseFile({ name: file, yaml }: CaseFile): Result<ReadCase[]> {
  const read = readYaml(yaml);
  if (!read.ok) return inFile(read, file, read.problem.line ?? 1);
  const { value, lineOf } = read.value;
  if (!isJsonObject(value)) return inFile(refuse('invalid_input', 'evals.notACase'), file, 1);

  const isSuite = 'cases' in value;
  const { error } = (isSuite ? suiteSchema : singleCaseSchema).safeParse(value);
  if (error) {
    const issue = firstIssue(error as z.ZodError);
    return inFile(describeIssue(issue, valueAt(value, issue.path), issue.path), file, lineOf(placeOf(issue)));
  }

  if (!isSuite) return ok([{ ...singleCaseSchema.parse(value), file, line: 1, yaml }]);
  return ok(
    (value.cases as JsonObject[]).map((own, index) => {
      const whole = withShared(value, own);
      return { ...singleCaseSchema.parse(whole), file, line: lineOf(['cases', index]), yaml: stringify(whole) };
    }),
  );
}

function readFile(file: CaseFile): Result<ReadCase[]> {
  const read = parseFile(file);
  const cause = read.ok ? undefined : findLookAlike(file.yaml);
  return cause
    ? inFile(refuse('invalid_input', 'policy.lookAlike', { kind: cause.kind }), file.name, cause.line)
    : read;
}

/** A file holds one case, or a list under `cases`. The first mistake is refused with its file and line. */
export function readCases(files: CaseFile[]): Result<ReadCase[]> {
  const cases = new Map<string, ReadCase>();
  for (const file of files) {
    const read = readFile(file);
    if (!read.ok) return read;
    for (const each of read.value) {
      if (cases.has(each.name))
        return inFile(refuse('invalid_input', 'evals.sameName', { name: echo(each.name) }), each.file, each.line);
      cases.set(each.name, each);
    }
    if (cases.size > LIMITS.cases) return refuse('too_large', 'evals.tooManyCases', { limit: LIMITS.cases });
  }
  return ok([...cases.values()]);
}

let shipped: ReadCase[] | undefined;

export function shippedCases(): ReadCase[] {
  if (shipped) return shipped;
  const read = readCases(shippedFiles());
  if (!read.ok)
    throw new Error(`The shipped cases in ${SHIPPED_FOLDER} cannot be read: ${JSON.stringify(read.problem)}`);
  return (shipped = read.value);
}
