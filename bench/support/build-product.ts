import { PACKAGE_ROOT } from '@/lib/kernel/package-root';
import { hasBuild, isBuildCurrent } from '@/scripts/setup/build.mjs';
import { npm } from './npm';

/** Builds what is missing. With `refresh`, also what is old, which would measure code that is no longer there. */
export function buildProduct(refresh: boolean): void {
  if (!(refresh ? isBuildCurrent() : hasBuild())) npm(PACKAGE_ROOT, 'run', 'build');
}
