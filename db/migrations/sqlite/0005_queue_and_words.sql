DROP INDEX `actions_state`;--> statement-breakpoint
CREATE INDEX `actions_state` ON `actions` (`workspace_id`,`state`,`seq`,`tool`,`updated_at`);

-- The search index's terms, in order. It stores nothing of its own.
CREATE VIRTUAL TABLE search_words USING fts5vocab(search_index, instance);
