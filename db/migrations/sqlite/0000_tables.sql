CREATE TABLE `actions` (
	`id` text PRIMARY KEY NOT NULL,
	`workspace_id` text NOT NULL,
	`seq` integer NOT NULL,
	`session_id` text NOT NULL,
	`actor_id` text NOT NULL,
	`actor_name` text NOT NULL,
	`tool` text NOT NULL,
	`ticket_key` text,
	`target` text,
	`idempotency_key` text,
	`request_digest` text NOT NULL,
	`state` text NOT NULL,
	`cause` text,
	`revision` integer NOT NULL,
	`fingerprint` text NOT NULL,
	`due_at` integer,
	`owner` text,
	`result` text,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	FOREIGN KEY (`session_id`) REFERENCES `sessions`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `actions_order` ON `actions` (`workspace_id`,`seq`);--> statement-breakpoint
CREATE INDEX `actions_state` ON `actions` (`workspace_id`,`state`,`seq`);--> statement-breakpoint
CREATE INDEX `actions_session` ON `actions` (`session_id`,`seq`);--> statement-breakpoint
CREATE INDEX `actions_request` ON `actions` (`request_digest`);--> statement-breakpoint
CREATE INDEX `actions_due` ON `actions` (`due_at`) WHERE "actions"."due_at" is not null;--> statement-breakpoint
CREATE TABLE `actors` (
	`id` text PRIMARY KEY NOT NULL,
	`workspace_id` text NOT NULL,
	`name` text NOT NULL,
	`folded_name` text NOT NULL,
	`role` text NOT NULL,
	`user_id` text,
	`created_at` integer NOT NULL,
	`removed_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `actors_name` ON `actors` (`workspace_id`,`folded_name`);--> statement-breakpoint
CREATE UNIQUE INDEX `actors_user` ON `actors` (`user_id`);--> statement-breakpoint
CREATE TABLE `attempts` (
	`workspace_id` text PRIMARY KEY NOT NULL,
	`seat_id` text NOT NULL,
	`number` integer NOT NULL,
	`actor_id` text NOT NULL,
	`kept` text NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `attempts_seat` ON `attempts` (`seat_id`,`number`);--> statement-breakpoint
CREATE TABLE `auth_accounts` (
	`id` text PRIMARY KEY NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	`user_id` text NOT NULL,
	`account_id` text NOT NULL,
	`provider_id` text NOT NULL,
	`password` text,
	`access_token` text,
	`refresh_token` text,
	`id_token` text,
	`access_token_expires_at` integer,
	`refresh_token_expires_at` integer,
	`scope` text,
	FOREIGN KEY (`user_id`) REFERENCES `auth_users`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `auth_accounts_user` ON `auth_accounts` (`user_id`);--> statement-breakpoint
CREATE TABLE `auth_sessions` (
	`id` text PRIMARY KEY NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	`user_id` text NOT NULL,
	`token` text NOT NULL,
	`expires_at` integer NOT NULL,
	`ip_address` text,
	`user_agent` text,
	FOREIGN KEY (`user_id`) REFERENCES `auth_users`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `auth_sessions_token` ON `auth_sessions` (`token`);--> statement-breakpoint
CREATE INDEX `auth_sessions_user` ON `auth_sessions` (`user_id`);--> statement-breakpoint
CREATE TABLE `auth_users` (
	`id` text PRIMARY KEY NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	`name` text NOT NULL,
	`email` text NOT NULL,
	`email_verified` integer NOT NULL,
	`image` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `auth_users_email` ON `auth_users` (`email`);--> statement-breakpoint
CREATE TABLE `auth_verifications` (
	`id` text PRIMARY KEY NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	`identifier` text NOT NULL,
	`value` text NOT NULL,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `cards` (
	`action_id` text NOT NULL,
	`revision` integer NOT NULL,
	`fingerprint` text NOT NULL,
	`author_name` text NOT NULL,
	`created_at` integer NOT NULL,
	`body` text NOT NULL,
	`erased_at` integer,
	PRIMARY KEY(`action_id`, `revision`),
	FOREIGN KEY (`action_id`) REFERENCES `actions`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `classes` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`trainer_id` text NOT NULL,
	`alone` integer NOT NULL,
	`seat_limit` integer NOT NULL,
	`code` text,
	`code_expires_at` integer NOT NULL,
	`clock` text NOT NULL,
	`announcement` text,
	`tickets` text NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `classes_code` ON `classes` (`code`);--> statement-breakpoint
CREATE TABLE `connector_tools` (
	`workspace_id` text NOT NULL,
	`name` text NOT NULL,
	`offered` text,
	`accepted_digest` text,
	PRIMARY KEY(`workspace_id`, `name`)
);
--> statement-breakpoint
CREATE TABLE `decisions` (
	`action_id` text NOT NULL,
	`revision` integer NOT NULL,
	`reviewer_id` text NOT NULL,
	`verdict` text NOT NULL,
	`seq` integer NOT NULL,
	`fingerprint` text NOT NULL,
	`reviewer_name` text NOT NULL,
	`reason` text,
	`at` integer NOT NULL,
	PRIMARY KEY(`action_id`, `revision`, `reviewer_id`, `verdict`),
	FOREIGN KEY (`action_id`) REFERENCES `actions`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `events` (
	`workspace_id` text NOT NULL,
	`seq` integer NOT NULL,
	`type` text NOT NULL,
	`session_id` text,
	`action_id` text,
	`trace_id` text NOT NULL,
	`hash` text NOT NULL,
	`body` text NOT NULL,
	PRIMARY KEY(`workspace_id`, `seq`)
);
--> statement-breakpoint
CREATE INDEX `events_session` ON `events` (`session_id`,`seq`) WHERE "events"."session_id" is not null;--> statement-breakpoint
CREATE INDEX `events_action` ON `events` (`action_id`,`seq`) WHERE "events"."action_id" is not null;--> statement-breakpoint
CREATE INDEX `events_trace` ON `events` (`trace_id`);--> statement-breakpoint
CREATE TABLE `holds` (
	`workspace_id` text NOT NULL,
	`target` text NOT NULL,
	`action_id` text NOT NULL,
	PRIMARY KEY(`workspace_id`, `target`),
	FOREIGN KEY (`action_id`) REFERENCES `actions`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `idempotency_keys` (
	`workspace_id` text NOT NULL,
	`key` text NOT NULL,
	`actor_id` text NOT NULL,
	`seq` integer NOT NULL,
	`call_digest` text NOT NULL,
	`session_id` text NOT NULL,
	`action_id` text,
	`stop_id` text,
	PRIMARY KEY(`workspace_id`, `key`, `actor_id`),
	FOREIGN KEY (`session_id`) REFERENCES `sessions`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `keys_order` ON `idempotency_keys` (`workspace_id`,`seq`);--> statement-breakpoint
CREATE TABLE `links` (
	`id` text PRIMARY KEY NOT NULL,
	`digest` text NOT NULL,
	`workspace_id` text NOT NULL,
	`kind` text NOT NULL,
	`role` text NOT NULL,
	`actor_id` text,
	`created_by_id` text NOT NULL,
	`created_at` integer NOT NULL,
	`expires_at` integer NOT NULL,
	`ended_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `links_digest` ON `links` (`digest`);--> statement-breakpoint
CREATE TABLE `notes` (
	`workspace_id` text NOT NULL,
	`seq` integer NOT NULL,
	`at` integer NOT NULL,
	`body` text NOT NULL,
	PRIMARY KEY(`workspace_id`, `seq`)
);
--> statement-breakpoint
CREATE TABLE `rejections` (
	`workspace_id` text NOT NULL,
	`target` text NOT NULL,
	`seq` integer NOT NULL,
	`action_id` text NOT NULL,
	`reviewer_name` text NOT NULL,
	`reason` text NOT NULL,
	PRIMARY KEY(`workspace_id`, `target`, `seq`),
	FOREIGN KEY (`action_id`) REFERENCES `actions`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `review_grants` (
	`action_id` text PRIMARY KEY NOT NULL,
	`workspace_id` text NOT NULL,
	`seat_id` text NOT NULL,
	`asked_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `review_grants_seat` ON `review_grants` (`seat_id`);--> statement-breakpoint
CREATE TABLE `seats` (
	`id` text PRIMARY KEY NOT NULL,
	`class_id` text NOT NULL,
	`number` integer NOT NULL,
	`name` text NOT NULL,
	`folded_name` text NOT NULL,
	`language` text NOT NULL,
	`workspace_id` text NOT NULL,
	`digest` text NOT NULL,
	`restore_digest` text,
	`restore_expires_at` integer,
	`hand_raised_at` integer,
	`seen_at` integer NOT NULL,
	FOREIGN KEY (`class_id`) REFERENCES `classes`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `seats_number` ON `seats` (`class_id`,`number`);--> statement-breakpoint
CREATE UNIQUE INDEX `seats_name` ON `seats` (`class_id`,`folded_name`);--> statement-breakpoint
CREATE UNIQUE INDEX `seats_digest` ON `seats` (`digest`);--> statement-breakpoint
CREATE UNIQUE INDEX `seats_workspace` ON `seats` (`workspace_id`);--> statement-breakpoint
CREATE UNIQUE INDEX `seats_restore` ON `seats` (`restore_digest`);--> statement-breakpoint
CREATE TABLE `sessions` (
	`id` text PRIMARY KEY NOT NULL,
	`workspace_id` text NOT NULL,
	`seq` integer NOT NULL,
	`kind` text NOT NULL,
	`actor_id` text NOT NULL,
	`actor_name` text NOT NULL,
	`ticket_key` text,
	`ticket_version` integer,
	`name` text,
	`state` text NOT NULL,
	`stop_id` text,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `sessions_order` ON `sessions` (`workspace_id`,`seq`);--> statement-breakpoint
CREATE INDEX `sessions_ticket` ON `sessions` (`workspace_id`,`ticket_key`,`seq`);--> statement-breakpoint
CREATE INDEX `sessions_name` ON `sessions` (`actor_id`,`name`,`seq`) WHERE "sessions"."name" is not null;--> statement-breakpoint
CREATE INDEX `sessions_stop` ON `sessions` (`stop_id`) WHERE "sessions"."stop_id" is not null;--> statement-breakpoint
CREATE TABLE `settings` (
	`workspace_id` text NOT NULL,
	`kind` text NOT NULL,
	`version` integer NOT NULL,
	`body` text NOT NULL,
	`author_name` text NOT NULL,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`workspace_id`, `kind`, `version`)
);
--> statement-breakpoint
CREATE TABLE `stops` (
	`id` text PRIMARY KEY NOT NULL,
	`workspace_id` text NOT NULL,
	`seq` integer NOT NULL,
	`session_id` text NOT NULL,
	`actor_id` text NOT NULL,
	`ticket_key` text,
	`ticket_version` integer,
	`reason` text NOT NULL,
	`why` text NOT NULL,
	`held` text,
	`action_id` text,
	`created_at` integer NOT NULL,
	`resolution` text,
	FOREIGN KEY (`session_id`) REFERENCES `sessions`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `stops_session` ON `stops` (`session_id`);--> statement-breakpoint
CREATE INDEX `stops_open` ON `stops` (`workspace_id`,`seq`) WHERE "stops"."resolution" is null;--> statement-breakpoint
CREATE INDEX `stops_open_ticket` ON `stops` (`workspace_id`,`ticket_key`,`ticket_version`) WHERE "stops"."resolution" is null;--> statement-breakpoint
CREATE INDEX `stops_open_actor` ON `stops` (`actor_id`,`reason`) WHERE "stops"."resolution" is null;--> statement-breakpoint
CREATE TABLE `ticket_versions` (
	`workspace_id` text NOT NULL,
	`key` text NOT NULL,
	`version` integer NOT NULL,
	`title` text,
	`description` text NOT NULL,
	`risk` text,
	`source` text,
	`lowered_from` text,
	`digest` text NOT NULL,
	`author_name` text NOT NULL,
	`created_at` integer NOT NULL,
	`erased_at` integer,
	PRIMARY KEY(`workspace_id`, `key`, `version`)
);
--> statement-breakpoint
CREATE TABLE `tickets` (
	`workspace_id` text NOT NULL,
	`folded_key` text NOT NULL,
	`key` text NOT NULL,
	`version` integer NOT NULL,
	`seq` integer NOT NULL,
	`kind` text NOT NULL,
	PRIMARY KEY(`workspace_id`, `folded_key`)
);
--> statement-breakpoint
CREATE UNIQUE INDEX `tickets_order` ON `tickets` (`workspace_id`,`seq`);--> statement-breakpoint
CREATE INDEX `tickets_kind` ON `tickets` (`workspace_id`,`kind`);--> statement-breakpoint
CREATE TABLE `tokens` (
	`id` text PRIMARY KEY NOT NULL,
	`digest` text NOT NULL,
	`actor_id` text NOT NULL,
	`hint` text NOT NULL,
	`created_at` integer NOT NULL,
	`revoked_at` integer,
	FOREIGN KEY (`actor_id`) REFERENCES `actors`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `tokens_digest` ON `tokens` (`digest`);--> statement-breakpoint
CREATE INDEX `tokens_actor` ON `tokens` (`actor_id`);--> statement-breakpoint
CREATE TABLE `tool_definitions` (
	`digest` text PRIMARY KEY NOT NULL,
	`body` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `workspaces` (
	`id` text PRIMARY KEY NOT NULL,
	`policy_version` integer NOT NULL,
	`rules_version` integer NOT NULL,
	`tools_version` integer NOT NULL,
	`contract_version` integer NOT NULL,
	`halts` text NOT NULL,
	`created_at` integer NOT NULL
);
