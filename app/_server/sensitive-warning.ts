import 'server-only';
import { KEEP_SENSITIVE, type SensitiveWarning } from '@/components/ui/form-state';
import type { Context } from '@/lib/kernel/context';
import { can } from '@/lib/kernel/roles';
import { LAB_LIMITS } from '@/lib/lab/limits';
import { findSensitive } from '@/lib/lab/sensitive';

/** Such text fails a learner's attempt for good, so each of their forms asks before it is saved. */
export function warnOfSensitive({ actor }: Context, data: FormData): SensitiveWarning | undefined {
  if (!can(actor, 'learn') || data.has(KEEP_SENSITIVE)) return undefined;
  const typed = [...data].filter(
    (field): field is [string, string] => typeof field[1] === 'string' && !field[0].startsWith('$ACTION'),
  );
  // The verb will refuse so much, and it is not worth searching first.
  if (typed.reduce((size, [, text]) => size + text.length, 0) > 2 * LAB_LIMITS.inputChars) return undefined;
  const suspect = typed
    .map(([name, text]) => ({ name, ...findSensitive(text) }))
    .filter(({ found }) => found.length > 0);
  const kind = suspect[0]?.found[0]?.kind;
  return kind && { kind, madeUp: Object.fromEntries(suspect.map(({ name, madeUp }) => [name, madeUp])) };
}
