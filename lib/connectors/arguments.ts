import { Ajv, type ErrorObject, type ValidateFunction } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { z } from 'zod';
import { isJsonObject } from '@/lib/kernel/json';
import { echo } from '@/lib/kernel/parse';
import type { JsonObject, ToolDefinition } from '@/lib/kernel/tool';
import { placeholdersIn } from './file-schema';

/** With any of these, a schema has said something of its own about arguments that it does not list. */
const OPEN_ENDED =
  /^(additionalProperties|patternProperties|unevaluatedProperties|(all|any|one)Of|if|\$ref|dependen(cies|tSchemas))$/;

/** Throws if the schema cannot be used. Each gets a validator of its own, so that one upstream's `$id` cannot shadow another's. */
export function compileSchema({ $schema, $async: _, ...schema }: JsonObject): ValidateFunction {
  const dialect = typeof $schema === 'string' ? $schema : '';
  const Dialect = /draft-0[467]/.test(dialect) ? Ajv : dialect.includes('2019-09') ? Ajv2019 : Ajv2020;
  // JSON Schema allows any argument that is not listed. Here, unknown means no.
  const closed = isJsonObject(schema.properties) && !Object.keys(schema).some((keyword) => OPEN_ENDED.test(keyword));
  const compile = (unicodeRegExp: boolean): ValidateFunction =>
    addFormats(
      new Dialect({
        strict: false,
        meta: false,
        validateSchema: false,
        logger: false,
        ownProperties: true,
        unicodeRegExp,
      }),
    ).compile(closed ? { ...schema, additionalProperties: false } : schema);
  try {
    return compile(true);
  } catch {
    // Patterns written for other languages often escape more than JavaScript's Unicode mode allows.
    return compile(false);
  }
}

type Issue = Parameters<z.RefinementCtx['addIssue']>[0];

/** In zod's terms, so that a connector's arguments are refused in the same words as any other input. */
function issueOf({ keyword, instancePath, params, message }: ErrorObject): Issue {
  const path = instancePath
    .split('/')
    .slice(1)
    .map((name) => name.replaceAll('~1', '/').replaceAll('~0', '~'));
  const { missingProperty, additionalProperty, unevaluatedProperty, type } = params as Record<string, string>;
  const { allowedValues, limit } = params as { allowedValues: unknown[]; limit: number };
  const unknown = additionalProperty ?? unevaluatedProperty;
  const origin = keyword.endsWith('Length') ? 'string' : keyword.endsWith('Items') ? 'array' : 'number';
  if (unknown !== undefined) return { code: 'unrecognized_keys', keys: [unknown], path };
  if (keyword === 'required')
    return { code: 'custom', message: 'input.missing', path: [...path, missingProperty ?? ''] };
  if (keyword === 'type') return { code: 'invalid_type', expected: String(type), path };
  if (keyword === 'enum') return { code: 'invalid_value', values: allowedValues.map((value) => echo(value)), path };
  if (/^max(imum|Length|Items)$/.test(keyword)) return { code: 'too_big', origin, maximum: limit, path };
  if (/^min(imum|Length|Items)$/.test(keyword)) return { code: 'too_small', origin, minimum: limit, path };
  return { code: 'custom', message: 'connectors.breaksSchema', params: { rule: echo(message, 200) }, path };
}

/** Escaping does not help with these: a URL drops or climbs over such a segment, and so names another endpoint. */
function isPathSegment(value: unknown): boolean {
  return typeof value === 'string' ? !/^$|(^|[/\\])\.{1,2}($|[/\\])/.test(value) : typeof value !== 'object';
}

/** Checks arguments against the accepted definition, and changes nothing in them. */
export function argumentsSchema({ inputSchema, endpoint }: ToolDefinition): z.ZodType {
  let validate: ValidateFunction | undefined;
  return z.unknown().superRefine((input, context) => {
    validate ??= compileSchema(inputSchema);
    // After a choice of schemas has failed, the last error is the one that speaks of them all.
    const error = validate(input) ? undefined : validate.errors?.at(-1);
    if (error) return context.addIssue(issueOf(error));
    const astray = placeholdersIn(endpoint?.path ?? '').find((name) => !isPathSegment((input as JsonObject)[name]));
    if (astray) context.addIssue({ code: 'custom', message: 'connectors.notASegment', path: [astray] });
  });
}
