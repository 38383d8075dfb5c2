import { z } from 'zod';
import { certificateAnswer } from '@/lib/audit/certificate';
import { exposuresAnswer } from '@/lib/harness/exposure';
import { actionAnswer, sessionAnswer, stopAnswer, submissionAnswer, suggestionAnswer } from '@/lib/harness/present';
import { PROBLEM_CODES, type ProblemCode } from '@/lib/kernel/problem';
import { evidenceSchema, suggestionSchema } from '@/lib/kernel/suggestion';
import { ticketInputSchema } from '@/lib/kernel/ticket';
import { checkpointSchema } from '@/lib/log/checkpoints';
import { manifestAnswer } from '@/lib/policy/manifest';
import { rulePackSchema } from '@/lib/skills/pack';
import { resultAnswer } from '@/lib/views/results/read';
import { ticketAnswer } from '@/lib/workflow/save-ticket';

const jsonSchema = z.looseObject({}).describe('A JSON Schema.');
const bilingual = z.object({ en: z.string(), zh: z.string() });

const tool = z.object({
  name: z.string(),
  title: z.string().optional(),
  description: z.string(),
  effect: z.enum(['read', 'write']),
  tier: z.enum(['auto', 'approval']),
  inputSchema: jsonSchema,
  outputSchema: jsonSchema.optional(),
  annotations: z.looseObject({}).optional().describe('An upstream’s own hints. Nothing is decided by them.'),
});

const halt = z.object({
  agent: z.object({ id: z.string(), name: z.string() }).nullable().describe('`null` halts every agent.'),
  reason: z.string(),
  by: z.string(),
  at: z.int().describe('Milliseconds since 1970.'),
});

function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; nextCursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable().describe('`null` on the last page.') });
}

/** The API's named shapes. They are the OpenAPI document's components, and through it the client's types. */
export const SCHEMAS = {
  TicketInput: ticketInputSchema,
  Ticket: ticketAnswer,
  TicketPage: pageOf(ticketAnswer),
  TicketResult: resultAnswer,
  ResultPage: pageOf(resultAnswer),
  Evidence: evidenceSchema,
  Suggestion: suggestionSchema,
  CheckedSuggestion: suggestionAnswer,
  Action: actionAnswer,
  ActionPage: pageOf(actionAnswer),
  Stop: stopAnswer,
  Submission: submissionAnswer,
  Session: sessionAnswer,
  Tool: tool,
  Tools: z.object({
    items: z.array(tool),
    takesSuggestions: z.boolean().describe('Whether the policy gives a ticket’s suggestion anywhere to go.'),
  }),
  Skill: z.object({
    name: z.string(),
    contract: z.object({
      name: z.string(),
      version: z.string(),
      input: bilingual,
      output: bilingual,
      successCondition: bilingual,
      failureResult: bilingual,
      forbiddenActions: bilingual,
    }),
    rulesVersion: z.int(),
    model: z.string().optional().describe('The name of the model behind the skill, if there is one.'),
    ...rulePackSchema.shape,
  }),
  Halts: z.object({ halted: z.boolean(), halts: z.array(halt) }),
  Exposures: exposuresAnswer,
  Manifest: manifestAnswer,
  Checkpoint: checkpointSchema,
  Certificate: certificateAnswer,
  Health: z.object({ status: z.literal('ok') }),
  Problem: z.object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.enum(Object.keys(PROBLEM_CODES) as ProblemCode[]),
    detail: z.string().describe('Which condition failed, and what was seen.'),
    next: z.string().describe('What to do.'),
    recovery: z.enum(['retry', 'agent', 'person']).describe('Who can put it right.'),
    traceId: z.string(),
    field: z.string().optional(),
    sessionId: z.string().optional(),
    actionId: z.string().optional(),
  }),
};

export type SchemaName = keyof typeof SCHEMAS;
export type Shape<Name extends SchemaName> = z.output<(typeof SCHEMAS)[Name]>;
