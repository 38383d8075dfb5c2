import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isCaseFile, type CaseFile } from '@/lib/evals/read-cases';
import { LIMITS } from '@/lib/kernel/limits';
import { Failure } from './failure';
import { readText } from './files';

export function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

/** One file of cases, or every YAML file in a folder and below it. */
export function readCaseFiles(path: string): CaseFile[] {
  const names = isFolder(path)
    ? readdirSync(path, { recursive: true, encoding: 'utf8' })
        .filter((name) => isCaseFile(name) && !/(^|[/\\])\./.test(name))
        .sort()
        .map((name) => join(path, name))
    : [path];
  if (names.length === 0)
    throw new Failure(`${path} holds no .yaml or .yml file. Name a file of cases, or its folder.`);
  return names.map((name) => ({ name, yaml: readText(name, LIMITS.caseFileBytes) }));
}
