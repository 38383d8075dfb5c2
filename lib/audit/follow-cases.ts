import { and, eq } from 'drizzle-orm';
import { sha256 } from '@/lib/kernel/digest';
import { echo } from '@/lib/kernel/parse';
import type { Audit, Follower } from './follower';

/** The saved boundary cases, and the acceptances that let a change past them, against the log. */
export function followCases({ from: { db, t }, workspaceId, complain }: Audit): Follower {
  const logged = { case: new Map<string, string | null>(), acceptance: new Map<string, string | null>() };
  return {
    name: 'cases',
    see({ type, data }) {
      if (type === 'case.saved') logged.case.set(data.name, data.digest);
      if (type === 'case.removed') logged.case.delete(data.name);
      if (type === 'cases.accepted') logged.acceptance.set(data.runId, data.subject);
    },
    async finish() {
      const { evalCases: cases, evalRuns: runs } = t;
      const saved = await db.select().from(cases).where(eq(cases.workspaceId, workspaceId));
      const accepted = await db
        .select({ id: runs.id, subject: runs.subject })
        .from(runs)
        .where(and(eq(runs.workspaceId, workspaceId), eq(runs.status, 'accepted')));
      const stored = {
        case: new Map(saved.map(({ name, yaml }) => [name, sha256(yaml)])),
        acceptance: new Map(accepted.map(({ id, subject }) => [id, subject])),
      };
      for (const kind of ['case', 'acceptance'] as const) {
        for (const name of new Set([...logged[kind].keys(), ...stored[kind].keys()]))
          if (logged[kind].get(name) !== stored[kind].get(name))
            complain({ id: 'verify.caseDiffers', values: { kind, name: echo(name) } });
      }
    },
  };
}
