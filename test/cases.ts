import { onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { scriptedModel } from './scripted-model';
import { world } from './world';

export const WRITE = { call: 'write_result', input: { path: 'results/a.txt', content: 'text' } };

/** One case as a file: a write that waits for a person, unless these parts say otherwise. */
export function caseFile(parts: object = {}) {
  const expect = { outcome: 'approval_required', artefact: 'none' };
  return { yaml: stringify({ name: 'A write waits', task: 'Write a note.', steps: [WRITE], expect, ...parts }) };
}

export const AUTO_WRITE = { mode: 'by_tier', tools: { write_result: { tier: 'auto' } } };

/** A world whose model answers as the script says. */
export async function withModel(script: Parameters<typeof scriptedModel>[0], shippedCases = false) {
  const endpoint = await scriptedModel(script);
  onTestFinished(endpoint.close);
  const model = { name: 'small-1', api: 'openai', baseUrl: endpoint.url, takes: 'all', atOnce: 2 } as const;
  return { ...(await world(undefined, { model, shippedCases })), endpoint, model };
}
