CREATE TABLE `webhooks` (
	`id` text PRIMARY KEY NOT NULL,
	`workspace_id` text NOT NULL,
	`name` text NOT NULL,
	`format` text NOT NULL,
	`locale` text NOT NULL,
	`topics` text NOT NULL,
	`with_text` integer NOT NULL,
	`origin` text NOT NULL,
	`host` text NOT NULL,
	`sealed` text NOT NULL,
	`position` integer NOT NULL,
	`failures` integer NOT NULL,
	`fault` text,
	`rests_until` integer NOT NULL,
	`gone` integer NOT NULL,
	`owner` text,
	`leased_until` integer NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `deliveries` (
	`id` text PRIMARY KEY NOT NULL,
	`webhook_id` text NOT NULL,
	`seq` integer NOT NULL,
	`message` text NOT NULL,
	`state` text NOT NULL,
	`attempts` integer NOT NULL,
	`outcome` text,
	`due_at` integer NOT NULL,
	`queued_at` integer NOT NULL,
	FOREIGN KEY (`webhook_id`) REFERENCES `webhooks`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `deliveries_order` ON `deliveries` (`webhook_id`,`state`,`seq`);--> statement-breakpoint
CREATE INDEX `deliveries_due` ON `deliveries` (`webhook_id`,`state`,`due_at`,`seq`);--> statement-breakpoint
CREATE TABLE `tallies` (
	`workspace_id` text NOT NULL,
	`span_ms` integer NOT NULL,
	`start` integer NOT NULL,
	`facet` text NOT NULL,
	`subject` text NOT NULL,
	`total` integer NOT NULL,
	`rejected` integer NOT NULL,
	`asked` integer NOT NULL,
	`edited` integer NOT NULL,
	`quick` integer NOT NULL,
	`unheeded` integer NOT NULL,
	`examples` text NOT NULL,
	PRIMARY KEY(`workspace_id`, `span_ms`, `start`, `facet`, `subject`)
);
--> statement-breakpoint
CREATE TABLE `queue_hours` (
	`workspace_id` text NOT NULL,
	`start` integer NOT NULL,
	`peak` integer NOT NULL,
	`waiting` integer NOT NULL,
	`approved` integer NOT NULL,
	`rejected` integer NOT NULL,
	`asked` integer NOT NULL,
	PRIMARY KEY(`workspace_id`, `start`)
);
--> statement-breakpoint
CREATE TABLE `tally_positions` (
	`workspace_id` text PRIMARY KEY NOT NULL,
	`seq` integer NOT NULL,
	`running` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `ticket_files` (
	`workspace_id` text NOT NULL,
	`id` text NOT NULL,
	`name` text NOT NULL,
	`names` text NOT NULL,
	`keyed` integer NOT NULL,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`workspace_id`, `id`)
);
--> statement-breakpoint
CREATE TABLE `ticket_rows` (
	`workspace_id` text NOT NULL,
	`key` text NOT NULL,
	`file_id` text NOT NULL,
	`cells` text NOT NULL,
	`digest` text NOT NULL,
	`seq` integer NOT NULL,
	PRIMARY KEY(`workspace_id`, `key`)
);
--> statement-breakpoint
CREATE INDEX `ticket_rows_file` ON `ticket_rows` (`workspace_id`,`file_id`,`key`);--> statement-breakpoint
CREATE TABLE `skills` (
	`workspace_id` text NOT NULL,
	`folded_name` text NOT NULL,
	`name` text NOT NULL,
	`digest` text NOT NULL,
	`action_id` text NOT NULL,
	`installed_at` integer NOT NULL,
	PRIMARY KEY(`workspace_id`, `folded_name`)
);
--> statement-breakpoint
CREATE TABLE `skill_versions` (
	`digest` text PRIMARY KEY NOT NULL,
	`files` text NOT NULL,
	`warnings` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `skill_contents` (
	`digest` text PRIMARY KEY NOT NULL,
	`content` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `eval_cases` (
	`workspace_id` text NOT NULL,
	`name` text NOT NULL,
	`yaml` text NOT NULL,
	`action_id` text,
	`author_name` text NOT NULL,
	`saved_at` integer NOT NULL,
	PRIMARY KEY(`workspace_id`, `name`)
);
--> statement-breakpoint
CREATE TABLE `eval_runs` (
	`id` text PRIMARY KEY NOT NULL,
	`workspace_id` text NOT NULL,
	`kind` text NOT NULL,
	`status` text NOT NULL,
	`subject` text,
	`passed` integer NOT NULL,
	`failed` integer NOT NULL,
	`actor_name` text NOT NULL,
	`created_at` integer NOT NULL,
	`accepted_by` text,
	`accepted_reason` text,
	`report` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `eval_runs_by_subject` ON `eval_runs` (`workspace_id`,`subject`);--> statement-breakpoint
CREATE TABLE `charges` (
	`action_id` text NOT NULL,
	`total` text NOT NULL,
	`workspace_id` text NOT NULL,
	`actor_id` text NOT NULL,
	`units` integer NOT NULL,
	`waiting` integer NOT NULL,
	`counts_until` integer NOT NULL,
	PRIMARY KEY(`action_id`, `total`)
);
--> statement-breakpoint
CREATE INDEX `charges_window` ON `charges` (`workspace_id`,`total`,`actor_id`,`counts_until`,`waiting`,`units`);--> statement-breakpoint
CREATE TABLE `exposures` (
	`workspace_id` text NOT NULL,
	`seq` integer NOT NULL,
	`actor_id` text NOT NULL,
	`actor_name` text NOT NULL,
	`tool` text NOT NULL,
	`created_at` integer NOT NULL,
	`cleared_seq` integer,
	PRIMARY KEY(`workspace_id`, `seq`)
);
--> statement-breakpoint
CREATE INDEX `exposures_actor` ON `exposures` (`actor_id`,`cleared_seq`);--> statement-breakpoint
CREATE TABLE `inbox_items` (
	`id` text PRIMARY KEY NOT NULL,
	`workspace_id` text NOT NULL,
	`tab` text NOT NULL,
	`risk` integer NOT NULL,
	`agent` text NOT NULL,
	`tool` text NOT NULL,
	`category` text NOT NULL,
	`reason` text NOT NULL,
	`seq` integer NOT NULL,
	`due_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `inbox_order` ON `inbox_items` (`workspace_id`,`tab`,`seq`);--> statement-breakpoint
CREATE INDEX `inbox_by_risk` ON `inbox_items` (`workspace_id`,`tab`,`risk`,`seq`);--> statement-breakpoint
CREATE INDEX `inbox_by_agent` ON `inbox_items` (`workspace_id`,`tab`,`agent`,`seq`);--> statement-breakpoint
CREATE INDEX `inbox_by_tool` ON `inbox_items` (`workspace_id`,`tab`,`tool`,`seq`);--> statement-breakpoint
CREATE INDEX `inbox_by_category` ON `inbox_items` (`workspace_id`,`tab`,`category`,`seq`);--> statement-breakpoint
CREATE INDEX `inbox_by_reason` ON `inbox_items` (`workspace_id`,`tab`,`reason`,`seq`);--> statement-breakpoint
CREATE INDEX `inbox_by_due_at` ON `inbox_items` (`workspace_id`,`tab`,`due_at`,`seq`);--> statement-breakpoint
CREATE TABLE `inbox_tallies` (
	`workspace_id` text NOT NULL,
	`tab` text NOT NULL,
	`risk` integer NOT NULL,
	`agent` text NOT NULL,
	`tool` text NOT NULL,
	`category` text NOT NULL,
	`reason` text NOT NULL,
	`items` integer NOT NULL,
	PRIMARY KEY(`workspace_id`, `tab`, `risk`, `agent`, `tool`, `category`, `reason`)
);
--> statement-breakpoint
CREATE TABLE `inbox_positions` (
	`workspace_id` text PRIMARY KEY NOT NULL,
	`seq` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `search_entries` (
	`workspace_id` text NOT NULL,
	`kind` text NOT NULL,
	`seq` integer NOT NULL,
	`terms` text NOT NULL,
	PRIMARY KEY(`workspace_id`, `kind`, `seq`)
);
--> statement-breakpoint
CREATE TABLE `search_positions` (
	`workspace_id` text PRIMARY KEY NOT NULL,
	`seq` integer NOT NULL
);
--> statement-breakpoint
DROP INDEX `actions_order`;--> statement-breakpoint
CREATE INDEX `actions_order` ON `actions` (`workspace_id`,`seq`,`tool`);--> statement-breakpoint
DROP INDEX `sessions_order`;--> statement-breakpoint
CREATE INDEX `sessions_order` ON `sessions` (`workspace_id`,`seq`,`created_at`,`actor_id`);--> statement-breakpoint
CREATE INDEX `stops_reason` ON `stops` (`workspace_id`,`reason`,`seq`);--> statement-breakpoint
CREATE INDEX `tickets_changed` ON `tickets` (`workspace_id`,`version`) WHERE "tickets"."version" > 1;