import { mkdirSync } from 'node:fs';
import type { Logger } from 'pino';
import * as access from './access/verbs';
import * as audit from './audit/verbs';
import { openConnectors } from './connectors/connectors';
import { gateChanges } from './evals/gate';
import * as evals from './evals/verbs';
import { noteOffer } from './harness/offers';
import * as harness from './harness/verbs';
import * as insights from './insights/verbs';
import * as inbox from './inbox/verbs';
import { DEFAULT_WORKSPACE, type Core } from './kernel/context';
import { isLabWorkspace } from './kernel/lab';
import { createServerLog } from './log/server-log';
import { openModel } from './models/model';
import type { ModelSettings } from './models/settings';
import { labTools } from './lab/tools';
import * as lab from './lab/verbs';
import * as notifications from './notifications/verbs';
import * as policy from './policy/verbs';
import * as skills from './skills/verbs';
import { openStore } from './storage/open';
import * as tickets from './tickets/verbs';
import * as views from './views/verbs';
import { builtInTools } from './workflow/built-in-tools';
import { createWorkspace } from './workflow/create-workspace';
import * as workflow from './workflow/verbs';

/** Everything that a way in may call. */
export const verbs = {
  ...access,
  ...tickets,
  ...skills,
  ...policy,
  ...harness,
  ...workflow,
  ...notifications,
  ...insights,
  ...audit,
  ...inbox,
  ...views,
  ...lab,
  ...evals,
};

export type Verbs = typeof verbs;

export interface CoreSettings {
  dataDir: string;
  /** A PostgreSQL database, in place of the data folder's SQLite file. */
  databaseUrl?: string;
  now?: () => number;
  logger?: Logger;
  /** For the usual logger. */
  logLevel?: string;
  /** Fills `${NAME}` in `connectors.json`. */
  environment?: NodeJS.ProcessEnv;
  /** Without one, the classification rules are the whole skill. */
  model?: ModelSettings;
  webhooks?: Core['webhooks'];
  /** False to try a change on the workspace's saved cases alone. The shipped ones only inform, and take a moment. */
  shippedCases?: boolean;
  /** False to take the data as it is found, and not create the default workspace where it is missing. */
  setUp?: boolean;
}

/** Opens the data folder, creating and migrating it if need be. */
export async function openCore(settings: CoreSettings): Promise<Core> {
  const { dataDir, now = Date.now, logger = createServerLog(settings.logLevel) } = settings;
  // Tickets, sign-in sessions and results live here, so other accounts on the machine are kept out.
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const store = await openStore(dataDir, settings.databaseUrl);
  const connectors = openConnectors(dataDir, settings.environment ?? process.env, {
    logger,
    onListed: (connector, offer) => noteOffer(core, connector, offer),
  });
  const model = settings.model && openModel(settings.model, logger);
  const forLab = labTools(dataDir);
  const core: Core = {
    store,
    now,
    logger,
    dataDir,
    connectors,
    webhooks: settings.webhooks ?? { networks: [] },
    modelOf: (workspaceId) => (workspaceId === DEFAULT_WORKSPACE ? model : undefined),
    tryChange: gateChanges({ withShipped: settings.shippedCases ?? true }),
    tools: builtInTools(dataDir, () => core),
    toolsOf: (workspaceId) => (isLabWorkspace(workspaceId) ? forLab : core.tools),
  };
  if (settings.setUp ?? true) await createWorkspace(core, DEFAULT_WORKSPACE);
  return core;
}
