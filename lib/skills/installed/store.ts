import { and, asc, eq } from 'drizzle-orm';
import { param, prepared, preparedOne } from '@/db/query';
import type { Row } from '@/db/schema';
import type { Connection, Transaction } from '@/db/store';
import type { Context } from '@/lib/kernel/context';
import { sha256 } from '@/lib/kernel/digest';
import { listingOf, type SkillFile, type SkillOrder, type SkillVersion } from '@/lib/kernel/skill';
import { fold } from '@/lib/kernel/text';
import { record } from '@/lib/log/append';
import { isSkillFile } from '../folder/entries';
import { readFrontMatter, type FrontMatter } from '../folder/front-matter';
import type { SkillFolder } from '../folder/read';

export type InstalledSkill = Row<'skills'>;

const selectAll = prepared((db, { skills }) =>
  db
    .select()
    .from(skills)
    .where(eq(skills.workspaceId, param('workspaceId')))
    .orderBy(asc(skills.foldedName)),
);
const selectOne = preparedOne((db, { skills }) =>
  db
    .select()
    .from(skills)
    .where(and(eq(skills.workspaceId, param('workspaceId')), eq(skills.foldedName, param('foldedName')))),
);
const selectVersion = preparedOne((db, { skillVersions: versions }) =>
  db
    .select()
    .from(versions)
    .where(eq(versions.digest, param('digest'))),
);
const selectContent = preparedOne((db, { skillContents: contents }) =>
  db
    .select()
    .from(contents)
    .where(eq(contents.digest, param('digest'))),
);

export function listInstalled(from: Connection, workspaceId: string): Promise<InstalledSkill[]> {
  return selectAll(from, { workspaceId });
}

/** Two names that differ only in case or width are one skill. */
export function findInstalled(
  from: Connection,
  workspaceId: string,
  name: string,
): Promise<InstalledSkill | undefined> {
  return selectOne(from, { workspaceId, foldedName: fold(name) });
}

/** A version whose list of files no longer has its digest is not found. */
export async function findVersion(from: Connection, digest: string): Promise<SkillVersion | undefined> {
  const version = await selectVersion(from, { digest });
  return version && sha256(listingOf(version.files)) === digest ? version : undefined;
}

export async function readVersion(from: Connection, digest: string): Promise<SkillVersion> {
  const version = await findVersion(from, digest);
  if (!version) throw new Error(`The skill version ${digest} is missing or has been altered.`);
  return version;
}

/** Only the bytes that were approved are ever handed on. */
export async function readContent(from: Connection, { digest, path }: SkillFile): Promise<Buffer> {
  const content = Buffer.from((await selectContent(from, { digest }))?.content ?? '', 'base64');
  if (sha256(content) !== digest) throw new Error(`The skill file ${path} (${digest}) is missing or has been altered.`);
  return content;
}

/** A version's SKILL.md, with its front matter. */
export async function readInstructions(
  from: Connection,
  version: SkillVersion,
): Promise<FrontMatter & { text: string }> {
  const file = version.files.find(({ path }) => isSkillFile(path));
  const text = file ? (await readContent(from, file)).toString() : '';
  const front = readFrontMatter(text);
  if (!front.ok) throw new Error(`The skill version ${version.digest} has no readable SKILL.md.`);
  return { ...front.value, text };
}

/** Keeps an upload, so that a card can show it. No agent can read it until it is installed. */
export async function storeVersion({ db, t }: Transaction, folder: SkillFolder): Promise<void> {
  const { digest, files, warnings, contents } = folder;
  for (const [digest, content] of contents)
    await db
      .insert(t.skillContents)
      .values({ digest, content: content.toString('base64') })
      .onConflictDoNothing();
  await db.insert(t.skillVersions).values({ digest, files, warnings }).onConflictDoNothing();
}

export function listVersions({ db, t }: Connection): Promise<SkillVersion[]> {
  return db.select().from(t.skillVersions);
}

/** A file that another version has too stays. */
export async function deleteVersions(tx: Transaction, digests: string[]): Promise<void> {
  const { db, t } = tx;
  const versions = await listVersions(tx);
  const filesOf = (going: boolean): string[] =>
    versions
      .filter(({ digest }) => digests.includes(digest) === going)
      .flatMap(({ files }) => files.map((file) => file.digest));
  const shared = new Set(filesOf(false));
  for (const digest of digests) await db.delete(t.skillVersions).where(eq(t.skillVersions.digest, digest));
  for (const digest of filesOf(true))
    if (!shared.has(digest)) await db.delete(t.skillContents).where(eq(t.skillContents.digest, digest));
}

/** Puts a version in force, or removes the skill. */
export async function putInForce(
  tx: Transaction,
  context: Context,
  { name, digest }: SkillOrder,
  actionId: string,
): Promise<void> {
  const { db, t, workspaceId } = tx;
  const foldedName = fold(name);
  await db.delete(t.skills).where(and(eq(t.skills.workspaceId, workspaceId), eq(t.skills.foldedName, foldedName)));
  if (digest === null) return void (await record(tx, context, { type: 'skill.removed', data: { name } }));
  // An approval must not put in force what has been deleted under its card.
  await readVersion(tx, digest);
  await db.insert(t.skills).values({ workspaceId, foldedName, name, digest, actionId, installedAt: context.now() });
  await record(tx, context, { type: 'skill.installed', data: { name, digest } });
}
