import { Environment } from '@marcbachmann/cel-js';
import { isJsonObject } from '@/lib/kernel/json';
import { echo } from '@/lib/kernel/parse';
import { about, ok, refuse, type Result } from '@/lib/kernel/problem';
import type { Json } from '@/lib/kernel/tool';
import type { Path } from './lines';

/** All that a mapping can use. The ticket's own words are not among it, so they cannot steer the call. */
export interface Deliverable {
  ticket: { key: string; version: number };
  suggestion: { category: string; recommendation: string; confidenceNote: string };
  action: { id: string };
}

const environment = new Environment({ homogeneousAggregateLiterals: false })
  .registerVariable({ name: 'ticket', schema: { key: 'string', version: 'int' } })
  .registerVariable({
    name: 'suggestion',
    schema: { category: 'string', recommendation: 'string', confidenceNote: 'string' },
  })
  .registerVariable({ name: 'action', schema: { id: 'string' } });

/** Splitting on it puts text at the even places, and CEL expressions at the odd ones. */
const EXPRESSION = /\{\{(.*?)\}\}/s;

/** Each expression in a mapping that cannot be used, and why. */
export function* faultsInMapping(template: unknown, path: Path = []): Generator<[Path, string, string]> {
  if (typeof template === 'string') {
    for (const [index, piece] of template.split(EXPRESSION).entries()) {
      const { valid, error } =
        index % 2 ? environment.check(piece) : { valid: !piece.includes('{{'), error: undefined };
      if (!valid) yield [path, piece.trim(), error?.message.split('\n')[0] ?? 'its braces are not closed'];
    }
  } else if (typeof template === 'object' && template !== null) {
    for (const [name, member] of Object.entries(template)) {
      // YAML reads double braces without quotes as a map whose key is a map.
      if (name.startsWith('{')) yield [path, `{${name}}`, 'it needs quotes around it'];
      else yield* faultsInMapping(member, [...path, Array.isArray(template) ? Number(name) : name]);
    }
  }
}

function toJson(value: unknown): Json {
  if (typeof value === 'bigint' && Number.isSafeInteger(Number(value))) return Number(value);
  if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value;
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  if (Array.isArray(value)) return value.map(toJson);
  throw new TypeError('it gives a value that JSON cannot hold exactly');
}

/** Only the policy's text is searched for braces, so an agent's words stay words. */
function fill(template: Json | undefined, values: object): Json {
  if (Array.isArray(template)) return template.map((item) => fill(item, values));
  if (isJsonObject(template))
    return Object.fromEntries(Object.entries(template).map(([name, member]) => [name, fill(member, values)]));
  if (typeof template !== 'string') return template ?? null;
  const pieces = template
    .split(EXPRESSION)
    .map((piece, index) => (index % 2 ? toJson(environment.evaluate(piece, values)) : piece));
  // An expression that stands alone keeps its type.
  if (pieces.length === 3 && pieces[0] === '' && pieces[2] === '') return pieces[1] ?? null;
  return pieces.map((piece) => (typeof piece === 'string' ? piece : JSON.stringify(piece))).join('');
}

/** The input with which a suggestion goes to a connector's tool. */
export function mapSuggestion(template: Json, { ticket, suggestion, action }: Deliverable): Result<Json> {
  const { category, recommendation, confidenceNote } = suggestion;
  try {
    return ok(
      fill(template, {
        ticket: { key: ticket.key, version: BigInt(ticket.version) },
        suggestion: { category, recommendation, confidenceNote },
        action,
      }),
    );
  } catch (error) {
    const values = { key: ticket.key, seen: echo((error as Error).message.split('\n')[0]) };
    return about(refuse('refused', 'policy.mappingFailed', values), { recovery: 'person' });
  }
}
