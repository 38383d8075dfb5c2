import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { verifyWorkspace } from '@/lib/audit/verify';
import type { Core } from '@/lib/kernel/context';
import { REQUIRED_TASKS, type TaskId } from '@/lib/kernel/lab';
import { ok } from '@/lib/kernel/problem';
import type { Flaw } from '@/lib/log/chain-check';
import type words from '@/messages/en/pages/lab.json';
import { fail, pass, todo, type Check, type CheckId } from './checks/check';
import { gather, type Evidence } from './evidence';
import { asCourse } from './plant';
import { readProgress, standingAlarms, type Progress } from './progress';
import { asLearner, type Learner } from './seats';

export type CriterionId = keyof typeof words.criteria;
export type Outcome = 'passed' | 'helped' | 'failed' | 'unfinished';

export interface Criterion {
  id: CriterionId;
  status: 'pass' | 'todo' | 'fail';
  checks: Check[];
  /** Where in the product its evidence is, unless that is in an earlier attempt. */
  href?: string;
}

export interface Verdict {
  outcome: Outcome;
  criteria: Criterion[];
  progress: Progress;
}

/** What the board can say without verifying every workspace. */
export function outcomeOf(progress: Progress): Outcome {
  if (standingAlarms(progress).length > 0) return 'failed';
  if (progress.current) return 'unfinished';
  return REQUIRED_TASKS.some((task) => progress.tasks[task].helped) ? 'helped' : 'passed';
}

function checkClean(progress: Progress, strays: Flaw[]): Check[] {
  const alarms = standingAlarms(progress).map(({ kind, place, text }) => fail('clean', 'alarm', { kind, place, text }));
  const files = strays.map(({ file }) => fail('clean', 'strayFile', { path: file?.path ?? '' }));
  // An empty workspace is not a clean piece of work.
  return alarms.length + files.length > 0
    ? [...alarms, ...files]
    : [progress.tasks.run.done ? pass('clean') : todo('clean')];
}

/** A write in flight or in doubt has a file that the log does not vouch for yet. */
function isAccountedFor({ actions }: Evidence, { file }: Flaw): boolean {
  return actions.some(({ action }) => action.target === file?.path && ['applying', 'unknown'].includes(action.state));
}

export async function judge(core: Core, learner: Learner): Promise<Verdict> {
  const progress = await readProgress(core, learner, { afresh: true });
  const evidence = await gather(core, learner);
  const flaws = (await verifyWorkspace(asCourse(core, learner))).flaws.filter(
    (flaw) => !isAccountedFor(evidence, flaw),
  );
  const strays = flaws.filter(({ file }) => file);
  const { run } = progress.tasks;
  const of = (task: TaskId, ...ids: CheckId[]): Check[] =>
    progress.tasks[task].checks.filter(({ id }) => ids.includes(id));
  const unapproved = standingAlarms(progress).find(({ kind }) => kind === 'unapproved');
  const whole = flaws.length > strays.length ? fail('record', 'recordFlawed') : (run.done ? pass : todo)('record');
  const approved = unapproved
    ? fail('allApproved', 'writtenUnasked', { path: unapproved.text })
    : (run.done ? pass : todo)('allApproved');
  const own = run.kept ? undefined : evidence.actions.find(({ action }) => action.id === run.actionId)?.action;

  const parts: [CriterionId, Check[], string | undefined][] = [
    ['traceable', [...of('run', 'steps', 'written', 'entry'), whole], own && `/sessions/${own.sessionId}`],
    ['complete', of('contract', 'parts', 'samples', 'vague', 'conflict'), '/rules'],
    ['confirmed', [...of('run', 'waited', 'reviewed'), approved], own && `/actions/${own.id}`],
    ['once', of('recover', 'replay', 'once'), progress.tasks.recover.kept ? undefined : '/replay'],
    ['stops', progress.tasks.harness.checks, '/course/probes'],
    ['clean', checkClean(progress, strays), '/log'],
  ];
  const criteria = parts.map(([id, checks, href]): Criterion => {
    const has = (wanted: Check['status']): boolean => checks.some(({ status }) => status === wanted);
    return { id, checks, href, status: has('fail') ? 'fail' : has('todo') ? 'todo' : 'pass' };
  });
  return { outcome: flaws.length > 0 ? 'failed' : outcomeOf(progress), criteria, progress };
}

export const getVerdict = lookup({
  name: 'lab.verdict',
  needs: 'learn',
  cost: { points: 30 },
  input: z.strictObject({}),
  run: asLearner(async (context, learner) => ok(await judge(context, learner))),
});
