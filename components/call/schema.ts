import { isJsonObject } from '@/lib/kernel/json';
import type { Json, JsonObject } from '@/lib/kernel/tool';

const LONGEST_CHAIN = 8;

/** A part of a tool's schema, with the whole that its references point into. It only labels; the server validates. */
export interface Shape {
  schema: JsonObject;
  root: JsonObject;
}

export interface Member {
  name: string;
  label: string;
  description?: string;
  required: boolean;
  shape: Shape;
}

export function asObject(value: Json | undefined): JsonObject {
  return isJsonObject(value) ? value : {};
}

/** A member by a name that someone else chose, which may be `constructor`. */
export function own(object: JsonObject, name: string): Json | undefined {
  return Object.hasOwn(object, name) ? object[name] : undefined;
}

/** Follows references, and takes the one real choice of a value that may also be null. */
function resolve(given: Json | undefined, root: JsonObject, steps = LONGEST_CHAIN): JsonObject {
  const { $ref, ...schema } = asObject(given);
  const choices = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  const real = Array.isArray(choices) ? choices.filter((choice) => asObject(choice).type !== 'null') : [];
  const path = typeof $ref === 'string' && $ref.startsWith('#') ? $ref.split('/').slice(1) : undefined;
  const next = path
    ? path.reduce<Json | undefined>((at, name) => own(asObject(at), name), root)
    : real.length === 1
      ? real[0]
      : undefined;
  return next === undefined || steps === 0 ? schema : { ...resolve(next, root, steps - 1), ...schema };
}

export function shapeOf(root: JsonObject = {}): Shape {
  return { schema: resolve(root, root), root };
}

export function itemShape({ schema, root }: Shape): Shape {
  return { schema: resolve(schema.items, root), root };
}

/** `dryRun` and `dry_run` both read as "Dry run". */
function inWords(name: string): string {
  if (!/^[A-Za-z][A-Za-z0-9]*(?:[_-][A-Za-z0-9]+)*$/.test(name)) return name;
  const words = name.replace(/([a-z0-9])([A-Z])(?![A-Z])/g, (_, a: string, b: string) => `${a} ${b.toLowerCase()}`);
  return words.replace(/[_-]/g, ' ').replace(/^./, (first) => first.toUpperCase());
}

/** The members that the schema lists, required ones first, then any others that the value has. */
export function membersOf({ schema, root }: Shape, value: JsonObject = {}): Member[] {
  const properties = asObject(schema.properties);
  const required = Array.isArray(schema.required) ? schema.required.filter((name) => typeof name === 'string') : [];
  return [...new Set([...required, ...Object.keys(properties), ...Object.keys(value)])].map((name) => {
    const listed = own(properties, name);
    const member = resolve(listed ?? schema.additionalProperties, root);
    const { title, description } = member;
    return {
      name,
      // A name that the schema does not list is the caller's data, and is shown exactly.
      label: listed === undefined ? name : typeof title === 'string' && title.trim() ? title : inWords(name),
      description: typeof description === 'string' ? description : undefined,
      required: required.includes(name),
      shape: { schema: member, root },
    };
  });
}

export function typeOf({ schema: { type, properties } }: Shape): string | undefined {
  const named = Array.isArray(type) ? type.find((each) => each !== 'null') : type;
  return typeof named === 'string' ? named : properties ? 'object' : undefined;
}

/** What a newly added argument starts as. */
export function startOf(shape: Shape, depth = LONGEST_CHAIN): Json {
  const { default: fallback, const: only, enum: choices } = shape.schema;
  const given = fallback ?? only ?? (Array.isArray(choices) ? choices[0] : undefined);
  if (given !== undefined) return given;
  const type = typeOf(shape);
  if (type !== 'object') return type === 'array' ? [] : type === 'boolean' ? false : '';
  const needed = depth > 0 ? membersOf(shape).filter(({ required }) => required) : [];
  return Object.fromEntries(needed.map((member) => [member.name, startOf(member.shape, depth - 1)]));
}

const MOST_NODES = 1500;

/** Past a size, a value is quicker to draw and no harder to read as JSON text. */
export function isUnwieldy(value: Json | undefined): boolean {
  let nodes = 0;
  const passes = (each: Json | undefined, depth: number): boolean =>
    ++nodes > MOST_NODES ||
    depth > LONGEST_CHAIN ||
    (typeof each === 'object' && each !== null && Object.values(each).some((member) => passes(member, depth + 1)));
  return passes(value, 0);
}
