import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Answer } from './driver';

/** Throws unless each answer is `done` and has its own file. `expected` counts the cycles of earlier rounds too. */
export function checkResults(folder: string, answers: Answer[], expected: number): void {
  for (const { key, actionId, state } of answers) {
    if (state !== 'done') throw new Error(`The cycle of ${key} ended as ${state}, not as done.`);
    const file = join(folder, `${key}.json`);
    const text = readFileSync(file, 'utf8');
    const result = JSON.parse(text) as Record<string, unknown>;
    if (result.ticketKey !== key || result.actionId !== actionId || !result.category || !result.recommendation) {
      throw new Error(`${file} is not the result of ${key} and ${actionId}: ${text}`);
    }
  }
  const found = readdirSync(folder).length;
  if (found !== expected) throw new Error(`${folder} holds ${found} files after ${expected} cycles.`);
}
