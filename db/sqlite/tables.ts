import { defineTables } from '../schema';
import { sqliteKit } from '../schema/kit';

export const tables = defineTables(sqliteKit);

// drizzle-kit finds tables only as separate exports.
export const {
  workspaces,
  settings,
  actors,
  tokens,
  links,
  webhooks,
  deliveries,
  authUsers,
  authSessions,
  authAccounts,
  authVerifications,
  tickets,
  ticketVersions,
  connectorTools,
  toolDefinitions,
  skills,
  skillVersions,
  skillContents,
  sessions,
  actions,
  cards,
  decisions,
  charges,
  exposures,
  holds,
  rejections,
  stops,
  idempotencyKeys,
  classes,
  seats,
  attempts,
  notes,
  reviewGrants,
  events,
} = tables;
