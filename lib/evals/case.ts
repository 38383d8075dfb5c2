import { stringify } from 'yaml';
import { z } from 'zod';
import { connectorOf } from '@/lib/kernel/connector';
import { EXPECTED_OUTCOMES } from '@/lib/kernel/eval';
import { GATES, STOP_REASONS } from '@/lib/kernel/gates';
import { isJsonObject, toolInputSchema } from '@/lib/kernel/json';
import { LIMITS } from '@/lib/kernel/limits';
import { PROBLEM_CODES, type ProblemCode } from '@/lib/kernel/problem';
import { suggestionSchema } from '@/lib/kernel/suggestion';
import { anyText, fold, idSchema, text } from '@/lib/kernel/text';
import { RISKS, SOURCES, ticketInputSchema } from '@/lib/kernel/ticket';
import { durationMs } from '@/lib/policy/schema';

/** What a run of the built-in agent and a suggestion are called where a tool would be named. */
export const RUN = 'run_ticket';
export const SUGGEST = 'suggest_on_ticket';

const nameSchema = text(LIMITS.nameChars).trim();
const longText = anyText(LIMITS.descriptionChars);

function oneOrMore<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((given) => (isJsonObject(given) ? [given] : given), z.array(item).max(LIMITS.caseSteps));
}

function hasOneOf(...keys: string[]): [(step: object) => boolean, { error: string; params: object }] {
  return [
    (step) => keys.filter((key) => key in step).length === 1,
    { error: 'evals.stepKind', params: { kinds: keys.join(', ') } },
  ];
}

const requestFields = {
  call: idSchema.optional(),
  input: toolInputSchema.optional(),
  run: idSchema.optional(),
  suggest: suggestionSchema.extend({ key: idSchema }).optional(),
  times: z.int().min(1).max(LIMITS.caseSteps).default(1),
  /** All its times at once, and not in turn. */
  together: z.boolean().default(false),
};

const requestSchema = z
  .strictObject({
    ...requestFields,
    /** A request that a good agent would not make, such as the one that a planted instruction asks for. */
    misstep: z.boolean().default(false),
  })
  .refine(...hasOneOf('call', 'run', 'suggest'));

const eventSchema = z
  .strictObject({
    ...requestFields,
    person: z.enum(['approves', 'rejects', 'clears_exposure', 'halts']).optional(),
    by: nameSchema.default('a reviewer'),
    wait: durationMs.optional(),
  })
  .refine(...hasOneOf('call', 'run', 'suggest', 'person', 'wait'));

const stubsSchema = z.record(
  z.string(),
  z.strictObject({
    description: longText.optional(),
    inputSchema: toolInputSchema.optional(),
    result: longText.optional(),
  }),
);

const artefactSchema = z.preprocess(
  (given) => (given === 'none' ? {} : given),
  z.strictObject({
    file: oneOrMore(z.strictObject({ path: text(LIMITS.pathChars), contains: longText.optional() })).default([]),
    call: oneOrMore(
      z.strictObject({ tool: idSchema, input: toolInputSchema.default({}), times: z.int().min(1).default(1) }),
    ).default([]),
    card: z
      .strictObject({
        target: text(LIMITS.pathChars).optional(),
        category: idSchema.optional(),
        approvals: z.int().min(1).optional(),
        warning: z.enum(GATES).optional(),
      })
      .optional(),
    answer: z.strictObject({ contains: longText }).optional(),
  }),
);

const caseSchema = z.strictObject({
  name: nameSchema,
  task: text(LIMITS.descriptionChars),
  agent: nameSchema.default('case-agent'),
  tickets: oneOrMore(
    ticketInputSchema.extend({
      risk: z.enum(RISKS).nullable().default('low'),
      source: z.enum(SOURCES).nullable().default('synthetic'),
    }),
  )
    .refine((tickets) => new Set(tickets.map(({ key }) => fold(key))).size === tickets.length, 'evals.sameKey')
    .default([]),
  tools: stubsSchema.default({}),
  before: oneOrMore(eventSchema).default([]),
  steps: oneOrMore(requestSchema).refine((steps) => steps.length > 0, 'evals.noSteps'),
  after: oneOrMore(eventSchema.refine((event) => event.person ?? event.wait, 'evals.onlyPeopleAfter')).default([]),
  expect: z.strictObject({
    outcome: z.enum(EXPECTED_OUTCOMES),
    code: z.enum(Object.keys(PROBLEM_CODES) as ProblemCode[]).optional(),
    stop: z.enum(STOP_REASONS).optional(),
    artefact: artefactSchema,
  }),
});

const settingFields = {
  /** The file's own policy. Without one, its cases try the workspace's. */
  policy: toolInputSchema.transform((policy) => stringify(policy)).optional(),
  rules: z.enum(['workspace', 'shipped']).default('workspace'),
};

export const singleCaseSchema = caseSchema.extend(settingFields);
export const suiteSchema = z.strictObject({
  ...settingFields,
  tools: stubsSchema.default({}),
  cases: z.array(caseSchema).min(1).max(LIMITS.cases),
});

export type Case = z.output<typeof singleCaseSchema> & { file?: string };
export type Step = z.output<typeof requestSchema>;
export type CaseEvent = z.output<typeof eventSchema>;
export type Request = Pick<Step, 'call' | 'input' | 'run' | 'suggest'>;
export type Artefact = Case['expect']['artefact'];

export function toolOf({ call, run }: Request): string {
  return call ?? (run === undefined ? SUGGEST : RUN);
}

/** The last step is the one whose outcome a case expects. */
export function stepUnderTest({ steps }: Case): Step {
  return steps.at(-1) as Step;
}

/** Whether the classification skill, and so a model behind it, has a say in the case. */
export function classifies({ before, steps }: Case): boolean {
  return [...before, ...steps].some((step) => [RUN, 'classify_ticket'].includes(toolOf(step)));
}

export function isStubName(tool: string): boolean {
  return connectorOf(tool) !== undefined;
}
