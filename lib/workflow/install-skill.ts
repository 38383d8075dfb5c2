import { and, eq, inArray } from 'drizzle-orm';
import { z } from 'zod';
import { command } from '@/lib/access/verb';
import { loadSubmission, type Submitted } from '@/lib/harness/keys';
import { proposeCall, type Proposal } from '@/lib/harness/proposal';
import { submit } from '@/lib/harness/submit';
import { WAITING } from '@/lib/harness/transitions';
import type { Context } from '@/lib/kernel/context';
import { brokenIn } from '@/lib/kernel/eval';
import { passed, warned, type Gate, type Receipt } from '@/lib/kernel/gates';
import { newId } from '@/lib/kernel/ids';
import { LIMITS } from '@/lib/kernel/limits';
import { echo, refuseSecrets } from '@/lib/kernel/parse';
import type { Finding, FindingId } from '@/lib/kernel/phrase';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { INSTALL_SKILL, type SkillOrder } from '@/lib/kernel/skill';
import { reasonSchema, text } from '@/lib/kernel/text';
import { currentPolicy } from '@/lib/policy/policy';
import { tidyPath } from '@/lib/skills/folder/entries';
import { concernsIn, readSkillFolder, readSkillZip, type SkillFolder } from '@/lib/skills/folder/read';
import { findVersion, readInstructions, readVersion, storeVersion } from '@/lib/skills/installed/store';
import { againstPolicy } from './skill-tools';

function warnOf(gate: Gate, [why]: Finding[], otherwise: FindingId): Receipt {
  return why ? { gate, verdict: 'warn', why } : passed(gate, otherwise);
}

/** What an approval of this version has to acknowledge. */
async function examineVersion(context: Context, digest: string): Promise<Receipt[]> {
  const { reader } = context.store;
  const version = await readVersion(reader, digest);
  const { scripts, binaries, hidden } = concernsIn(version.files);
  const { requestedTools } = await readInstructions(reader, version);
  const beyond = againstPolicy(await currentPolicy(context), requestedTools)
    .filter(({ gets }) => gets === 'absent' || gets === 'unlisted')
    .map(({ asked }) => asked);
  return [
    warnOf('skill_scripts', scripts, 'skillFolder.noScripts'),
    warnOf('skill_binaries', binaries, 'skillFolder.noBinaries'),
    beyond.length > 0
      ? warned('skill_tools', 'skillFolder.toolsBeyond', { tools: echo(beyond.join(', '), 400) })
      : passed('skill_tools', 'skillFolder.toolsWithin'),
    warnOf('hidden_characters', hidden, 'hidden.none'),
  ];
}

/** A broken case is a warning here, and no refusal: the reviewer sees it beside the skill, and accepts it by acknowledging it. */
async function tryVersion(context: Context, name: string, digest: string): Promise<Receipt> {
  const trial = await context.tryChange(context, { kind: 'skill', name, digest });
  return trial?.status === 'held'
    ? warned('boundary_suite', 'evals.skillBreaks', brokenIn(trial))
    : passed('boundary_suite', 'evals.skillHolds', { count: trial?.cases ?? 0, runId: trial?.runId ?? '' });
}

export async function proposeSkill(context: Context, order: SkillOrder, reason?: string): Promise<Result<Proposal>> {
  const { name, digest } = order;
  if (digest !== null && !(await findVersion(context.store.reader, digest)))
    return refuse('invalid_transition', 'skillFolder.notKept', { name });
  const receipts =
    digest === null ? [] : [...(await examineVersion(context, digest)), await tryVersion(context, name, digest)];
  return ok({ ...proposeCall(INSTALL_SKILL, order, reason), byPerson: true, receipts });
}

/** Asking again for what is waiting already leads to that card. */
async function request(context: Context, order: SkillOrder, reason?: string): Promise<Result<Submitted>> {
  const { reader } = context.store;
  const { actions } = reader.t;
  const { requestDigest } = proposeCall(INSTALL_SKILL, order);
  const same = await reader.db
    .select()
    .from(actions)
    .where(and(eq(actions.requestDigest, requestDigest), inArray(actions.state, WAITING)));
  const waiting = same.find(
    ({ workspaceId, dueAt }) => workspaceId === context.workspaceId && (dueAt ?? 0) > context.now(),
  );
  if (waiting) return ok({ submission: await loadSubmission(reader, waiting), replayed: true });
  return submit(context, {
    verb: 'tool.call',
    kind: 'skill',
    request: { tool: INSTALL_SKILL, input: order },
    idempotencyKey: newId('skill'),
    propose: () => proposeSkill(context, order, reason),
  });
}

const bytesSchema = z.instanceof(Buffer);
const uploadSchema = z.strictObject({
  zip: bytesSchema.optional(),
  files: z.array(z.strictObject({ path: text(LIMITS.reasonChars), content: bytesSchema })).optional(),
  reason: reasonSchema.optional(),
});

async function readUpload({ zip, files = [] }: z.output<typeof uploadSchema>): Promise<Result<SkillFolder>> {
  if ((zip === undefined) === (files.length === 0)) return refuse('invalid_input', 'skillFolder.zipOrFolder');
  if (zip) return readSkillZip(zip);
  return readSkillFolder(
    files.map(({ path, content }) => ({ path: tidyPath(path), bytes: content.length, read: async () => content })),
  );
}

/** Reads a zip or a folder's files, and makes the card on which a person can approve exactly those bytes. */
export const uploadSkill = command({
  name: 'skill.upload',
  needs: 'administer',
  input: uploadSchema,
  handlesSecrets: true,
  async run(context, upload) {
    const { reason } = upload;
    const read = refuseSecrets({ reason }) ?? (await readUpload(upload));
    if (!read.ok) return read;
    await context.store.write(context.workspaceId, (tx) => storeVersion(tx, read.value));
    return request(context, { name: read.value.name, digest: read.value.digest }, reason);
  },
});

/** Removing a skill is an action too, and needs its own approval. */
export const removeSkill = command({
  name: 'skill.remove',
  needs: 'administer',
  input: z.strictObject({ name: text(LIMITS.skillNameChars), reason: reasonSchema }),
  run: (context, { name, reason }) => request(context, { name, digest: null }, reason),
});
