import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { LIMITS } from '@/lib/kernel/limits';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse } from '@/lib/kernel/problem';
import { text } from '@/lib/kernel/text';
import { isSkillFile, tidyPath } from '../folder/entries';
import { findInstalled, listInstalled, readContent, readInstructions, readVersion } from './store';

/** The approved skills, as an agent needs them to choose one. */
export const listSkills = lookup({
  name: 'skills.list',
  needs: 'read',
  input: z.strictObject({}),
  async run({ store: { reader }, workspaceId }) {
    const items = [];
    for (const { name, digest, actionId, installedAt } of await listInstalled(reader, workspaceId)) {
      const version = await readVersion(reader, digest);
      const { description } = await readInstructions(reader, version);
      items.push({ name, description, digest, actionId, installedAt, files: version.files.length });
    }
    return ok({ items });
  },
});

/** One file of an approved skill: its SKILL.md, unless a path is given. */
export const getSkillFile = lookup({
  name: 'skills.read',
  needs: 'read',
  input: z.strictObject({ name: text(LIMITS.skillNameChars), path: text(LIMITS.pathChars).optional() }),
  async run({ store: { reader }, workspaceId }, { name, path }) {
    const skill = await findInstalled(reader, workspaceId, name);
    if (!skill) return refuse('not_found', 'skillFolder.notInstalled', { name: echo(name) });
    const { files } = await readVersion(reader, skill.digest);
    const asked = path && tidyPath(path);
    const file = files.find((each) => (!asked || isSkillFile(asked) ? isSkillFile(each.path) : each.path === asked));
    if (!file) return refuse('not_found', 'skillFolder.noSuchFile', { path: echo(path) });
    return ok({ name: skill.name, file, content: await readContent(reader, file), files });
  },
});
