CREATE TABLE `skill_contents` (
	`digest` text PRIMARY KEY NOT NULL,
	`content` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `skill_versions` (
	`digest` text PRIMARY KEY NOT NULL,
	`files` text NOT NULL,
	`warnings` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `skills` (
	`workspace_id` text NOT NULL,
	`folded_name` text NOT NULL,
	`name` text NOT NULL,
	`digest` text NOT NULL,
	`action_id` text NOT NULL,
	`installed_at` integer NOT NULL,
	PRIMARY KEY(`workspace_id`, `folded_name`)
);
