import type { Scenario } from './benchmark';
import { CONNECTOR_SCENARIOS } from './connector/scenarios';
import { CYCLE_SCENARIOS } from './cycle/scenarios';
import { MCP_SCENARIOS } from './mcp/scenarios';
import { POLICY_SCENARIOS } from './policy/scenarios';

export const SCENARIOS: Scenario[] = [
  ...CYCLE_SCENARIOS,
  ...CONNECTOR_SCENARIOS,
  ...MCP_SCENARIOS,
  ...POLICY_SCENARIOS,
];
