import { accessTables } from './access';
import { connectorTables } from './connectors';
import { evalTables } from './evals';
import { harnessTables } from './harness';
import { insightTables } from './insights';
import { inboxTables } from './inbox';
import type { Kit } from './kit';
import { labTables } from './lab';
import { logTables } from './log';
import { policyTables } from './policy';
import { searchTables } from './search';
import { signInTables } from './sign-in';
import { skillTables } from './skills';
import { ticketTables } from './tickets';
import { webhookTables } from './webhooks';
import { workspaceTables } from './workspaces';

export function defineTables(kit: Kit) {
  return {
    ...workspaceTables(kit),
    ...accessTables(kit),
    ...signInTables(kit),
    ...webhookTables(kit),
    ...insightTables(kit),
    ...ticketTables(kit),
    ...connectorTables(kit),
    ...skillTables(kit),
    ...evalTables(kit),
    ...harnessTables(kit),
    ...policyTables(kit),
    ...inboxTables(kit),
    ...logTables(kit),
    ...searchTables(kit),
    ...labTables(kit),
  };
}

export type Tables = ReturnType<typeof defineTables>;
export type Row<Name extends keyof Tables> = Tables[Name]['$inferSelect'];
