import { isPortableFileName } from '@/lib/kernel/file-name';
import { findHiddenCharacters } from '@/lib/kernel/hidden-characters';
import { LIMITS } from '@/lib/kernel/limits';
import { echo } from '@/lib/kernel/parse';
import { refuse, type Refusal } from '@/lib/kernel/problem';
import { fold } from '@/lib/kernel/text';

export const RESULTS_FOLDER = 'results';

export function refuseOutside(path: string, how: 'spelling' | 'policy' | 'link'): Refusal {
  const values = { path: echo(path), how };
  return { ...refuse('refused', 'sandbox.outside', values), denied: { id: 'sandbox.outside', values } };
}

/** Whether the name is a step to another folder, or would be one to a program that decodes or normalises it. */
function looksLikeAStep(name: string): boolean {
  const plain = fold(name).replace(/%(?:25)*(2e|2f|5c)/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return /^[.。\s]*$|[/\\\u2044\u2215\u29f8\u29f9]/.test(plain) || findHiddenCharacters(name).length > 0;
}

/**
 * Paths are virtual: names joined by `/`, the first of them `results`. Nothing is resolved or tidied, so a path is
 * allowed only as it is spelt, and what a reviewer reads is where the file goes.
 */
export function refusePath(path: string, reaches: (path: string) => boolean): Refusal | undefined {
  const [first, ...names] = path.split('/');
  if (first !== RESULTS_FOLDER || names.length === 0 || names.some(looksLikeAStep))
    return refuseOutside(path, 'spelling');
  if (!reaches(path)) return refuseOutside(path, 'policy');
  const unportable = names.find((name) => !isPortableFileName(name, LIMITS.fileNameBytes));
  return unportable === undefined
    ? undefined
    : refuse('invalid_input', 'sandbox.notPortable', { field: 'input.path', name: echo(unportable) });
}
