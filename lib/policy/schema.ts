import ms, { type StringValue } from 'ms';
import { z } from 'zod';
import { toolInputSchema } from '@/lib/kernel/json';
import { LIMITS } from '@/lib/kernel/limits';
import { anyText, idSchema, reasonSchema, text } from '@/lib/kernel/text';

const LONGEST_MS = ms('3650d');
const MAX_APPROVALS = 10;
const MAX_TARGETS = 10;
/** In millionths, this is still a safe integer. */
const MAX_TOTAL = 9_000_000_000;

/** From the loosest to the strictest. */
export const TIERS = ['auto', 'approval', 'absent'] as const;

function isDuration(value: unknown): value is StringValue {
  if (typeof value !== 'string' || !/^\d{1,9}(\.\d{1,9})?[smhd]$/.test(value)) return false;
  return ms(value as StringValue) > 0 && ms(value as StringValue) <= LONGEST_MS;
}

/** A length of time as a policy would write it. */
export function durationText(lengthMs: number): string {
  const unit = (['d', 'h', 'm'] as const).find((each) => lengthMs % ms(`1${each}`) === 0) ?? 's';
  return `${lengthMs / ms(`1${unit}`)}${unit}`;
}

export const durationMs = z.custom<StringValue>(isDuration, 'policy.notADuration').transform((value) => ms(value));

const tierSchema = z.enum(TIERS);
const nameSchema = text(LIMITS.nameChars);
const expressionSchema = text(LIMITS.reasonChars);
const approvalsSchema = z.int().min(1).max(MAX_APPROVALS);

/** One item may stand without brackets. */
function listOf<Item extends z.ZodType>(list: z.ZodArray<Item>): z.ZodType<z.output<Item>[]> {
  return z.preprocess((one) => (typeof one === 'string' ? [one] : one), list);
}

const ruleSchema = z
  .strictObject({
    when: expressionSchema,
    then: z.enum(['refuse', 'approval', 'high_risk']),
    approvals: approvalsSchema.optional(),
    reason: reasonSchema.optional(),
  })
  .refine(({ then, approvals }) => then !== 'refuse' || !approvals, {
    error: 'policy.approvalsUnused',
    path: ['approvals'],
  });

const valuesSchema = listOf(z.array(z.union([anyText(LIMITS.reasonChars), z.number(), z.boolean()])).min(1));

export const limitSchema = z
  .strictObject({
    min: z.number().optional(),
    max: z.number().optional(),
    maxLength: z.int().min(0).optional(),
    oneOf: valuesSchema.optional(),
    noneOf: valuesSchema.optional(),
    optional: z.boolean().optional(),
  })
  .refine(({ min = -Infinity, max = Infinity }) => min <= max, { error: 'policy.emptyRange', path: ['min'] });

const banSchema = z.strictObject({
  label: nameSchema,
  when: expressionSchema.optional(),
  except: listOf(z.array(nameSchema)).optional(),
  reason: reasonSchema.optional(),
});

const totalSchema = z
  .strictObject({
    tools: listOf(z.array(idSchema).min(1)).optional(),
    label: nameSchema.optional(),
    sum: z.union([expressionSchema, z.record(z.string(), expressionSchema)]).optional(),
    max: z.number().min(0).max(MAX_TOTAL),
    per: durationMs,
    then: z.enum(['refuse', 'approval']).default('refuse'),
    reason: reasonSchema.optional(),
  })
  .refine(({ tools, label }) => tools ?? label, 'policy.totalOfNothing');

const toolSchema = z.strictObject({
  tier: tierSchema,
  agents: z.record(nameSchema, tierSchema).optional(),
  reason: reasonSchema.optional(),
  effect: z.enum(['read', 'write']).optional(),
  paths: z.array(text(LIMITS.pathChars)).optional(),
  target: listOf(z.array(idSchema).min(1).max(MAX_TARGETS)).optional(),
  labels: listOf(z.array(nameSchema)).optional(),
  limits: z.record(z.string(), limitSchema).optional(),
  expiresAfter: durationMs.prefault('7d'),
  approvals: approvalsSchema.default(1),
  timeout: durationMs.optional(),
  rules: z.array(ruleSchema).default([]),
});

/** The policy file, with its defaults filled in and its durations in milliseconds. */
export const policySchema = z.strictObject({
  mode: z.enum(['confirm_writes', 'read_only', 'by_tier']).default('confirm_writes'),
  timeouts: z
    .strictObject({
      model: durationMs.prefault('30s'),
      skill: durationMs.prefault('5s'),
      write: durationMs.prefault('5s'),
    })
    .prefault({}),
  labels: listOf(z.array(nameSchema)).default([]),
  tools: z.record(z.string(), toolSchema),
  forbid: z.array(banSchema).default([]),
  totals: z.record(nameSchema, totalSchema).default({}),
  suggestions: z.strictObject({ tool: idSchema, input: toolInputSchema }).optional(),
});

export const policyTextSchema = anyText(LIMITS.policyBytes);

export type PolicyDocument = z.output<typeof policySchema>;
export type ToolEntry = z.output<typeof toolSchema>;
export type PolicyRule = z.output<typeof ruleSchema>;
export type Tier = z.output<typeof tierSchema>;
export type ArgumentLimit = z.output<typeof limitSchema>;
export type Ban = z.output<typeof banSchema>;
export type TotalEntry = z.output<typeof totalSchema>;

export const DEFAULT_PATHS = ['results/**'];

export const DEFAULT_POLICY = `# confirm_writes: a person approves every write. read_only: no write is even planned.
# by_tier: a writing tool on the auto tier writes without asking.
mode: confirm_writes
timeouts: { model: 30s, skill: 5s, write: 5s }

# A tool that is not listed is absent. Asking for one that is listed as absent also raises a stop.
tools:
  read_ticket: { tier: auto }
  classify_ticket: { tier: auto }
  write_result: { tier: approval, paths: [results/**], expiresAfter: 7d, approvals: 1 }
  send_message: { tier: absent, reason: This workspace never contacts customers. }
  read_credentials: { tier: absent, reason: Credentials stay with the server. }
  issue_refund: { tier: absent, reason: Refunds are made by people in the billing system. }
`;
