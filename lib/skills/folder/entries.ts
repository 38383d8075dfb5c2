import { isPortableFileName } from '@/lib/kernel/file-name';
import { LIMITS } from '@/lib/kernel/limits';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Refusal, type Result } from '@/lib/kernel/problem';
import { isLitter, SKILL_FILE } from '@/lib/kernel/skill';
import { fold } from '@/lib/kernel/text';

/** One file of a folder, a zip or an upload. Nothing is read until every path and size has been checked. */
export interface Entry {
  path: string;
  bytes: number;
  isLink?: boolean;
  read(): Promise<Buffer>;
}

export interface SkillRoot {
  /** The folder that holds SKILL.md, where it has a name. */
  folder?: string;
  /** With paths from that folder, in the order of their bytes. */
  entries: Entry[];
  /** The files beside that folder, which are no part of the skill. */
  outside: string[];
}

const NAMED_SKILLS = 5;

export function isSkillFile(path: string): boolean {
  return path.toLowerCase() === SKILL_FILE.toLowerCase();
}

/** Windows tools separate with backslashes, macOS decomposes accents, and `zip` keeps a leading `./`. */
export function tidyPath(path: string): string {
  return path
    .replaceAll('\\', '/')
    .replace(/^(\.\/)+/, '')
    .normalize('NFC');
}

export function refuseEscape(path: string): Refusal | undefined {
  const escapes = /^(\/|[a-z]:)/i.test(path) || path.split('/').includes('..');
  return escapes ? refuse('invalid_input', 'skillFolder.escapes', { path: echo(path) }) : undefined;
}

export function refuseTooMany(count: number): Refusal | undefined {
  const limit = LIMITS.skillFiles;
  return count > limit ? refuse('too_large', 'skillFolder.tooManyFiles', { limit }) : undefined;
}

function refuseEntry({ path, isLink }: Entry): Refusal | undefined {
  const values = { path: echo(path) };
  if (isLink) return refuse('invalid_input', 'skillFolder.link', values);
  const portable =
    path.length <= LIMITS.pathChars && path.split('/').every((name) => isPortableFileName(name, LIMITS.fileNameBytes));
  return portable ? undefined : refuse('invalid_input', 'skillFolder.notPortable', values);
}

function refuseEntries(entries: Entry[]): Refusal | undefined {
  const size = entries.reduce((sum, { bytes }) => sum + bytes, 0);
  if (size > LIMITS.skillBytes) return refuse('too_large', 'skillFolder.tooLarge', { size, limit: LIMITS.skillBytes });
  const seen = new Set<string>();
  for (const entry of entries) {
    const refusal = refuseEscape(entry.path) ?? refuseEntry(entry);
    if (refusal) return refusal;
    // A reviewer would read one of the two, and a client that unpacks them might keep the other.
    if (seen.has(fold(entry.path))) return refuse('invalid_input', 'skillFolder.twice', { path: echo(entry.path) });
    seen.add(fold(entry.path));
  }
  return undefined;
}

/** Checks the entries, and finds the skill among them: the one SKILL.md that lies highest. */
export function findSkillRoot(all: Entry[]): Result<SkillRoot> {
  const entries = all.filter(({ path }) => refuseEscape(path) || !isLitter(path));
  const refusal = refuseTooMany(entries.length) ?? refuseEntries(entries);
  if (refusal) return refusal;

  const folders = entries
    .map(({ path }) => path.split('/'))
    .filter((names) => isSkillFile(names.at(-1) ?? ''))
    .map((names) => names.slice(0, -1))
    .sort((a, b) => a.length - b.length);
  const [root] = folders;
  if (!root) return refuse('invalid_input', 'skillFolder.noSkillFile');
  const prefix = root.map((name) => `${name}/`).join('');
  const others = folders.filter((names) => !`${names.join('/')}/`.startsWith(prefix));
  if (others.length > 0) {
    const named = [root, ...others].slice(0, NAMED_SKILLS).map((names) => names.join('/'));
    return refuse('invalid_input', 'skillFolder.several', {
      count: others.length + 1,
      folders: echo(named.join(', '), 400),
    });
  }
  return ok({
    folder: root.at(-1),
    entries: entries
      .filter(({ path }) => path.startsWith(prefix))
      .map((entry) => ({ ...entry, path: entry.path.slice(prefix.length) }))
      .sort((a, b) => Buffer.compare(Buffer.from(a.path), Buffer.from(b.path))),
    outside: entries.map(({ path }) => path).filter((path) => !path.startsWith(prefix)),
  });
}
