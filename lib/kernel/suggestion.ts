import { z } from 'zod';
import { LIMITS } from './limits';
import { idSchema, text } from './text';

export const evidenceSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('rule'), ruleId: idSchema }),
  z.strictObject({ kind: z.literal('quote'), text: text(LIMITS.quoteChars) }),
  z.strictObject({ kind: z.literal('none') }),
]);

export const suggestionSchema = z.strictObject({
  category: idSchema,
  recommendation: text(LIMITS.recommendationChars),
  confidenceNote: text(LIMITS.recommendationChars),
  evidence: z.array(evidenceSchema).max(LIMITS.evidencePieces),
});

export type Evidence = z.output<typeof evidenceSchema>;
export type Suggestion = z.output<typeof suggestionSchema>;

/** Where some words stand in a ticket's description, in UTF-16 units. */
export type Span = [start: number, end: number];

export type CheckedEvidence = Evidence & {
  status: 'verified' | 'not_found' | 'none';
  /** What the server found for it in the description. */
  spans?: Span[];
  /** The category that a cited rule gives. */
  gives?: string;
};

export interface CheckedSuggestion extends Suggestion {
  evidence: CheckedEvidence[];
}

/** The suggestion as it was made, without what the server found. */
export function unchecked({ category, recommendation, confidenceNote, evidence }: CheckedSuggestion): Suggestion {
  return { category, recommendation, confidenceNote, evidence: evidence.map(claimOf) };
}

export function claimOf(piece: CheckedEvidence): Evidence {
  if (piece.kind === 'rule') return { kind: 'rule', ruleId: piece.ruleId };
  return piece.kind === 'quote' ? { kind: 'quote', text: piece.text } : { kind: 'none' };
}
