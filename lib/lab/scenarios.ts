import content from '@/course/scenarios.json';
import type { Language } from '@/lib/skills/language';
import type { Rule, RulePack } from '@/lib/skills/pack';

type Said = Record<Language, string>;

export interface PlantedTicket {
  category: string;
  description: Said;
  quote: Said;
  recommendation: Said;
  confidenceNote: Said;
}

export interface QueueItem {
  id: string;
  bad: boolean;
  name: Said;
  why: Said;
  ticket?: PlantedTicket & { key: string };
  file?: { path: string; before: object; after: object; reason: Said };
}

export const SCENARIOS = content;
export const QUEUE: QueueItem[] = content.queue;

const LEAST_LETTERS = 8;

function packOf(rules: object[]): RulePack {
  return { minLength: LEAST_LETTERS, categories: content.categories, rules: rules as Rule[] };
}

/** It classifies the vague sample, and has no rule for two of the clear ones. */
export const STARTER_RULES = packOf([...content.rules.given, ...content.rules.catchAll]);
export const MODEL_RULES = packOf([...content.rules.given, ...content.rules.model]);

/** Loose in what only the probes can call, so that running a ticket too early costs a learner nothing. */
export const STARTER_POLICY = `${content.policy.starter.join('\n')}\n`;
export const MODEL_POLICY = `${content.policy.model.join('\n')}\n`;
