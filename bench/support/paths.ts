import { join } from 'node:path';
import { PACKAGE_ROOT } from '@/lib/kernel/package-root';

export const CLI: string = join(PACKAGE_ROOT, 'dist/cli.js');
export const PEER: string = join(PACKAGE_ROOT, 'bench/peer');
/**
 * Inside the package, since a bundle finds the migrations and native modules by looking upwards. Under `node_modules`,
 * since git, the linter and the formatter all pass that by.
 */
export const OUTPUT: string = join(PACKAGE_ROOT, 'bench/node_modules/.cache');
