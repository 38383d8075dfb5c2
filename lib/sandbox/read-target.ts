import { isUtf8 } from 'node:buffer';
import { closeSync, constants, lstatSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@/lib/kernel/digest';
import { LIMITS } from '@/lib/kernel/limits';

/** What stands at a path in a sandbox. */
export type Target =
  | { kind: 'absent' }
  | { kind: 'text'; text: string; digest: string }
  | { kind: 'binary'; digest: string }
  | { kind: 'link' | 'not_a_file' | 'too_large' };

/**
 * Looks at each name on the way, and follows no link. The calls are synchronous: on a file of bounded size each costs
 * less than a trip through the thread pool, and none of them waits for the disk to flush.
 */
export function readTarget(root: string, path: string): Target {
  const names = path.split('/');
  let location = root;
  for (const [index, name] of names.entries()) {
    location = join(location, name);
    const stats = lstatSync(location, { throwIfNoEntry: false });
    if (!stats) return { kind: 'absent' };
    if (stats.isSymbolicLink()) return { kind: 'link' };
    const last = index === names.length - 1;
    if (last ? !stats.isFile() : !stats.isDirectory()) return { kind: 'not_a_file' };
    if (last && stats.size > LIMITS.fileBytes) return { kind: 'too_large' };
  }
  const file = openSync(location, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const bytes = readFileSync(file);
    const digest = sha256(bytes);
    return isUtf8(bytes) ? { kind: 'text', text: bytes.toString(), digest } : { kind: 'binary', digest };
  } finally {
    closeSync(file);
  }
}

export function holds(target: Target, content: string | null): boolean {
  return content === null ? target.kind === 'absent' : target.kind === 'text' && target.text === content;
}
