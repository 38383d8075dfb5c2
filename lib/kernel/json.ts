import { z } from 'zod';
import { LIMITS } from './limits';
import { isStorable } from './text';
import type { Json, JsonObject } from './tool';

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isPlainJson(value: unknown, levelsLeft: number): boolean {
  if (typeof value === 'string') return isStorable(value);
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value !== 'object' || value === null) return true;
  return (
    levelsLeft > 0 &&
    Object.entries(value).every(([name, member]) => isStorable(name) && isPlainJson(member, levelsLeft - 1))
  );
}

/** A tool's input before its own schema sees it: an object that can be hashed and walked. */
export const toolInputSchema = z
  .unknown()
  .refine((value): boolean => isJsonObject(value), {
    error: 'input.notAnObject',
    abort: true,
  })
  .refine((value) => isPlainJson(value, LIMITS.inputNestingLevels), {
    error: 'input.notPlainJson',
    params: { limit: LIMITS.inputNestingLevels },
  })
  .meta({ type: 'object' }) as z.ZodType<Json, Json>;

/** Every text in a JSON value, member names included. */
export function* textsIn(value: unknown): Generator<string> {
  if (typeof value === 'string') yield value;
  if (typeof value !== 'object' || value === null) return;
  for (const [name, member] of Object.entries(value)) {
    yield name;
    yield* textsIn(member);
  }
}
