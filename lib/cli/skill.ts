import { statSync } from 'node:fs';
import type { Command } from 'commander';
import { verbs } from '@/lib/countersign';
import { LIMITS } from '@/lib/kernel/limits';
import { describeFinding } from '@/lib/kernel/phrase';
import { entriesOnDisk } from '@/lib/skills/folder/disk';
import { concernsIn, readSkillFolder, readSkillZip, type SkillFolder } from '@/lib/skills/folder/read';
import { readModel } from './environment';
import { Failure, valueOf } from './failure';
import { readBytes } from './files';
import { printable } from './print';
import { withCore } from './with-core';

function isSkillFolder(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Failure(`There is no folder or zip ${path}. Check the path.`);
  if (/\.md$/i.test(path) && stats.isFile())
    throw new Failure(`${path} is a single file. Name the folder that holds it.`);
  return stats.isDirectory();
}

async function readSkill(path: string): Promise<SkillFolder> {
  return valueOf(
    await (isSkillFolder(path)
      ? readSkillFolder(await entriesOnDisk(path))
      : readSkillZip(readBytes(path, LIMITS.skillBytes))),
  );
}

async function check(path: string, { json }: { json?: true }): Promise<void> {
  const { name, description, requestedTools, digest, files, ...skill } = await readSkill(path);
  const warnings = [...skill.warnings, ...Object.values(concernsIn(files)).flat()].map(describeFinding);
  if (json) return console.log(JSON.stringify({ name, description, requestedTools, warnings, digest, files }, null, 2));
  const lines = [
    `${name}: ${description}`,
    `Files: ${files.length}. Digest: ${digest}`,
    `Tools that it asks for: ${requestedTools.join(', ') || 'none'}`,
    ...warnings.map((warning) => `- ${warning}`),
  ];
  for (const line of lines) console.log(printable(line));
}

async function upload(path: string, { reason }: { reason?: string }): Promise<void> {
  const read = async (): Promise<{ path: string; content: Buffer }[]> => {
    const entries = await entriesOnDisk(path);
    // This refuses a link, or a folder that is too large, before any of it is read.
    valueOf(await readSkillFolder(entries));
    return Promise.all(entries.map(async (entry) => ({ path: entry.path, content: await entry.read() })));
  };
  const given = isSkillFolder(path) ? { files: await read() } : { zip: readBytes(path, LIMITS.skillBytes) };
  const { submission } = valueOf(
    await withCore((context) => verbs.uploadSkill(context, { ...given, reason }), readModel()),
  );
  if (submission.stop) throw new Failure(`${submission.stop.detail} ${submission.stop.next}`);
  console.log(`Action ${submission.action?.id} waits in the inbox. Nothing is installed until a person approves it.`);
}

export function addSkillCommands(program: Command): void {
  const skill = program.command('skill').description('check or upload an Agent Skill');
  skill
    .command('check <path>')
    .description('read a skill’s folder or zip, and install nothing')
    .option('--json', 'print the result as JSON')
    .action(check);
  skill
    .command('upload <path>')
    .description('ask for a skill’s folder or zip to be installed')
    .option('--reason <text>', 'what the reviewer should know')
    .action(upload);
  skill
    .command('list')
    .description('print each installed skill with its digest')
    .action(async () => {
      const { items } = valueOf(await withCore((context) => verbs.listSkills(context, {})));
      for (const { digest, name } of items) console.log(`${digest}  ${printable(name)}`);
    });
}
