import { z } from 'zod';
import { LIMITS } from '@/lib/kernel/limits';
import { PROBLEM_CODES } from '@/lib/kernel/problem';
import { rolesWith } from '@/lib/kernel/roles';
import manifest from '@/package.json';
import { pathFields, ROUTES, takesBody, takesKey, type Route } from './routes';

const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.enum(Object.keys(PROBLEM_CODES)),
  detail: z.string().describe('Which condition failed, and what was seen.'),
  next: z.string().describe('What to do.'),
  recovery: z.enum(['retry', 'agent', 'person']),
  traceId: z.string(),
  field: z.string().optional(),
  sessionId: z.string().optional(),
  actionId: z.string().optional(),
});

const KEY_HEADER = {
  name: 'Idempotency-Key',
  in: 'header',
  description:
    'Needed unless the call is to a tool that only reads. The same key and request answer 200 with the first Submission.',
  schema: { type: 'string', minLength: 1, maxLength: LIMITS.idempotencyKeyChars },
};

function jsonSchema(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  return { ...z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }), $schema: undefined };
}

function content(schema: unknown, type = 'application/json'): object {
  return { content: { [type]: { schema } } };
}

function describeRoute(route: Route): object {
  const { summary, verb, answer, statuses = [200] } = route;
  const inPath = pathFields(route);
  const whole = jsonSchema(verb.input);
  const fields = Object.entries(whole.properties ?? {}).filter(([name]) => name !== 'idempotencyKey');
  const rest = fields.filter(([name]) => !inPath.includes(name));
  const required = whole.required?.filter((name) => !inPath.includes(name));
  return {
    summary,
    description: `Roles: ${rolesWith(verb.needs).join(', ')}.`,
    parameters: [
      ...fields
        .filter(([name]) => inPath.includes(name))
        .map(([name, schema]) => ({ name, in: 'path', required: true, schema })),
      ...(takesBody(route) ? [] : rest.map(([name, schema]) => ({ name, in: 'query', schema }))),
      ...(takesKey(route) ? [KEY_HEADER] : []),
    ],
    requestBody: takesBody(route) ? content({ ...whole, properties: Object.fromEntries(rest), required }) : undefined,
    responses: {
      ...Object.fromEntries(
        statuses.map((status) => [
          status,
          { description: status === 201 ? 'Created' : 'OK', ...content(jsonSchema(answer)) },
        ]),
      ),
      default: {
        description: 'A problem',
        ...content({ $ref: '#/components/schemas/Problem' }, 'application/problem+json'),
      },
    },
  };
}

/** The OpenAPI 3.1 document, made from the same schemas that check each request. */
export function describeApi(root: string): object {
  const open = (summary: string): object => ({
    get: { summary, security: [], responses: { 200: { description: 'OK' } } },
  });
  const paths: Record<string, object> = {
    '/health': open('See that the server is up'),
    '/openapi.json': open('Read this document'),
  };
  for (const route of ROUTES)
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: describeRoute(route) };
  return {
    openapi: '3.1.0',
    info: { title: 'Countersign', version: manifest.version, description: manifest.description },
    servers: [{ url: root }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: { Problem: jsonSchema(problemSchema) },
    },
  };
}
