export const SEARCH_KINDS = ['ticket', 'action', 'session', 'key'] as const;

export type SearchKind = (typeof SEARCH_KINDS)[number];

/** All of these terms. Each holds only letters, digits and marks, and is folded as the entries' terms are. */
export interface TermQuery {
  terms: string[];
  /** Whether the last term also matches any term that starts with it. */
  lastIsPrefix: boolean;
}
