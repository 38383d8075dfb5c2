import type { z } from 'zod';
import type { ProblemId } from './phrase';
import { ok, refuse, type Refusal, type Result } from './problem';
import { locateSecret, maskSecrets } from './secrets';
import { shorten } from './text';

/** A caller's own words, made safe to repeat in an answer and in the log. */
export function echo(value: unknown, maxChars = 120): string {
  const said = String(value)
    .slice(0, 8 * maxChars)
    .toWellFormed()
    .replaceAll('\0', '\ufffd');
  return shorten(maskSecrets(said).text, maxChars);
}

/**
 * Checks input against its schema, and names the first field that fails.
 * A refinement's message is the id of its problem, which gets `field` and `seen`.
 */
export function parse<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  within?: string,
): Result<z.output<Schema>> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return ok(parsed.data);
  const issue = firstIssue(parsed.error);
  return describeIssue(issue, valueAt(input, issue.path), within ? [within, ...issue.path] : issue.path);
}

/** A misspelt name shows both as unknown and as missing, and "unknown" is the one that explains it. */
export function firstIssue({ issues }: z.ZodError): z.core.$ZodIssue {
  return issues.find(({ code }) => code === 'unrecognized_keys') ?? (issues[0] as z.core.$ZodIssue);
}

export function valueAt(input: unknown, path: PropertyKey[]): unknown {
  return path.reduce<unknown>((value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key], input);
}

function typeName(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

export function describeIssue(issue: z.core.$ZodIssue, value: unknown, path: PropertyKey[]): Refusal {
  const field = echo(path.join('.') || 'body');
  const seen = typeof value === 'object' ? typeName(value) : echo(value, 60);
  const size = typeof value === 'string' || Array.isArray(value) ? value.length : seen;
  const invalid = (id: ProblemId, values = {}): Refusal => refuse('invalid_input', id, { field, ...values });

  if (issue.code === 'unrecognized_keys') {
    return invalid('input.unknownField', { field: echo([...path, issue.keys[0]].join('.')) });
  }
  if (issue.code === 'custom')
    return invalid(issue.message as ProblemId, { ...(value === undefined ? {} : { seen }), ...issue.params });
  if (value === undefined) return invalid('input.missing');
  switch (issue.code) {
    case 'invalid_type':
      return invalid('input.wrongType', { expected: issue.expected, seen: typeName(value) });
    case 'invalid_value':
      return invalid('input.notOneOf', { seen, options: issue.values.join(', ') });
    case 'too_big':
      return invalid('input.tooBig', { origin: issue.origin, size, limit: Number(issue.maximum) });
    case 'too_small':
      return invalid('input.tooSmall', { origin: issue.origin, size, limit: Number(issue.minimum) });
    default:
      return 'options' in issue && Array.isArray(issue.options)
        ? invalid('input.notOneOf', { seen, options: issue.options.join(', ') })
        : invalid('input.wrongForm', { seen });
  }
}

/** Refuses input that carries a credential, without repeating it. */
export function refuseSecrets(input: unknown): Refusal | undefined {
  const found = locateSecret(input);
  return found && refuse('secret_in_input', 'input.secret', { field: echo(found.field), kind: found.kind });
}
