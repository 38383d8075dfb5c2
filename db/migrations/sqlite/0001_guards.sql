-- The harness is the only path to an effect. These triggers hold its rules against a fault in that code too.

CREATE TRIGGER events_only_grow_update BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'the log only grows'); END;
CREATE TRIGGER decisions_only_grow_update BEFORE UPDATE ON decisions BEGIN SELECT RAISE(ABORT, 'decisions only grow'); END;
CREATE TRIGGER keys_never_expire_update BEFORE UPDATE ON idempotency_keys BEGIN SELECT RAISE(ABORT, 'idempotency keys never change'); END;

-- Nothing is deleted, but for a whole lab workspace: its own row goes first, and its record may then follow.
CREATE TRIGGER only_lab_workspaces_go BEFORE DELETE ON workspaces WHEN substr(OLD.id, 1, 4) <> 'lab_'
BEGIN SELECT RAISE(ABORT, 'only a lab workspace can be deleted'); END;
CREATE VIEW kept_actions AS SELECT actions.id FROM actions JOIN workspaces ON workspaces.id = actions.workspace_id;
CREATE TRIGGER events_only_grow_delete BEFORE DELETE ON events
WHEN EXISTS (SELECT 1 FROM workspaces WHERE id = OLD.workspace_id) BEGIN SELECT RAISE(ABORT, 'the log only grows'); END;
CREATE TRIGGER keys_never_expire_delete BEFORE DELETE ON idempotency_keys
WHEN EXISTS (SELECT 1 FROM workspaces WHERE id = OLD.workspace_id) BEGIN SELECT RAISE(ABORT, 'idempotency keys never expire'); END;
CREATE TRIGGER decisions_only_grow_delete BEFORE DELETE ON decisions
WHEN EXISTS (SELECT 1 FROM kept_actions WHERE id = OLD.action_id) BEGIN SELECT RAISE(ABORT, 'decisions only grow'); END;
CREATE TRIGGER cards_never_change_delete BEFORE DELETE ON cards
WHEN EXISTS (SELECT 1 FROM kept_actions WHERE id = OLD.action_id) BEGIN SELECT RAISE(ABORT, 'a card never changes'); END;

-- Erasing a ticket's text is the one exception: it happens once, and leaves the digest.
CREATE TRIGGER cards_never_change_update BEFORE UPDATE ON cards
WHEN OLD.erased_at IS NOT NULL OR NEW.erased_at IS NULL OR NEW.fingerprint <> OLD.fingerprint
BEGIN SELECT RAISE(ABORT, 'a card never changes'); END;
CREATE TRIGGER ticket_versions_never_change BEFORE UPDATE ON ticket_versions
WHEN OLD.erased_at IS NOT NULL OR NEW.erased_at IS NULL OR NEW.digest <> OLD.digest
BEGIN SELECT RAISE(ABORT, 'a ticket version never changes'); END;

-- A search in one text is much quicker here than IN, which builds a table each time that it runs.
CREATE TRIGGER actions_follow_the_table BEFORE UPDATE OF state ON actions
WHEN instr(
  CASE OLD.state
    WHEN 'pending' THEN ' pending applying needs_info rejected expired stale withdrawn unknown '
    WHEN 'needs_info' THEN ' pending rejected expired stale withdrawn unknown '
    WHEN 'applying' THEN ' done failed unknown stale '
    WHEN 'unknown' THEN ' done failed taken_over '
    WHEN 'done' THEN ' rolled_back '
    WHEN 'stale' THEN ' pending '
    WHEN 'expired' THEN ' pending '
    WHEN 'rejected' THEN ' pending '
    WHEN 'failed' THEN ' pending '
    ELSE ''
  END,
  ' ' || NEW.state || ' '
) = 0
BEGIN SELECT RAISE(ABORT, 'not a transition of an action'); END;

CREATE TRIGGER actions_need_approval BEFORE UPDATE OF state ON actions
WHEN NEW.state = 'applying' AND NOT EXISTS (
  SELECT 1 FROM decisions
  WHERE action_id = NEW.id AND revision = NEW.revision AND fingerprint = NEW.fingerprint AND verdict = 'approve'
)
BEGIN SELECT RAISE(ABORT, 'nobody approved this fingerprint'); END;
