// Pages import this module to check a draft, so it and its imports stay free of Node and of the Chinese tables.
import { z } from 'zod';
import type { ProblemId } from '@/lib/kernel/phrase';
import { anyText } from '@/lib/kernel/text';
import { foldCharacter, isInWord, kindOf } from './characters';
import { inLanguage, type Bilingual } from './language';

export const PACK_LIMITS = {
  minLength: 1_000,
  categories: 50,
  rules: 500,
  phrasesPerList: 300,
  phrases: 10_000,
  phraseChars: 60,
  starsPerPhrase: 2,
  stemLetters: 3,
  idChars: 40,
  labelChars: 80,
  recommendationChars: 1_000,
} as const;

export const STRENGTHS = ['strong', 'weak'] as const;
export const PHRASE_LISTS = ['any', 'also', 'unless'] as const;

export type PhraseList = (typeof PHRASE_LISTS)[number];

function saysSomething(phrase: string): boolean {
  return [...phrase].some((character) => foldCharacter(character).some((folded) => kindOf(folded) !== 'gap'));
}

/** Each `*` forks the search, and short stems fit many words, so both are limited. */
function starsEndWords(phrase: string): boolean {
  if (!phrase.normalize('NFKC').includes('*')) return true;
  const shape = [...phrase]
    .flatMap(foldCharacter)
    .map((character) => (character === '*' ? '*' : isInWord(kindOf(character)) ? 'w' : ' '))
    .join('');
  const stems = shape.split('*').slice(0, -1);
  const stem = 'w'.repeat(PACK_LIMITS.stemLetters);
  return (
    stems.length <= PACK_LIMITS.starsPerPhrase && stems.every((part) => part.endsWith(stem)) && !shape.includes('*w')
  );
}

// Folding is slow by the character, so a phrase that is already too long is not folded.
const IF_SOUND = { when: ({ issues }: z.core.ParsePayload): boolean => issues.length === 0 };

const phraseSchema = anyText(PACK_LIMITS.phraseChars)
  .refine(saysSomething, { ...IF_SOUND, error: 'skills.emptyPhrase' })
  .refine(starsEndWords, {
    ...IF_SOUND,
    error: 'skills.misplacedStar',
    params: { stars: PACK_LIMITS.starsPerPhrase, letters: PACK_LIMITS.stemLetters },
  });
const phrasesSchema = z.array(phraseSchema).max(PACK_LIMITS.phrasesPerList);

function bilingual(maxChars: number): z.ZodType<Bilingual, Bilingual> {
  return z
    .strictObject({ en: anyText(maxChars).optional(), zh: anyText(maxChars).optional() })
    .refine((texts) => inLanguage(texts, 'en') !== '', 'skills.noLanguage');
}

function identifier(form: RegExp, problem: ProblemId): z.ZodString {
  return z
    .string()
    .max(PACK_LIMITS.idChars)
    .refine((id) => form.test(id), problem);
}

const categorySchema = z.strictObject({
  id: identifier(/^[a-z][a-z0-9_]*$/, 'skills.notACategoryId'),
  label: bilingual(PACK_LIMITS.labelChars),
  recommendation: bilingual(PACK_LIMITS.recommendationChars),
});

const ruleSchema = z
  .strictObject({
    id: identifier(/^[A-Z][A-Z0-9_-]*$/, 'skills.notARuleId'),
    category: z.string().max(PACK_LIMITS.idChars).optional(),
    strength: z.enum(STRENGTHS),
    risk: z.literal('high').optional(),
    any: phrasesSchema.min(1),
    also: phrasesSchema.optional(),
    unless: phrasesSchema.optional(),
    recommendation: bilingual(PACK_LIMITS.recommendationChars).optional(),
  })
  .refine(({ category, risk }) => category !== undefined || risk !== undefined, 'skills.ruleSaysNothing');

export const rulePackSchema = z
  .strictObject({
    minLength: z.int().min(1).max(PACK_LIMITS.minLength),
    categories: z.array(categorySchema).min(1).max(PACK_LIMITS.categories),
    rules: z.array(ruleSchema).max(PACK_LIMITS.rules),
  })
  .superRefine((pack, context) => {
    function report(message: ProblemId, path: PropertyKey[], params?: Record<string, number>): void {
      context.addIssue({ code: 'custom', message, path, params });
    }

    for (const part of ['categories', 'rules'] as const) {
      const ids = new Set<string>();
      for (const [at, { id }] of pack[part].entries()) {
        if (ids.has(id)) report('skills.repeatedId', [part, at, 'id']);
        ids.add(id);
      }
    }

    const categories = new Set(pack.categories.map(({ id }) => id));
    let size = 0;
    for (const [at, rule] of pack.rules.entries()) {
      if (rule.category !== undefined && !categories.has(rule.category)) {
        report('skills.unknownCategory', ['rules', at, 'category']);
      }
      for (const list of PHRASE_LISTS) size += rule[list]?.length ?? 0;
    }
    if (size > PACK_LIMITS.phrases) report('skills.tooManyPhrases', ['rules'], { size, limit: PACK_LIMITS.phrases });
  });

export type Category = z.output<typeof categorySchema>;
export type Rule = z.output<typeof ruleSchema>;
export type RulePack = z.output<typeof rulePackSchema>;
