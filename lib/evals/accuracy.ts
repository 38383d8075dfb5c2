import { setImmediate as nextTurn } from 'node:timers/promises';
import { z } from 'zod';
import { command } from '@/lib/access/verb';
import { causeOf } from '@/lib/harness/stops';
import type { Context } from '@/lib/kernel/context';
import type { AccuracyReport, Tally } from '@/lib/kernel/eval';
import type { StopReason } from '@/lib/kernel/gates';
import { LIMITS } from '@/lib/kernel/limits';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { anyText, idSchema } from '@/lib/kernel/text';
import { SOURCES } from '@/lib/kernel/ticket';
import { currentPolicy, type Policy } from '@/lib/policy/policy';
import { classify } from '@/lib/skills/classify';
import type { Rules } from '@/lib/skills/rules';
import { currentRules } from '@/lib/skills/stored-rules';
import { forSkill } from '@/lib/tickets/tool';
import type { TicketVersion } from '@/lib/tickets/versions';
import { modelForTicket, proposalOfModel, runModel } from '@/lib/workflow/model-step';
import { proposalFor } from '@/lib/workflow/propose';
import { chooseModel, modelChoiceSchema } from './evaluate';
import { readLabelled, type Labelled } from './labelled';
import { storeRun } from './runs';

const TICKETS_A_TURN = 20;
const LISTED_MISTAKES = 200;
const LISTED_LABELS = 200;
const NO_ACTION = 'measuring';

type Answer = { category: string } | { stop: StopReason };

/** What a run of this ticket would come to, by the same steps and gates, with nothing stored. */
async function answerFor(
  context: Context,
  ticket: TicketVersion,
  setting: { rules: Rules; policy: Policy },
): Promise<Answer> {
  const skill = classify(forSkill(ticket), setting.rules);
  const model = modelForTicket(context, ticket, skill);
  const { stop, receipts, suggestion } = model
    ? proposalOfModel(ticket, skill, NO_ACTION, model, await runModel(context, model, ticket, setting))
    : proposalFor(ticket, skill, NO_ACTION, skill.ok ? { suggestion: skill.suggestion, by: 'skill' } : undefined);
  const cause = stop ?? causeOf(receipts);
  return cause || !suggestion ? { stop: cause?.reason ?? 'source_missing' } : { category: suggestion.category };
}

function noTickets(): Tally {
  return { tickets: 0, right: 0, wrong: 0, handedOver: 0 };
}

function summarise(rows: Labelled[], answers: Answer[]): Omit<AccuracyReport, 'file' | 'rulesVersion' | 'skippedRows'> {
  const all = noTickets();
  const labels = new Map<string, AccuracyReport['labels'][number]>();
  const stops: AccuracyReport['stops'] = {};
  const mistakes: AccuracyReport['mistakes'] = [];
  for (const [index, { row, ticket, label, known }] of rows.entries()) {
    const answer = answers[index] as Answer;
    const verdict = 'stop' in answer ? 'handedOver' : known && answer.category === label ? 'right' : 'wrong';
    const own = labels.get(label) ?? { label, known, ...noTickets() };
    labels.set(label, own);
    for (const tally of [all, own]) {
      tally.tickets++;
      tally[verdict]++;
    }
    if ('stop' in answer) stops[answer.stop] = (stops[answer.stop] ?? 0) + 1;
    else if (verdict === 'wrong' && mistakes.length < LISTED_MISTAKES)
      mistakes.push({ row, key: ticket.key, label, ...answer });
  }
  const answered = all.right + all.wrong;
  return {
    ...all,
    accuracy: answered > 0 ? all.right / answered : null,
    handOverRate: all.handedOver / all.tickets,
    stops,
    labels: [...labels.values()].sort((a, b) => b.tickets - a.tickets).slice(0, LISTED_LABELS),
    mistakes,
  };
}

/** Holds the classification skill against a file's labels: how often it is right, and how often it hands over. No ticket is stored. */
export const measureAccuracy = command({
  name: 'evals.measure',
  needs: 'administer',
  input: z.strictObject({
    bytes: z.instanceof(Buffer),
    file: anyText(LIMITS.pathChars),
    label: idSchema.optional(),
    source: z.enum(SOURCES).optional(),
    encoding: idSchema.optional(),
    sheet: idSchema.optional(),
    model: modelChoiceSchema,
  }),
  handlesSecrets: true,
  async run(context, { bytes, file, model: choice, ...options }): Promise<Result<AccuracyReport & { runId: string }>> {
    const chosen = chooseModel(context, choice);
    if (!chosen.ok) return chosen;
    const model = chosen.value;
    const setting = { rules: await currentRules(context), policy: await currentPolicy(context) };
    // With the rules alone no text leaves the server, so a file need not say where it came from.
    const source = options.source ?? (model ? undefined : 'authorized');
    const read = await readLabelled(bytes, setting.rules.pack.categories, { ...options, source });
    if (!read.ok) return read;
    const { rows, skippedRows } = read.value;
    if (rows.some(({ ticket }) => !ticket.source))
      return refuse('invalid_input', 'evals.sourceNeeded', { field: 'source' });
    if (model && rows.length > LIMITS.labelledRowsForModel)
      return refuse('too_large', 'evals.tooManyForModel', { count: rows.length, limit: LIMITS.labelledRowsForModel });

    const measuring = { ...context, modelOf: () => model };
    const answers: Answer[] = [];
    while (answers.length < rows.length) {
      const some = rows.slice(answers.length, answers.length + TICKETS_A_TURN);
      answers.push(...(await Promise.all(some.map(({ ticket }) => answerFor(measuring, ticket, setting)))));
      context.onProgress?.({ progress: answers.length, total: rows.length });
      await nextTurn();
    }
    const about = { file: echo(file), model: model?.name, rulesVersion: setting.rules.version, skippedRows };
    const report = { ...about, ...summarise(rows, answers) };
    return ok({ runId: await storeRun(context, { kind: 'accuracy', report }), ...report });
  },
});
