import ms, { type StringValue } from 'ms';
import { z } from 'zod';
import { toolInputSchema } from '@/lib/kernel/json';
import { LIMITS } from '@/lib/kernel/limits';
import { anyText, idSchema, reasonSchema, text } from '@/lib/kernel/text';

const LONGEST_MS = ms('3650d');
const MAX_APPROVALS = 10;
const MAX_TARGETS = 10;

function isDuration(value: unknown): value is StringValue {
  if (typeof value !== 'string' || !/^\d{1,9}(\.\d{1,9})?[smhd]$/.test(value)) return false;
  return ms(value as StringValue) > 0 && ms(value as StringValue) <= LONGEST_MS;
}

const durationMs = z.custom<StringValue>(isDuration, 'policy.notADuration').transform((value) => ms(value));

const ruleSchema = z.strictObject({
  when: text(LIMITS.reasonChars),
  then: z.enum(['refuse', 'approval', 'high_risk']),
  reason: reasonSchema.optional(),
});

const toolSchema = z.strictObject({
  tier: z.enum(['auto', 'approval', 'absent']),
  reason: reasonSchema.optional(),
  effect: z.enum(['read', 'write']).optional(),
  paths: z.array(text(LIMITS.pathChars)).optional(),
  target: z
    .preprocess((one) => (typeof one === 'string' ? [one] : one), z.array(idSchema).min(1).max(MAX_TARGETS))
    .optional(),
  expiresAfter: durationMs.prefault('7d'),
  approvals: z.int().min(1).max(MAX_APPROVALS).default(1),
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
  tools: z.record(z.string(), toolSchema),
  suggestions: z.strictObject({ tool: idSchema, input: toolInputSchema }).optional(),
});

export const policyTextSchema = anyText(LIMITS.policyBytes);

export type PolicyDocument = z.output<typeof policySchema>;
export type ToolEntry = z.output<typeof toolSchema>;
export type PolicyRule = z.output<typeof ruleSchema>;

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
