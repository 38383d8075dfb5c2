import { z } from 'zod';
import { verbs } from '@/lib/countersign';
import { LIMITS } from '@/lib/kernel/limits';
import { PROBLEM_CODES } from '@/lib/kernel/problem';
import { rolesWith } from '@/lib/kernel/roles';
import manifest from '@/package.json';
import { pathFields, ROUTES, takesBody, takesKey, type Route } from './routes';
import { SCHEMAS, type SchemaName } from './schemas';

type JsonSchema = z.core.JSONSchema.BaseSchema;

// As input, an answer allows members that it does not name, so a client that checks answers survives a new one.
const AS_INPUT = { io: 'input', unrepresentable: 'any' } as const;

function header(description: string): object {
  return { description, schema: { type: 'string' } };
}

const TRACE = { 'X-Trace-Id': header('Finds this request’s events in the log.') };
const REPLAYED = {
  ...TRACE,
  'Idempotent-Replayed': header('`true`: the key has been used, and nothing new was done.'),
};

const FILE = {
  content: { 'text/csv': { schema: { type: 'string' } }, 'application/json': { schema: { type: 'array' } } },
};

function uriOf(name: string): string {
  return `#/components/schemas/${name}`;
}

function content(schema: SchemaName | object, type = 'application/json'): object {
  return { content: { [type]: { schema: typeof schema === 'string' ? { $ref: uriOf(schema) } : schema } } };
}

export function describeSchemas(): Record<string, JsonSchema> {
  const named = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(SCHEMAS)) named.add(schema, { id });
  const { schemas } = z.toJSONSchema(named, { ...AS_INPUT, uri: uriOf });
  return Object.fromEntries(
    Object.entries(schemas).map(([name, { $schema: _dialect, $id: _id, ...schema }]) => [name, schema]),
  );
}

function describeKey({ verb }: Route): object {
  const always = verb !== (verbs.callTool as unknown);
  return {
    name: 'Idempotency-Key',
    in: 'header',
    required: always,
    description: `${always ? '' : 'Needed unless the tool only reads. '}The same key and request answer 200 with the first Submission.`,
    schema: { type: 'string', minLength: 1, maxLength: LIMITS.idempotencyKeyChars },
  };
}

function describeSuccess(route: Route, status: number): object {
  const replay = takesKey(route) && status === 200;
  return {
    description: replay ? 'A replay' : status === 201 ? 'Created' : 'OK',
    headers: replay ? REPLAYED : TRACE,
    ...(route.answer === 'File' ? FILE : content(route.answer)),
  };
}

function describeRoute(route: Route): object {
  const { summary, path, verb, statuses = [200] } = route;
  const inPath = pathFields(route);
  const { $schema: _dialect, ...whole } = z.toJSONSchema(verb.input, AS_INPUT);
  const fields = Object.entries(whole.properties ?? {}).filter(([name]) => name !== 'idempotencyKey');
  const rest = fields.filter(([name]) => !inPath.includes(name));
  const required = whole.required?.filter((name) => !inPath.includes(name)) ?? [];
  const body = { ...whole, properties: Object.fromEntries(rest), required };
  return {
    operationId: Object.entries(verbs).find(([, each]) => each === (verb as unknown))?.[0],
    tags: [path.split('/')[1]],
    summary,
    description: `Roles: ${rolesWith(verb.needs).join(', ')}.`,
    parameters: [
      ...fields
        .filter(([name]) => inPath.includes(name))
        .map(([name, schema]) => ({ name, in: 'path', required: true, schema })),
      ...(takesBody(route)
        ? []
        : rest.map(([name, schema]) => ({ name, in: 'query', required: required.includes(name), schema }))),
      ...(takesKey(route) ? [describeKey(route)] : []),
    ],
    requestBody: takesBody(route) ? { required: required.length > 0, ...content(body) } : undefined,
    responses: {
      ...Object.fromEntries(statuses.map((status) => [status, describeSuccess(route, status)])),
      default: { $ref: '#/components/responses/Problem' },
    },
  };
}

/** The OpenAPI 3.1 document, made from the same schemas that check each request. */
export function describeApi(root: string): object {
  const open = (operationId: string, summary: string, answer: SchemaName | object): object => ({
    get: {
      operationId,
      summary,
      tags: ['server'],
      security: [],
      responses: { 200: { description: 'OK', ...content(answer) } },
    },
  });
  const paths: Record<string, object> = {
    '/health': open('getHealth', 'See that the server is up', 'Health'),
    '/ready': open('getReadiness', 'See that the server can do its work; 503 if it cannot', 'Health'),
    '/openapi.json': open('getOpenApi', 'Read this document', { type: 'object' }),
  };
  for (const route of ROUTES)
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: describeRoute(route) };
  const codes = Object.entries(PROBLEM_CODES).map(([code, { status }]) => `\`${code}\` (${status})`);
  return {
    openapi: '3.1.0',
    info: { title: 'Countersign', version: manifest.version, description: manifest.description },
    servers: [{ url: root }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: describeSchemas(),
      responses: {
        Problem: {
          description: `A problem, as in RFC 9457: ${codes.join(', ')}.`,
          headers: { ...TRACE, 'Retry-After': header('Seconds to wait, where `recovery` is `retry`.') },
          ...content('Problem', 'application/problem+json'),
        },
      },
    },
  };
}
