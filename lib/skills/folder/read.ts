import { isUtf8 } from 'node:buffer';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { sha256 } from '@/lib/kernel/digest';
import { findHiddenCharacters } from '@/lib/kernel/hidden-characters';
import { LIMITS } from '@/lib/kernel/limits';
import { echo } from '@/lib/kernel/parse';
import type { Finding, FindingId } from '@/lib/kernel/phrase';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { maskSecrets } from '@/lib/kernel/secrets';
import { listingOf, type SkillFile, type SkillVersion } from '@/lib/kernel/skill';
import { findSkillRoot, isSkillFile, type Entry } from './entries';
import { chooseName, readFrontMatter } from './front-matter';
import { entriesOfZip } from './zip';

/** An Agent Skills folder, read and checked. None of it has been run or stored. */
export interface SkillFolder extends SkillVersion {
  name: string;
  description: string;
  requestedTools: string[];
  /** By each file's digest. */
  contents: Map<string, Buffer>;
}

const SCRIPT_NAME =
  /\.(sh|bash|zsh|fish|py|[cm]?[jt]sx?|rb|pl|php|lua|r|go|rs|swift|ps1|psm1|bat|cmd|vbs|applescript)$/i;
const PROSE_NAME = /\.(md|txt)$/i;
/** Some clients run such a line of a SKILL.md in a shell before the model sees it. */
const INLINE_COMMAND = /(^|\s)!`[^`\n]|^```!/m;

function kindOf(path: string, text: string): SkillFile['kind'] {
  const runs = isSkillFile(path)
    ? INLINE_COMMAND.test(text)
    : SCRIPT_NAME.test(path) ||
      text.startsWith('#!') ||
      (/^(scripts|bin|hooks)\//.test(path) && !PROSE_NAME.test(path));
  return runs ? 'script' : 'text';
}

function examine(path: string, raw: Buffer): { file: SkillFile; content: Buffer; masked: boolean } {
  const facts = (content: Buffer): Pick<SkillFile, 'path' | 'digest' | 'bytes'> => ({
    path,
    digest: sha256(content),
    bytes: content.length,
  });
  if (!isUtf8(raw) || raw.includes(0))
    return { file: { ...facts(raw), kind: 'binary', hidden: 0 }, content: raw, masked: false };
  // The guess at passwords is left out: in a skill, what follows “token:” is nearly always an example or a variable.
  const { text, kinds } = maskSecrets(raw.toString(), 'password');
  const masked = kinds.length > 0;
  const content = masked ? Buffer.from(text) : raw;
  const hidden = findHiddenCharacters(text.replace(/^\ufeff/, '')).length;
  return { file: { ...facts(content), kind: kindOf(path, text), hidden }, content, masked };
}

/** A finding about some files, if there are any. */
function aboutFiles(id: FindingId, paths: string[]): Finding[] {
  return paths.length > 0 ? [{ id, values: { count: paths.length, paths: echo(paths.join(', '), 400) } }] : [];
}

/** What in these files a person should look at before they approve them. */
export function concernsIn(files: SkillFile[]): Record<'scripts' | 'binaries' | 'hidden', Finding[]> {
  const paths = (keep: (file: SkillFile) => boolean): string[] => files.filter(keep).map(({ path }) => path);
  return {
    scripts: aboutFiles(
      'skillFolder.scripts',
      paths(({ kind }) => kind === 'script'),
    ),
    binaries: aboutFiles(
      'skillFolder.binaries',
      paths(({ kind }) => kind === 'binary'),
    ),
    hidden: aboutFiles(
      'skillFolder.hidden',
      paths(({ hidden }) => hidden > 0),
    ),
  };
}

export async function readSkillFolder(all: Entry[]): Promise<Result<SkillFolder>> {
  const root = findSkillRoot(all);
  if (!root.ok) return root;
  const { folder, entries, outside } = root.value;
  const large = entries.find(({ bytes }) => bytes > LIMITS.skillFileBytes);
  if (large) {
    const values = { path: echo(large.path), size: large.bytes, limit: LIMITS.skillFileBytes };
    return refuse('too_large', 'skillFolder.fileTooLarge', values);
  }

  const examined = [];
  let hidden = 0;
  for (const { path, read } of entries) {
    const each = examine(path, await read());
    hidden += each.file.hidden;
    if (hidden > LIMITS.skillHiddenCharacters)
      return refuse('too_large', 'skillFolder.tooMuchHidden', {
        path: echo(path),
        limit: LIMITS.skillHiddenCharacters,
      });
    examined.push(each);
    await nextTurn();
  }
  const main = examined.find(({ file }) => isSkillFile(file.path));
  if (!main || main.file.kind === 'binary') return refuse('invalid_input', 'skillFolder.notText');
  const front = readFrontMatter(main.content.toString());
  if (!front.ok) return front;
  const named = chooseName(front.value.name, folder);
  if (!named.ok) return named;

  const files = examined.map(({ file }) => file);
  const masked = examined.filter((each) => each.masked).map(({ file }) => file.path);
  return ok({
    ...front.value,
    name: named.value.name,
    digest: sha256(listingOf(files)),
    files,
    contents: new Map(examined.map(({ file, content }) => [file.digest, content])),
    warnings: [
      ...named.value.warnings,
      ...front.value.warnings,
      ...aboutFiles('skillFolder.masked', masked),
      ...aboutFiles('skillFolder.leftOut', outside),
    ],
  });
}

export async function readSkillZip(bytes: Buffer): Promise<Result<SkillFolder>> {
  try {
    const entries = await entriesOfZip(bytes);
    return entries.ok ? await readSkillFolder(entries.value) : entries;
  } catch (error) {
    return refuse('invalid_input', 'skillFolder.notAZip', { fault: echo((error as Error).message.split('. ')[0]) });
  }
}
