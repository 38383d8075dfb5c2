import type { Scenario } from './benchmark';
import { CYCLE_SCENARIOS } from './cycle/scenarios';

export const SCENARIOS: Scenario[] = [...CYCLE_SCENARIOS];
