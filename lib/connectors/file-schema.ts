import { z } from 'zod';
import { toolInputSchema } from '@/lib/kernel/json';
import { LIMITS } from '@/lib/kernel/limits';
import { anyText, text } from '@/lib/kernel/text';
import type { JsonObject } from '@/lib/kernel/tool';

const words = text(LIMITS.connectorsFileBytes);
/** People write a port or a flag without quotes. */
const value = z.preprocess(
  (given) => (typeof given === 'number' || typeof given === 'boolean' ? String(given) : given),
  anyText(LIMITS.connectorsFileBytes),
);
const jsonSchema = toolInputSchema as z.ZodType<JsonObject>;

const common = {
  description: words.optional(),
  disabled: z.boolean().default(false),
  /** Variables and headers whose values are no secret, and so are not masked. */
  public: z.array(words).default([]),
};
const mcp = { ...common, idempotencyArgument: words.optional() };
const remote = { url: words, headers: z.record(z.string(), value).default({}) };

export const stdioSchema = z.strictObject({
  ...mcp,
  type: z.literal('stdio').optional(),
  command: words,
  args: z.array(value).default([]),
  env: z.record(z.string(), value).default({}),
  cwd: words.optional(),
});

export const httpSchema = z.strictObject({
  ...mcp,
  ...remote,
  type: z.enum(['http', 'streamable-http', 'streamableHttp']).optional(),
});

/** The names in braces in an endpoint's path. */
export function placeholdersIn(path: string): string[] {
  return [...path.matchAll(/\{([^{}]*)\}/g)].map(([, name = '']) => name);
}

const endpointSchema = z
  .strictObject({
    title: words.optional(),
    description: words,
    method: z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE']),
    path: words.refine((path) => /^\/[^?#\\\s$]*$/.test(path), 'connectors.badPath'),
    query: z.array(words).default([]),
    inputSchema: jsonSchema,
  })
  .refine(
    ({ path, inputSchema: { required } }) =>
      placeholdersIn(path).every((name) => Array.isArray(required) && required.includes(name)),
    { error: 'connectors.placeholderNotRequired', path: ['path'] },
  );

export const endpointsSchema = z.strictObject({
  ...common,
  ...remote,
  idempotencyHeader: words.regex(/^[\w-]+$/).default('Idempotency-Key'),
  tools: z.record(z.string(), endpointSchema),
});

const entries = z.record(z.string(), z.looseObject({})).default({});

export const fileSchema = z.strictObject({ $schema: z.string().optional(), mcpServers: entries, endpoints: entries });

export type StdioEntry = z.output<typeof stdioSchema> & { kind: 'stdio' };
export type HttpEntry = z.output<typeof httpSchema> & { kind: 'http' };
export type EndpointsEntry = z.output<typeof endpointsSchema> & { kind: 'endpoints' };
export type Entry = StdioEntry | HttpEntry | EndpointsEntry;
