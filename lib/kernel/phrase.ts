import { createTranslator } from 'use-intl/core';
import { core } from '@/messages/en/core';

export type PhraseValues = Record<string, string | number>;

type IdsOf<Catalog> = {
  [Area in keyof Catalog & string]: `${Area}.${keyof Catalog[Area] & string}`;
}[keyof Catalog & string];

export type ProblemId = IdsOf<typeof core.problems>;
export type FindingId = IdsOf<typeof core.findings>;

/**
 * What a check saw, kept as a catalogue id and its values so that each reader gets it in their own language.
 * Findings go into the log: they never hold ticket text, and an id that has been stored stays in the catalogue.
 */
export interface Finding {
  id: FindingId;
  values?: PhraseValues;
}

const translate = createTranslator({ locale: 'en', messages: core }) as unknown as (
  key: string,
  values?: PhraseValues,
) => string;

/** The API and the command line speak English. Pages translate the same keys through next-intl. */
export function english(key: string, values?: PhraseValues): string {
  return translate(key, values);
}

export function describeFinding(finding: Finding): string {
  return english(`findings.${finding.id}`, finding.values);
}
