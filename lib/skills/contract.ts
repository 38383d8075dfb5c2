// Pages import this module, so it stays free of the store.
import type { Bilingual } from './language';

export const CONTRACT_PARTS = ['input', 'output', 'successCondition', 'failureResult', 'forbiddenActions'] as const;
export const CONTRACT_PART_CHARS = 1_000;

export type ContractPart = (typeof CONTRACT_PARTS)[number];

/** What a workspace says that its classification skill does. It describes the skill, and cannot widen it. */
export type Contract = { name: string; version: string } & Record<ContractPart, Bilingual>;
