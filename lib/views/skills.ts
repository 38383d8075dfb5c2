import { and, asc, eq, inArray } from 'drizzle-orm';
import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { readCard } from '@/lib/harness/cards';
import { WAITING } from '@/lib/harness/transitions';
import type { Context } from '@/lib/kernel/context';
import { LIMITS } from '@/lib/kernel/limits';
import { echo } from '@/lib/kernel/parse';
import type { Finding } from '@/lib/kernel/phrase';
import { ok, refuse } from '@/lib/kernel/problem';
import type { Card } from '@/lib/kernel/records';
import {
  INSTALL_SKILL,
  isSkillTarget,
  skillOfTarget,
  type SkillFile,
  type SkillOrder,
  type SkillVersion,
} from '@/lib/kernel/skill';
import { idSchema, text } from '@/lib/kernel/text';
import { currentPolicy } from '@/lib/policy/policy';
import { isSkillFile } from '@/lib/skills/folder/entries';
import { findVersion, listInstalled, readContent, readInstructions, readVersion } from '@/lib/skills/installed/store';
import { versionOfListing } from '@/lib/skills/installed/tool';
import { againstPolicy, type RequestedTool } from '@/lib/workflow/skill-tools';

/** How much text a card holds itself. Each file past that has a page of its own, and the card says so. */
const SHOWN_BYTES = 200_000;

export interface FileChange extends SkillFile {
  change: 'added' | 'changed' | 'removed' | 'same';
  /** Both sides, where they are text and there is room. */
  texts?: { before: string; after: string };
}

/** One version of a skill beside the one that it replaces. */
export interface SkillView {
  before: string | null;
  after: string | null;
  description: string;
  /** `isNew` where the version that it replaces did not ask for it. */
  tools: (RequestedTool & { isNew: boolean })[];
  warnings: Finding[];
  files: FileChange[];
}

function changeOf(before: SkillFile | undefined, after: SkillFile | undefined): FileChange['change'] {
  if (!before || !after) return before ? 'removed' : 'added';
  return before.digest === after.digest ? 'same' : 'changed';
}

/** What steers an agent comes first, then what could run or hide something. */
function rankOf({ path, kind, hidden }: SkillFile): number {
  return isSkillFile(path) ? 0 : hidden > 0 ? 1 : kind === 'script' ? 2 : 3;
}

async function compareFiles(
  { store: { reader } }: Context,
  versions: (SkillVersion | undefined)[],
  shows: (file: FileChange, bytes: number) => boolean,
): Promise<FileChange[]> {
  const [before, after] = versions.map((version) => new Map(version?.files.map((file) => [file.path, file])));
  const all = [...new Map([...(before ?? []), ...(after ?? [])]).values()].sort((a, b) => rankOf(a) - rankOf(b));
  const textOf = async (file?: SkillFile): Promise<string> =>
    file && file.kind !== 'binary' ? (await readContent(reader, file)).toString() : '';
  const changes: FileChange[] = [];
  for (const file of all) {
    const [old, fresh] = [before?.get(file.path), after?.get(file.path)];
    const change: FileChange = { ...file, change: changeOf(old, fresh) };
    if (file.kind !== 'binary' && shows(change, (old?.bytes ?? 0) + (fresh?.bytes ?? 0)))
      change.texts = { before: await textOf(old), after: await textOf(fresh) };
    changes.push(change);
  }
  return changes;
}

async function viewOf(
  context: Context,
  [before, after]: (SkillVersion | undefined)[],
  shows: Parameters<typeof compareFiles>[2],
): Promise<SkillView> {
  const { reader } = context.store;
  const earlier = before && (await readInstructions(reader, before));
  const front = after && (await readInstructions(reader, after));
  return {
    before: before?.digest ?? null,
    after: after?.digest ?? null,
    description: (front ?? earlier)?.description ?? '',
    tools: againstPolicy(await currentPolicy(context), front?.requestedTools ?? []).map((tool) => ({
      ...tool,
      isNew: earlier !== undefined && !earlier.requestedTools.includes(tool.asked),
    })),
    warnings: after?.warnings ?? [],
    files: await compareFiles(context, [before, after], shows),
  };
}

/** `undefined` for a card that is not about a skill. */
export async function readSkillChange(
  context: Context,
  { changes: [change], erased }: Card,
): Promise<(SkillView & { name: string }) | undefined> {
  if (!change || erased || !isSkillTarget(change.target)) return undefined;
  const { reader } = context.store;
  const name = skillOfTarget(change.target);
  const [before, after] = [versionOfListing(change.before), versionOfListing(change.after)];
  const fresh = after ? await findVersion(reader, after) : undefined;
  if (after && !fresh)
    return { name, before, after, description: '', tools: [], files: [], warnings: [{ id: 'skillFolder.discarded' }] };
  const versions = [before ? await readVersion(reader, before) : undefined, fresh];
  let room = SHOWN_BYTES;
  const view = await viewOf(context, versions, (file, bytes) => {
    const fits = (file.change === 'added' || file.change === 'changed') && (isSkillFile(file.path) || bytes <= room);
    if (fits) room -= bytes;
    return fits;
  });
  return { ...view, name };
}

/** Any uploaded version, with the text of one file. `against` is a version to compare it with. */
export const getSkillVersion = lookup({
  name: 'skills.version',
  needs: 'see_skills',
  input: z.strictObject({ digest: idSchema, against: idSchema.optional(), path: text(LIMITS.pathChars).optional() }),
  async run(context, { digest, against, path }) {
    const { reader } = context.store;
    const version = await findVersion(reader, digest);
    if (!version) return refuse('not_found', 'skillFolder.noSuchVersion', { digest: echo(digest) });
    const versions = [against ? await findVersion(reader, against) : version, version];
    const view = await viewOf(context, versions, (file) => (path ? file.path === path : isSkillFile(file.path)));
    const installed = (await listInstalled(reader, context.workspaceId)).find((skill) => skill.digest === digest);
    const name = installed?.name ?? (await readInstructions(reader, version)).name;
    return ok({ ...view, name, inForce: installed !== undefined });
  },
});

/** The requests about skills that wait for a person. */
export const listSkillRequests = lookup({
  name: 'skills.waiting',
  needs: 'see_skills',
  input: z.strictObject({}),
  async run({ store: { reader }, workspaceId }) {
    const { actions } = reader.t;
    const waiting = await reader.db
      .select()
      .from(actions)
      .where(
        and(eq(actions.workspaceId, workspaceId), inArray(actions.state, WAITING), eq(actions.tool, INSTALL_SKILL)),
      )
      .orderBy(asc(actions.seq))
      .limit(LIMITS.pageItems);
    const items = [];
    for (const action of waiting) {
      const { id, actorName, createdAt } = action;
      items.push({ id, actorName, createdAt, ...((await readCard(reader, action)).input as SkillOrder) });
    }
    return ok({ items });
  },
});
