import { z } from 'zod';
import type { Connection } from '@/db/store';
import { contextFor } from '@/lib/access/context';
import { HARNESS, type Core } from '@/lib/kernel/context';
import { sha256 } from '@/lib/kernel/digest';
import { LIMITS } from '@/lib/kernel/limits';
import { ok, refuse } from '@/lib/kernel/problem';
import { INSTALL_SKILL, listingOf, skillOfTarget, skillTarget, type SkillOrder } from '@/lib/kernel/skill';
import { text } from '@/lib/kernel/text';
import type { Inspection, Order, Plan, WritingTool } from '@/lib/kernel/tool';
import { findInstalled, putInForce, readVersion } from './store';

/** A card holds each version's listing, whose digest is that version's. */
export function versionOfListing(listing: string | null): string | null {
  return listing === null ? null : sha256(listing);
}

async function listingAt(from: Connection, digest: string | null | undefined): Promise<string | null> {
  return digest ? listingOf((await readVersion(from, digest)).files) : null;
}

async function inspect(from: Connection, workspaceId: string, { changes: [change] }: Plan): Promise<Inspection> {
  if (!change) throw new Error('An installation has exactly one change.');
  const name = skillOfTarget(change.target);
  const digest = (await findInstalled(from, workspaceId, name))?.digest ?? null;
  return {
    applied: digest === versionOfListing(change.after),
    untouched: digest === versionOfListing(change.before),
    digest,
  };
}

/** It changes which text agents can read, and nothing else: no file is unpacked, and no script is run. */
export function installSkillTool(coreOf: () => Core): WritingTool<SkillOrder> {
  function apply(workspaceId: string, order: Order): Promise<'applied' | 'target_changed'> {
    const context = contextFor(coreOf(), HARNESS, workspaceId);
    return context.store.write(workspaceId, async (tx) => {
      if (!(await inspect(tx, workspaceId, order)).untouched) return 'target_changed';
      await putInForce(tx, context, order.input as SkillOrder, order.actionId);
      return 'applied';
    });
  }

  return {
    name: INSTALL_SKILL,
    description: 'Puts one version of an Agent Skill in force, or removes the skill.',
    peopleOnly: true,
    effect: 'write',
    timeout: 'write',
    input: z.strictObject({ name: text(LIMITS.skillNameChars), digest: z.hash('sha256').nullable() }),
    async plan(workspaceId, { name, digest }) {
      const { reader } = coreOf().store;
      const installed = (await findInstalled(reader, workspaceId, name))?.digest ?? null;
      if (installed === digest)
        return digest
          ? refuse('invalid_transition', 'skillFolder.installedAlready', { name })
          : refuse('not_found', 'skillFolder.notInstalled', { name });
      const target = skillTarget(name);
      const change = { target, before: await listingAt(reader, installed), after: await listingAt(reader, digest) };
      return ok({ scope: [target], changes: [change], rollback: 'restore_skill' });
    },
    prepare: async (workspaceId, order) => ({ apply: () => apply(workspaceId, order), dispose: async () => undefined }),
    inspect: (workspaceId, plan) => inspect(coreOf().store.reader, workspaceId, plan),
  };
}
