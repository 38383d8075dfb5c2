import { dirname, join, relative, resolve, sep } from 'node:path';
import { ROOT } from '../setup/root.mjs';

/** From the top down. Parts on one line may import each other. */
const LAYERS = [
  ['app'],
  ['components'],
  ['lib/cli', 'lib/http', 'lib/mcp', 'lib/client', 'lib/bridge'],
  ['lib/countersign'],
  ['lib/lab', 'lib/evals'],
  ['lib/views', 'lib/notifications', 'lib/insights'],
  ['lib/inbox'],
  ['lib/audit'],
  ['lib/workflow', 'lib/search'],
  ['lib/harness'],
  ['lib/policy', 'lib/skills', 'lib/sandbox', 'lib/connectors', 'lib/models'],
  ['lib/tickets', 'lib/access'],
  ['lib/log', 'lib/storage'],
  ['lib/kernel'],
  ['db'],
];

/** Text and data, which any layer may import. */
export const DATA = ['messages', 'skills', 'course', 'package.json'];

/** Next copies what it imports into each of its bundles, so only modules without state are safe there. */
export const STATELESS = [
  'lib/bridge',
  'lib/kernel',
  'lib/access/offered-roles',
  'lib/skills/characters',
  'lib/skills/language',
  'lib/skills/pack',
  'lib/skills/contract',
  'lib/lab/clock',
  'lib/lab/lessons',
  'lib/lab/limits',
  'lib/lab/sensitive',
  'lib/views/filters',
  'lib/audit/register-cells',
  'lib/audit/register-csv',
];

export function isIn(parts, module) {
  return parts.some((part) => module === part || module.startsWith(`${part}/`));
}

/** 0 for the top layer, and -1 for a module that is in none. */
export function depthOf(module) {
  return LAYERS.findIndex((parts) => isIn(parts, module));
}

/** A file's path from the top of the repository, as an import would spell it. */
export function moduleAt(file) {
  return relative(ROOT, file)
    .replaceAll(sep, '/')
    .replace(/\.[cm]?[jt]sx?$/, '');
}

/** The module that an import in `file` names, or `undefined` for a library. */
export function importedModule(file, specifier) {
  if (specifier.startsWith('@/')) return moduleAt(join(ROOT, specifier.slice(2)));
  return specifier.startsWith('.') ? moduleAt(resolve(dirname(file), specifier)) : undefined;
}
