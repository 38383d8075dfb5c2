import type { Messages } from 'next-intl';
import type { z } from 'zod';
import { LIMITS } from '@/lib/kernel/limits';
import type { PhraseValues } from '@/lib/kernel/phrase';
import { shorten } from '@/lib/kernel/text';
import { PACK_LIMITS, rulePackSchema } from '@/lib/skills/pack';
import { toPack, type Draft } from './draft';

export type MistakeId = keyof Messages['rules']['mistakes'];

export interface Mistake {
  /** The key of the rule or category at fault, or `WHOLE_PACK`. */
  key: string;
  field?: string;
  id: MistakeId;
  values?: PhraseValues;
}

export const WHOLE_PACK = 'pack';

/** The server takes twice this from a page, which leaves the test bench room for the longest description. */
export const PACK_BYTES = LIMITS.jsonBodyBytes;

const KIB = 1024;
const SHOWN_CHARS = 40;

const BY_PROBLEM: Record<string, MistakeId> = {
  'skills.emptyPhrase': 'emptyPhrase',
  'skills.misplacedStar': 'misplacedStar',
  'skills.noLanguage': 'noLanguage',
  'skills.notACategoryId': 'notACategoryId',
  'skills.notARuleId': 'notARuleId',
  'skills.repeatedId': 'repeatedId',
  'skills.ruleSaysNothing': 'ruleSaysNothing',
  'skills.tooManyPhrases': 'tooManyPhrases',
};

/** The entry and field that a path into the pack, such as rules.3.any.0, leads to. */
export function placeOf(draft: Draft, [part, at, field]: PropertyKey[]): Pick<Mistake, 'key' | 'field'> {
  const entry = part === 'rules' || part === 'categories' ? draft[part][Number(at)] : undefined;
  return entry ? { key: entry.key, field: field?.toString() } : { key: WHOLE_PACK, field: part?.toString() };
}

function explain(issue: z.core.$ZodIssue): Pick<Mistake, 'id' | 'values'> {
  const [part, at] = issue.path;
  const seen = typeof issue.input === 'string' ? shorten(issue.input, SHOWN_CHARS) : '';
  if (part === 'minLength') return { id: 'minLength', values: { limit: PACK_LIMITS.minLength } };
  if (issue.code === 'too_small') return { id: at === undefined ? 'noCategories' : 'noPhrases' };
  if (issue.code === 'too_big') {
    const values = { seen, limit: Number(issue.maximum), part: at === undefined ? String(part) : 'phrases' };
    return { id: issue.origin === 'string' ? 'tooLong' : 'tooMany', values };
  }
  if (issue.code !== 'custom') return { id: 'unusable' };
  if (issue.input === '' && issue.path.at(-1) === 'id') return { id: 'noId' };
  return { id: BY_PROBLEM[issue.message] ?? 'unusable', values: { seen, ...issue.params } };
}

/** All that would make the server refuse the draft, apart from a credential, which only the server can spot. */
export function findMistakes(draft: Draft): Mistake[] {
  const pack = toPack(draft);
  const issues = rulePackSchema.safeParse(pack, { reportInput: true }).error?.issues ?? [];
  const mistakes = issues.map((issue) => ({ ...placeOf(draft, issue.path), ...explain(issue) }));
  const bytes = new TextEncoder().encode(JSON.stringify(pack)).length;
  if (bytes <= PACK_BYTES) return mistakes;
  const values = { size: Math.ceil(bytes / KIB), limit: PACK_BYTES / KIB };
  return [...mistakes, { key: WHOLE_PACK, id: 'tooLarge', values }];
}

/** True of a field that has only not been filled in yet. */
export function isUnfinished({ id }: Mistake): boolean {
  return id === 'noLanguage' || id === 'noPhrases' || id === 'noId';
}
