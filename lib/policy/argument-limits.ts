import type { JsonObject } from '@/lib/kernel/tool';
import { isAlike } from './forms';
import type { ArgumentLimit } from './schema';

/** The key of a limit that a value breaks, or that the argument was left out. */
export type Breach = Exclude<keyof ArgumentLimit, 'optional'> | 'missing';

/** Some systems take "7" and 7 for the same, so a list of what is refused does too. */
function isAmong(value: unknown, refused: unknown[]): boolean {
  return typeof value === 'object' ? value !== null : refused.some((each) => isAlike(String(value), String(each)));
}

function breachOfItem({ min, max, oneOf, noneOf }: ArgumentLimit, value: unknown): Breach | undefined {
  if (min !== undefined && !(typeof value === 'number' && value >= min)) return 'min';
  if (max !== undefined && !(typeof value === 'number' && value <= max)) return 'max';
  if (oneOf && !(oneOf as unknown[]).includes(value)) return 'oneOf';
  return noneOf && isAmong(value, noneOf) ? 'noneOf' : undefined;
}

/** In characters, as JSON Schema and CEL count them. */
export function lengthOf(text: string): number {
  return text.length - (text.match(/[\ud800-\udbff]/g)?.length ?? 0);
}

/** What is left out gets the other system's default, which for a refund may be everything. */
export function isRequired({ min, max, oneOf, optional }: ArgumentLimit): boolean {
  return !optional && (min ?? max ?? oneOf) !== undefined;
}

/** A value of a type that the limit cannot judge breaks it. Each item of a list is held to the limit. */
export function breachOf(limit: ArgumentLimit, input: unknown, argument: string): Breach | undefined {
  const { maxLength } = limit;
  const value = Object.hasOwn(input as JsonObject, argument) ? (input as JsonObject)[argument] : undefined;
  if (value === undefined || value === null) return isRequired(limit) ? 'missing' : undefined;
  if (maxLength !== undefined) {
    const length = typeof value === 'string' ? lengthOf(value) : Array.isArray(value) ? value.length : Infinity;
    if (length > maxLength) return 'maxLength';
  }
  for (const item of Array.isArray(value) ? value : [value]) {
    const breach = breachOfItem(limit, item);
    if (breach) return breach;
  }
  return undefined;
}
