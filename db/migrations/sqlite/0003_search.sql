-- The index over search_entries.terms. The terms come ready cut, so it only splits at spaces, and it keeps no text.
CREATE VIRTUAL TABLE search_index USING fts5(terms, content = '', columnsize = 0, detail = none, tokenize = 'ascii');

-- A row of the index is numbered by its shelf in the high bits and its seq in the low 40, so that the entries of one
-- kind in one workspace lie together, in the order of the log.
CREATE TABLE search_shelves (id INTEGER PRIMARY KEY, workspace_id TEXT NOT NULL, kind TEXT NOT NULL, UNIQUE (workspace_id, kind));

CREATE TRIGGER search_entries_insert AFTER INSERT ON search_entries BEGIN
  INSERT INTO search_shelves (workspace_id, kind) SELECT NEW.workspace_id, NEW.kind
  WHERE NOT EXISTS (SELECT 1 FROM search_shelves WHERE workspace_id = NEW.workspace_id AND kind = NEW.kind);
  INSERT INTO search_index (rowid, terms)
  VALUES ((SELECT id << 40 FROM search_shelves WHERE workspace_id = NEW.workspace_id AND kind = NEW.kind) + NEW.seq, NEW.terms);
END;

CREATE TRIGGER search_entries_update AFTER UPDATE ON search_entries BEGIN
  INSERT INTO search_index (search_index, rowid, terms)
  VALUES ('delete', (SELECT id << 40 FROM search_shelves WHERE workspace_id = OLD.workspace_id AND kind = OLD.kind) + OLD.seq, OLD.terms);
  INSERT INTO search_index (rowid, terms)
  VALUES ((SELECT id << 40 FROM search_shelves WHERE workspace_id = NEW.workspace_id AND kind = NEW.kind) + NEW.seq, NEW.terms);
END;

CREATE TRIGGER search_entries_delete AFTER DELETE ON search_entries BEGIN
  INSERT INTO search_index (search_index, rowid, terms)
  VALUES ('delete', (SELECT id << 40 FROM search_shelves WHERE workspace_id = OLD.workspace_id AND kind = OLD.kind) + OLD.seq, OLD.terms);
  DELETE FROM search_shelves WHERE workspace_id = OLD.workspace_id AND kind = OLD.kind
  AND NOT EXISTS (SELECT 1 FROM search_entries WHERE workspace_id = OLD.workspace_id AND kind = OLD.kind);
END;
