import { globSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isCaseFile, type CaseFile } from '@/lib/evals/read-cases';
import { LIMITS } from '@/lib/kernel/limits';
import { Failure } from './failure';
import { readText } from './files';

export function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

/** One file of cases, or every YAML file in a folder and below it, but for hidden ones. */
export function readCaseFiles(path: string): CaseFile[] {
  const names = isFolder(path)
    ? globSync('**/*', { cwd: path })
        .filter(isCaseFile)
        .sort()
        .map((name) => join(path, name))
    : [path];
  if (names.length === 0)
    throw new Failure(`${path} holds no .yaml or .yml file. Name a file of cases, or its folder.`);
  return names.map((name) => ({ name, yaml: readText(name, LIMITS.caseFileBytes) }));
}
