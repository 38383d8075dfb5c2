import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Named one by one, because a data folder can be anywhere in the clone and have any name. */
const BUILD_INPUTS = [
  'app',
  'components',
  'course',
  'db',
  'evals',
  'lib',
  'messages',
  'public',
  'skills',
  'scripts/bundle',
  'scripts/check-node.cjs',
  'scripts/setup/build.mjs',
  'next.config.ts',
  'package.json',
  'package-lock.json',
  'postcss.config.mjs',
  'tsconfig.json',
];
const TESTS_AND_LITTER = /^\.|~$|\.test\.tsx?$/;

function filesAt(root, path) {
  const stats = statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  return readdirSync(join(root, path))
    .filter((name) => !TESTS_AND_LITTER.test(name))
    .sort()
    .flatMap((name) => filesAt(root, `${path}/${name}`));
}

/** Changes when the name or the content of anything that the build reads does. */
export function digestOfSources(root) {
  const hash = createHash('sha256');
  for (const path of BUILD_INPUTS.flatMap((input) => filesAt(root, input))) {
    const content = readFileSync(join(root, path));
    hash.update(`${path}\0${content.length}\0`).update(content);
  }
  return hash.digest('hex');
}
