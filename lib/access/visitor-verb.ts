import { DrizzleQueryError } from 'drizzle-orm';
import type { z } from 'zod';
import type { Core } from '@/lib/kernel/context';
import { newId } from '@/lib/kernel/ids';
import { parse } from '@/lib/kernel/parse';
import { refuse, type Result } from '@/lib/kernel/problem';

interface Definition<Schema extends z.ZodType, Value> {
  name: string;
  input: Schema;
  run(core: Core, input: z.output<Schema>): Promise<Result<Value>>;
}

/**
 * A verb for someone who is not known yet, and so has no role or workspace: a password, a cookie or a link is their
 * proof. Their refusals stay out of the chain, which only grows and which any passer-by could otherwise fill.
 */
export function visitorVerb<Schema extends z.ZodType, Value>({
  name,
  input: schema,
  run,
}: Definition<Schema, Value>): (
  core: Core,
  input: { [Field in keyof z.input<Schema>]: z.input<Schema>[Field] | undefined },
) => Promise<Result<Value>> {
  return async (core, input) => {
    try {
      const parsed = parse(schema, input);
      return parsed.ok ? await run(core, parsed.value) : parsed;
    } catch (error) {
      const traceId = newId('tr');
      // Drizzle's wrapper repeats the query's parameters, which here are password hashes and session tokens.
      const err = error instanceof DrizzleQueryError ? error.cause : error;
      core.logger.error({ err, traceId, verb: name }, 'a request failed');
      return refuse('unavailable', 'access.unavailable', { traceId });
    }
  };
}
