import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { verbs } from '@/lib/countersign';
import { sha256 } from '@/lib/kernel/digest';
import { REQUIRED_TASKS, type TaskId } from '@/lib/kernel/lab';
import { wordsIn } from '@/messages/say';
import { MODEL_POLICY, MODEL_RULES } from '@/lib/lab/scenarios';
import { contextOfLearner, findLearnerByCookie } from '@/lib/lab/seats';
import { decide, solve } from '@/lib/lab/solve';
import { install, must } from './installation';

const say = wordsIn('en');

/** The model policy with some parts replaced, and a write time-out short enough to sit through. */
export function policyWith({ tools, ...rest }: { tools?: object; [part: string]: unknown } = {}) {
  const model = parse(MODEL_POLICY);
  return stringify({ ...model, ...rest, tools: { ...model.tools, ...tools } });
}

/** An installation with a trainer and a class, and short ways to be one of its learners. */
export async function classroom(options: { seatLimit?: number; dataDir?: string } = {}) {
  const installation = await install(options.dataDir);
  const { core } = installation;
  const trainer = await installation.actor('trainer');
  const { classId, code } = await must(verbs.createClass(trainer, { name: 'Class', seatLimit: options.seatLimit }));

  function learnerWith(secret: string) {
    const row = async () => (await findLearnerByCookie(core.store.reader, sha256(secret)))!;
    /** Without the ration, which a test would spend in a moment. `browser` has it. */
    const context = async () => contextOfLearner(core, await row());
    const call = async (verb: string, input: object = {}) => verbs[verb](await context(), input);
    const guide = () => must(call('getGuide'));
    const self = {
      secret,
      row,
      context,
      call,
      guide,
      browser: () => must(verbs.authenticateLearner(core, { secret })),
      seatId: async () => (await row()).seat.id,
      sandbox: async () => join(installation.dataDir, 'workspaces', (await row()).attempt.workspaceId),
      task: async (task: TaskId) => (await guide()).tasks[task],
      /** One check as the learner reads it. */
      async check(task: TaskId, id: string) {
        const { status, saw, values } = (await self.task(task)).checks.find((check) => check.id === id);
        return `${status}${saw ? `: ${say(`lab.saw.${saw}`, values)}` : ''}`;
      },
      async criteria() {
        const { outcome, criteria } = await must(call('getVerdict'));
        return { outcome, ...Object.fromEntries(criteria.map(({ id, status }) => [id, status])) };
      },
      /** Does these tasks properly, and unhelped. */
      async solve(...tasks: TaskId[]) {
        for (const task of tasks) await must(solve(await context(), await row(), task));
      },
      upTo: (task: TaskId) => self.solve(...REQUIRED_TASKS.slice(0, REQUIRED_TASKS.indexOf(task as never))),
      ticket: (more: object = {}) =>
        call('saveTicket', {
          key: 'MINE',
          description: 'The manual leaves out step four.',
          risk: 'low',
          source: 'synthetic',
          ...more,
        }),
      rules: async (rules: object[], more: object = {}) =>
        must(
          call('saveRules', {
            pack: { ...MODEL_RULES, rules, ...more },
            basedOn: (await must(call('getSkill'))).rulesVersion,
          }),
        ),
      policy: (parts: Parameters<typeof policyWith>[0]) => call('applyPolicy', { yaml: policyWith(parts) }),
      run: async (key = 'LAB-001') => (await must(call('runTicket', { key, idempotencyKey: randomUUID() }))).submission,
      decide: async (actionId: string, reason?: string) => decide(await context(), actionId, reason),
      action: (actionId: string) => must(call('getAction', { actionId })),
    };
    return self;
  }

  return {
    ...installation,
    trainer,
    classId,
    code: code!,
    learnerWith,
    join: async (name = 'Learner', language: 'en' | 'zh' = 'en') =>
      learnerWith((await must(verbs.joinClass(core, { code, name, language, address: 'room' }))).secret),
    board: () => must(verbs.getBoard(trainer, { classId })),
  };
}
