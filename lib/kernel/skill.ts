import type { Finding } from './phrase';

/** The tool that installs, replaces and removes an Agent Skill. Only people have it. */
export const INSTALL_SKILL = 'install_skill';

export const SKILL_FILE = 'SKILL.md';

const TARGET_PREFIX = 'skill:';
const LITTER = /^(__MACOSX|\.git|\.DS_Store|Thumbs\.db|desktop\.ini|\._.*)$/;

/** `digest` names the version to put in force, and `null` removes the skill. */
export type SkillOrder = { name: string; digest: string | null };

/** What the server found out about one file of a skill when it was read. */
export interface SkillFile {
  path: string;
  digest: string;
  bytes: number;
  kind: 'text' | 'script' | 'binary';
  /** How many characters of it a reader cannot see. */
  hidden: number;
}

/** One version of a skill, less the content of its files. */
export interface SkillVersion {
  digest: string;
  files: SkillFile[];
  /** Where it departs from the Agent Skills format, and what was left out or masked. */
  warnings: Finding[];
}

export function skillTarget(name: string): string {
  return TARGET_PREFIX + name;
}

export function skillOfTarget(target: string): string {
  return target.slice(TARGET_PREFIX.length);
}

/** A skill lives in the database, so its target is no path in the sandbox. */
export function isSkillTarget(target: string): boolean {
  return target.startsWith(TARGET_PREFIX);
}

/** What `sha256sum` prints for these files. A version's digest is the SHA-256 of this text. */
export function listingOf(files: Pick<SkillFile, 'path' | 'digest'>[]): string {
  return files.map(({ path, digest }) => `${digest}  ${path}\n`).join('');
}

/** What an operating system or git leaves in a folder. It is no part of a skill. */
export function isLitter(path: string): boolean {
  return path.split('/').some((name) => LITTER.test(name));
}
