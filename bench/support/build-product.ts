import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '@/lib/kernel/package-root';
import { npm } from './npm';
import { CLI } from './paths';

const SOURCES = ['app', 'components', 'course', 'db', 'lib', 'messages', 'skills'];

function sourceChangedSince(builtMs: number): boolean {
  return SOURCES.some((name) => {
    const folder = join(PACKAGE_ROOT, name);
    const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
    return files.some((file) => !file.endsWith('.test.ts') && statSync(join(folder, file)).mtimeMs > builtMs);
  });
}

/** Builds what is missing. With `refresh`, also what is old, which would measure code that is no longer there. */
export function buildProduct(refresh: boolean): void {
  const built = existsSync(CLI) && existsSync(join(PACKAGE_ROOT, '.next/BUILD_ID'));
  if (!built || (refresh && sourceChangedSince(statSync(CLI).mtimeMs))) npm(PACKAGE_ROOT, 'run', 'build');
}
