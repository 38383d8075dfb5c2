import { exportRegister } from '@/lib/audit/register';
import type { RegisterRow } from '@/lib/audit/register-cells';
import { contextFor } from '@/lib/access/context';
import type { Core } from '@/lib/kernel/context';
import { exportLine } from '@/lib/log/read';
import { gather, type Evidence } from '../evidence';
import { COURSE, type Learner } from '../seats';
import { judge, type Verdict } from '../verdict';
import { readWholeLog } from '../whole-log';

/** All that a learner's download is made from. */
export interface Portfolio {
  learner: Learner;
  verdict: Verdict;
  present: Evidence;
  /** Where the ticket was run and the key replayed, which for a kept task is an earlier attempt. */
  run: Evidence;
  recover: Evidence;
  register: RegisterRow[];
  /** The export of each of those workspaces' logs, by its id. */
  logs: Map<string, string>;
  at: number;
}

export async function readPortfolio(core: Core, learner: Learner): Promise<Portfolio> {
  const { kept } = learner.attempt;
  const present = await gather(core, learner);
  const run = kept.run === undefined ? present : await gather(core, learner, kept.run);
  const recover = kept.recover === undefined ? present : await gather(core, learner, kept.recover);
  const register: RegisterRow[] = [];
  const logs = new Map<string, string>();
  for (const workspaceId of new Set([run, recover, present].map((evidence) => evidence.workspaceId))) {
    const rows = await exportRegister(contextFor(core, COURSE, workspaceId), {});
    if (!rows.ok) throw new Error(`The register of ${workspaceId} could not be read.`);
    for await (const page of rows.value) register.push(...page);
    logs.set(workspaceId, (await readWholeLog(core, workspaceId)).map((stored) => `${exportLine(stored)}\n`).join(''));
  }
  return { learner, verdict: await judge(core, learner), present, run, recover, register, logs, at: core.now() };
}
