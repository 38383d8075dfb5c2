import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { LIMITS } from '@/lib/kernel/limits';
import { echo, parse, refuseSecrets } from '@/lib/kernel/parse';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { text } from '@/lib/kernel/text';
import type { Model } from '@/lib/kernel/model';

export interface ModelSettings extends Pick<Model, 'name' | 'takes'> {
  api: 'openai' | 'anthropic';
  baseUrl: string;
  key?: string;
  atOnce: number;
}

const PREFIX = 'COUNTERSIGN_MODEL';
const ANTHROPIC_URL = 'https://api.anthropic.com/v1';
const MOST_AT_ONCE = 64;

function isBaseUrl(value: string): boolean {
  const url = URL.parse(value);
  return url !== null && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname;
}

const variablesSchema = z.strictObject({
  COUNTERSIGN_MODEL: text(LIMITS.fileNameBytes).trim(),
  COUNTERSIGN_MODEL_API: z.enum(['openai', 'anthropic']).default('openai'),
  COUNTERSIGN_MODEL_URL: z.string().refine(isBaseUrl, 'models.notABaseUrl').optional(),
  COUNTERSIGN_MODEL_KEY: z.string().optional(),
  COUNTERSIGN_MODEL_KEY_FILE: z.string().optional(),
  COUNTERSIGN_MODEL_TAKES: z.enum(['all', 'unmatched']).default('all'),
  COUNTERSIGN_MODEL_AT_ONCE: z.coerce.number().int().min(1).max(MOST_AT_ONCE).default(4),
});

/** No message repeats what it was given: that may be the key, in the wrong place. */
function readKey(given: string | undefined, file: string | undefined): Result<string | undefined> {
  if (given !== undefined && file !== undefined) return refuse('invalid_input', 'models.twoKeys');
  let key: string | undefined;
  try {
    key = (file === undefined ? given : readFileSync(file, 'utf8'))?.trim();
  } catch (error) {
    return refuse('invalid_input', 'models.keyFileUnreadable', { code: echo((error as NodeJS.ErrnoException).code) });
  }
  return key === undefined || /^[!-~]+$/.test(key) ? ok(key) : refuse('invalid_input', 'models.notAKey');
}

/** `undefined` where the operator has set up no model. Half a set-up is an error, never a quiet return to the rules. */
export function readModelSettings(environment: NodeJS.ProcessEnv): Result<ModelSettings | undefined> {
  const given = Object.entries(environment).filter(([name, value]) => name.startsWith(PREFIX) && value);
  if (given.length === 0) return ok(undefined);
  const parsed = parse(variablesSchema, Object.fromEntries(given));
  if (!parsed.ok) return parsed;
  const { COUNTERSIGN_MODEL: name, COUNTERSIGN_MODEL_API: api, COUNTERSIGN_MODEL_URL: url, ...rest } = parsed.value;
  // The name goes on cards and into the log.
  const misplaced = refuseSecrets({ COUNTERSIGN_MODEL: name });
  if (misplaced) return misplaced;
  const key = readKey(rest.COUNTERSIGN_MODEL_KEY, rest.COUNTERSIGN_MODEL_KEY_FILE);
  if (!key.ok) return key;
  // Many servers speak OpenAI's format, so none is assumed: tickets go only where the operator has said.
  const baseUrl = url ?? (api === 'anthropic' ? ANTHROPIC_URL : undefined);
  if (baseUrl === undefined) return refuse('invalid_input', 'models.urlMissing');
  if (api === 'anthropic' && key.value === undefined) return refuse('invalid_input', 'models.keyMissing');
  const { COUNTERSIGN_MODEL_TAKES: takes, COUNTERSIGN_MODEL_AT_ONCE: atOnce } = rest;
  return ok({ name, api, baseUrl, key: key.value, takes, atOnce });
}
