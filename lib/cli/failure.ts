import { join } from 'node:path';
import type { Core } from '@/lib/kernel/context';
import { DATA_FOLDER } from '@/lib/kernel/data-folder';
import { describeProblem, type Problem, type Result } from '@/lib/kernel/problem';

/** Ends a command with a message on standard error: status 1 for a refusal or a failed check, 2 for wrong usage. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly status: 1 | 2 = 1,
  ) {
    super(message);
  }
}

export function explain(problem: Problem): string {
  const { detail, next } = describeProblem(problem, '');
  return `${detail} ${next}`;
}

export function valueOf<T>(result: Result<T>): T {
  if (result.ok) return result.value;
  const { file, line } = result.problem;
  throw new Failure(`${file ? `${file}, line ${line}: ` : ''}${explain(result.problem)}`);
}

/** As `valueOf`, for a result that can only have been refused because of `connectors.json`. */
export function inConnectorsFile<T>({ dataDir }: Core, result: Result<T>): T {
  if (result.ok) return result.value;
  const { line } = result.problem;
  throw new Failure(
    `${join(dataDir, DATA_FOLDER.connectors)}${line ? `, line ${line}` : ''}: ${explain(result.problem)}`,
  );
}
