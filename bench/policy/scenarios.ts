import { join } from 'node:path';
import type { Scenario } from '../benchmark';
import { startWorker } from '../support/worker';
import type { Order } from './worker';

/** The first round of a forecast makes its 100,000 actions. */
const LIMIT_MS = 600_000;

const ROWS: [name: string, title: string, unit: string, atMost: number, Order][] = [
  ['policy-decision', 'A decision with 100 rules', 'µs', 50, { figure: 'decisionUs', rules: 100 }],
  ['forecast', 'A forecast over 100,000 actions, 10 rules', 'ms', 2_000, { figure: 'forecastMs', rules: 10 }],
  ['forecast-wait', 'Longest wait of another request meanwhile', 'ms', 50, { figure: 'longestWaitMs', rules: 10 }],
];

export const POLICY_SCENARIOS: Scenario[] = ROWS.map(([name, title, unit, atMost, order]) => ({
  name,
  title,
  unit,
  goal: { atMost },
  async countersign(folder, { profile }) {
    // The rows share one data folder, so that the actions are made once.
    const dataDir = join(folder, '../../past-actions');
    const worker = await startWorker('policy/worker', [dataDir], profile ? { folder: profile, name } : undefined);
    return { round: () => worker.ask<number>(order, LIMIT_MS), close: worker.close };
  },
}));
