import 'server-only';
import { KEEP_SENSITIVE, type SensitiveWarning } from '@/components/ui/form-state';
import type { Context } from '@/lib/kernel/context';
import { textsIn } from '@/lib/kernel/json';
import { echo } from '@/lib/kernel/parse';
import { refuse, type Refusal } from '@/lib/kernel/problem';
import { can } from '@/lib/kernel/roles';
import { LAB_LIMITS } from '@/lib/lab/limits';
import { findSensitive } from '@/lib/lab/sensitive';

interface Typed {
  name: string;
  text: string;
}

/** Text that looks like a credential or personal data fails a learner's attempt for good, so it is caught before it is saved. */
function suspectsIn({ actor }: Context, typed: Typed[]): (Typed & { kind: string; madeUp: string })[] {
  // The verb will refuse so much, and it is not worth searching first.
  const tooLarge = typed.reduce((size, { text }) => size + text.length, 0) > 2 * LAB_LIMITS.inputChars;
  if (!can(actor, 'learn') || tooLarge) return [];
  return typed.flatMap((field) => {
    const { found, madeUp } = findSensitive(field.text);
    return found[0] ? [{ ...field, kind: found[0].kind, madeUp }] : [];
  });
}

/** A form asks its learner what to do. */
export function warnOfSensitive(context: Context, data: FormData): SensitiveWarning | undefined {
  if (data.has(KEEP_SENSITIVE)) return undefined;
  const suspects = suspectsIn(
    context,
    [...data].flatMap(([name, text]) =>
      typeof text === 'string' && !name.startsWith('$ACTION') ? [{ name, text }] : [],
    ),
  );
  const madeUp = Object.fromEntries(suspects.map((suspect) => [suspect.name, suspect.madeUp]));
  return suspects[0] && { kind: suspects[0].kind, madeUp };
}

/** A draft that lives in the browser is no form, so its learner is told the phrase instead. */
export function refuseSensitive(context: Context, draft: unknown): Refusal | undefined {
  const [first] = suspectsIn(
    context,
    Array.from(textsIn(draft), (text) => ({ name: 'draft', text })),
  );
  return (
    first && refuse('secret_in_input', 'lab.sensitivePhrase', { text: echo(first.text), madeUp: echo(first.madeUp) })
  );
}
