// The harness is the only path to an effect. These triggers hold its rules against a fault in that code too.
// Each engine installs them after it migrates, so a change here needs a migration, which may be empty.
import { TRANSITIONS } from './transitions';

export interface Guard {
  name: string;
  table: string;
  before: 'UPDATE' | 'UPDATE OF state' | 'DELETE';
  /** In SQL that both engines have. */
  when: string;
  message: string;
}

// Nothing is deleted, but for a whole lab workspace: its own row goes first, and its record may then follow.
const WORKSPACE_IS_KEPT = 'EXISTS (SELECT 1 FROM workspaces WHERE id = OLD.workspace_id)';
const ACTION_IS_KEPT = `EXISTS (
  SELECT 1 FROM actions JOIN workspaces ON workspaces.id = actions.workspace_id WHERE actions.id = OLD.action_id)`;

function onlyGrows(table: string, message: string, kept: string, changed = 'TRUE'): Guard[] {
  return [
    { name: `${table}_update`, table, before: 'UPDATE', when: changed, message },
    { name: `${table}_delete`, table, before: 'DELETE', when: kept, message },
  ];
}

/** Erasing a ticket's text is the one change that is allowed: it happens once, and leaves the digest. */
function otherThanErasure(digest: string): string {
  return `OLD.erased_at IS NOT NULL OR NEW.erased_at IS NULL OR NEW.${digest} <> OLD.${digest}`;
}

/** SQLite would build a table for an IN each time that it runs. */
const IS_TRANSITION = Object.entries(TRANSITIONS)
  .filter(([, next]) => next.length > 0)
  .map(([state, next]) => `WHEN '${state}' THEN ${next.map((to) => `NEW.state = '${to}'`).join(' OR ')}`)
  .join(' ');

export const GUARDS: Guard[] = [
  ...onlyGrows('events', 'the log only grows', WORKSPACE_IS_KEPT),
  ...onlyGrows('decisions', 'decisions only grow', ACTION_IS_KEPT),
  ...onlyGrows('idempotency_keys', 'idempotency keys never change or expire', WORKSPACE_IS_KEPT),
  ...onlyGrows('cards', 'a card never changes', ACTION_IS_KEPT, otherThanErasure('fingerprint')),
  ...onlyGrows('ticket_versions', 'a ticket version never changes', WORKSPACE_IS_KEPT, otherThanErasure('digest')),
  {
    name: 'only_lab_workspaces_go',
    table: 'workspaces',
    before: 'DELETE',
    when: `substr(OLD.id, 1, 4) <> 'lab_'`,
    message: 'only a lab workspace can be deleted',
  },
  {
    name: 'transitions',
    table: 'actions',
    before: 'UPDATE OF state',
    when: `NOT (CASE OLD.state ${IS_TRANSITION} ELSE FALSE END)`,
    message: 'not a transition of an action',
  },
  {
    name: 'unapproved',
    table: 'actions',
    before: 'UPDATE OF state',
    when: `NEW.state = 'applying' AND NOT EXISTS (
      SELECT 1 FROM decisions
      WHERE action_id = NEW.id AND revision = NEW.revision AND fingerprint = NEW.fingerprint AND verdict = 'approve')`,
    message: 'nobody approved this fingerprint',
  },
];
