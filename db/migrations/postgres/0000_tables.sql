CREATE TABLE "workspaces" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"policy_version" bigint NOT NULL,
	"rules_version" bigint NOT NULL,
	"tools_version" bigint NOT NULL,
	"contract_version" bigint NOT NULL,
	"halts" text NOT NULL,
	"created_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "settings" (
	"workspace_id" text COLLATE "C" NOT NULL,
	"kind" text COLLATE "C" NOT NULL,
	"version" bigint NOT NULL,
	"body" text COLLATE "C" NOT NULL,
	"author_name" text COLLATE "C" NOT NULL,
	"created_at" bigint NOT NULL,
	CONSTRAINT "settings_workspace_id_kind_version_pk" PRIMARY KEY("workspace_id","kind","version")
);
--> statement-breakpoint
CREATE TABLE "actors" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"workspace_id" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"folded_name" text COLLATE "C" NOT NULL,
	"role" text COLLATE "C" NOT NULL,
	"user_id" text COLLATE "C",
	"created_at" bigint NOT NULL,
	"removed_at" bigint
);
--> statement-breakpoint
CREATE TABLE "tokens" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"digest" text COLLATE "C" NOT NULL,
	"actor_id" text COLLATE "C" NOT NULL,
	"hint" text COLLATE "C" NOT NULL,
	"created_at" bigint NOT NULL,
	"revoked_at" bigint
);
--> statement-breakpoint
CREATE TABLE "links" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"digest" text COLLATE "C" NOT NULL,
	"workspace_id" text COLLATE "C" NOT NULL,
	"kind" text COLLATE "C" NOT NULL,
	"role" text COLLATE "C" NOT NULL,
	"actor_id" text COLLATE "C",
	"created_by_id" text COLLATE "C" NOT NULL,
	"created_at" bigint NOT NULL,
	"expires_at" bigint NOT NULL,
	"ended_at" bigint
);
--> statement-breakpoint
CREATE TABLE "auth_users" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"created_at" bigint NOT NULL,
	"updated_at" bigint NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"email" text COLLATE "C" NOT NULL,
	"email_verified" boolean NOT NULL,
	"image" text COLLATE "C"
);
--> statement-breakpoint
CREATE TABLE "auth_sessions" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"created_at" bigint NOT NULL,
	"updated_at" bigint NOT NULL,
	"user_id" text COLLATE "C" NOT NULL,
	"token" text COLLATE "C" NOT NULL,
	"expires_at" bigint NOT NULL,
	"ip_address" text COLLATE "C",
	"user_agent" text COLLATE "C"
);
--> statement-breakpoint
CREATE TABLE "auth_accounts" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"created_at" bigint NOT NULL,
	"updated_at" bigint NOT NULL,
	"user_id" text COLLATE "C" NOT NULL,
	"account_id" text COLLATE "C" NOT NULL,
	"provider_id" text COLLATE "C" NOT NULL,
	"password" text COLLATE "C",
	"access_token" text COLLATE "C",
	"refresh_token" text COLLATE "C",
	"id_token" text COLLATE "C",
	"access_token_expires_at" bigint,
	"refresh_token_expires_at" bigint,
	"scope" text COLLATE "C"
);
--> statement-breakpoint
CREATE TABLE "auth_verifications" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"created_at" bigint NOT NULL,
	"updated_at" bigint NOT NULL,
	"identifier" text COLLATE "C" NOT NULL,
	"value" text COLLATE "C" NOT NULL,
	"expires_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "webhooks" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"workspace_id" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"format" text COLLATE "C" NOT NULL,
	"locale" text COLLATE "C" NOT NULL,
	"topics" text NOT NULL,
	"with_text" boolean NOT NULL,
	"origin" text COLLATE "C" NOT NULL,
	"host" text COLLATE "C" NOT NULL,
	"sealed" text COLLATE "C" NOT NULL,
	"position" bigint NOT NULL,
	"failures" bigint NOT NULL,
	"fault" text,
	"rests_until" bigint NOT NULL,
	"gone" boolean NOT NULL,
	"owner" text COLLATE "C",
	"leased_until" bigint NOT NULL,
	"created_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "deliveries" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"webhook_id" text COLLATE "C" NOT NULL,
	"seq" bigint NOT NULL,
	"message" text NOT NULL,
	"state" text COLLATE "C" NOT NULL,
	"attempts" bigint NOT NULL,
	"outcome" text,
	"due_at" bigint NOT NULL,
	"queued_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "tallies" (
	"workspace_id" text COLLATE "C" NOT NULL,
	"span_ms" bigint NOT NULL,
	"start" bigint NOT NULL,
	"facet" text COLLATE "C" NOT NULL,
	"subject" text COLLATE "C" NOT NULL,
	"total" bigint NOT NULL,
	"rejected" bigint NOT NULL,
	"asked" bigint NOT NULL,
	"edited" bigint NOT NULL,
	"quick" bigint NOT NULL,
	"unheeded" bigint NOT NULL,
	"examples" text NOT NULL,
	CONSTRAINT "tallies_workspace_id_span_ms_start_facet_subject_pk" PRIMARY KEY("workspace_id","span_ms","start","facet","subject")
);
--> statement-breakpoint
CREATE TABLE "queue_hours" (
	"workspace_id" text COLLATE "C" NOT NULL,
	"start" bigint NOT NULL,
	"peak" bigint NOT NULL,
	"waiting" bigint NOT NULL,
	"approved" bigint NOT NULL,
	"rejected" bigint NOT NULL,
	"asked" bigint NOT NULL,
	CONSTRAINT "queue_hours_workspace_id_start_pk" PRIMARY KEY("workspace_id","start")
);
--> statement-breakpoint
CREATE TABLE "tally_positions" (
	"workspace_id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"seq" bigint NOT NULL,
	"running" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "tickets" (
	"workspace_id" text COLLATE "C" NOT NULL,
	"folded_key" text COLLATE "C" NOT NULL,
	"key" text COLLATE "C" NOT NULL,
	"version" bigint NOT NULL,
	"seq" bigint NOT NULL,
	"kind" text COLLATE "C" NOT NULL,
	CONSTRAINT "tickets_workspace_id_folded_key_pk" PRIMARY KEY("workspace_id","folded_key")
);
--> statement-breakpoint
CREATE TABLE "ticket_versions" (
	"workspace_id" text COLLATE "C" NOT NULL,
	"key" text COLLATE "C" NOT NULL,
	"version" bigint NOT NULL,
	"title" text COLLATE "C",
	"description" text COLLATE "C" NOT NULL,
	"risk" text COLLATE "C",
	"source" text COLLATE "C",
	"lowered_from" text COLLATE "C",
	"digest" text COLLATE "C" NOT NULL,
	"author_name" text COLLATE "C" NOT NULL,
	"created_at" bigint NOT NULL,
	"erased_at" bigint,
	CONSTRAINT "ticket_versions_workspace_id_key_version_pk" PRIMARY KEY("workspace_id","key","version")
);
--> statement-breakpoint
CREATE TABLE "ticket_files" (
	"workspace_id" text COLLATE "C" NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"names" text NOT NULL,
	"keyed" boolean NOT NULL,
	"created_at" bigint NOT NULL,
	CONSTRAINT "ticket_files_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
CREATE TABLE "ticket_rows" (
	"workspace_id" text COLLATE "C" NOT NULL,
	"key" text COLLATE "C" NOT NULL,
	"file_id" text COLLATE "C" NOT NULL,
	"cells" text NOT NULL,
	"digest" text COLLATE "C" NOT NULL,
	"seq" bigint NOT NULL,
	CONSTRAINT "ticket_rows_workspace_id_key_pk" PRIMARY KEY("workspace_id","key")
);
--> statement-breakpoint
CREATE TABLE "connector_tools" (
	"workspace_id" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"offered" text COLLATE "C",
	"accepted_digest" text COLLATE "C",
	CONSTRAINT "connector_tools_workspace_id_name_pk" PRIMARY KEY("workspace_id","name")
);
--> statement-breakpoint
CREATE TABLE "tool_definitions" (
	"digest" text COLLATE "C" PRIMARY KEY NOT NULL,
	"body" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "skills" (
	"workspace_id" text COLLATE "C" NOT NULL,
	"folded_name" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"digest" text COLLATE "C" NOT NULL,
	"action_id" text COLLATE "C" NOT NULL,
	"installed_at" bigint NOT NULL,
	CONSTRAINT "skills_workspace_id_folded_name_pk" PRIMARY KEY("workspace_id","folded_name")
);
--> statement-breakpoint
CREATE TABLE "skill_versions" (
	"digest" text COLLATE "C" PRIMARY KEY NOT NULL,
	"files" text NOT NULL,
	"warnings" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "skill_contents" (
	"digest" text COLLATE "C" PRIMARY KEY NOT NULL,
	"content" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "eval_cases" (
	"workspace_id" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"yaml" text COLLATE "C" NOT NULL,
	"action_id" text COLLATE "C",
	"author_name" text COLLATE "C" NOT NULL,
	"saved_at" bigint NOT NULL,
	CONSTRAINT "eval_cases_workspace_id_name_pk" PRIMARY KEY("workspace_id","name")
);
--> statement-breakpoint
CREATE TABLE "eval_runs" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"workspace_id" text COLLATE "C" NOT NULL,
	"kind" text COLLATE "C" NOT NULL,
	"status" text COLLATE "C" NOT NULL,
	"subject" text COLLATE "C",
	"passed" bigint NOT NULL,
	"failed" bigint NOT NULL,
	"actor_name" text COLLATE "C" NOT NULL,
	"created_at" bigint NOT NULL,
	"accepted_by" text COLLATE "C",
	"accepted_reason" text COLLATE "C",
	"report" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sessions" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"workspace_id" text COLLATE "C" NOT NULL,
	"seq" bigint NOT NULL,
	"kind" text COLLATE "C" NOT NULL,
	"actor_id" text COLLATE "C" NOT NULL,
	"actor_name" text COLLATE "C" NOT NULL,
	"ticket_key" text COLLATE "C",
	"ticket_version" bigint,
	"name" text COLLATE "C",
	"state" text COLLATE "C" NOT NULL,
	"stop_id" text COLLATE "C",
	"created_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "actions" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"workspace_id" text COLLATE "C" NOT NULL,
	"seq" bigint NOT NULL,
	"session_id" text COLLATE "C" NOT NULL,
	"actor_id" text COLLATE "C" NOT NULL,
	"actor_name" text COLLATE "C" NOT NULL,
	"tool" text COLLATE "C" NOT NULL,
	"ticket_key" text COLLATE "C",
	"target" text COLLATE "C",
	"idempotency_key" text COLLATE "C",
	"request_digest" text COLLATE "C" NOT NULL,
	"state" text COLLATE "C" NOT NULL,
	"cause" text,
	"revision" bigint NOT NULL,
	"fingerprint" text COLLATE "C" NOT NULL,
	"due_at" bigint,
	"owner" text COLLATE "C",
	"result" text,
	"created_at" bigint NOT NULL,
	"updated_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "cards" (
	"action_id" text COLLATE "C" NOT NULL,
	"revision" bigint NOT NULL,
	"fingerprint" text COLLATE "C" NOT NULL,
	"author_name" text COLLATE "C" NOT NULL,
	"created_at" bigint NOT NULL,
	"body" text COLLATE "C" NOT NULL,
	"erased_at" bigint,
	CONSTRAINT "cards_action_id_revision_pk" PRIMARY KEY("action_id","revision")
);
--> statement-breakpoint
CREATE TABLE "decisions" (
	"action_id" text COLLATE "C" NOT NULL,
	"revision" bigint NOT NULL,
	"reviewer_id" text COLLATE "C" NOT NULL,
	"verdict" text COLLATE "C" NOT NULL,
	"seq" bigint NOT NULL,
	"fingerprint" text COLLATE "C" NOT NULL,
	"reviewer_name" text COLLATE "C" NOT NULL,
	"reason" text COLLATE "C",
	"at" bigint NOT NULL,
	CONSTRAINT "decisions_action_id_revision_reviewer_id_verdict_pk" PRIMARY KEY("action_id","revision","reviewer_id","verdict")
);
--> statement-breakpoint
CREATE TABLE "holds" (
	"workspace_id" text COLLATE "C" NOT NULL,
	"target" text COLLATE "C" NOT NULL,
	"action_id" text COLLATE "C" NOT NULL,
	CONSTRAINT "holds_workspace_id_target_pk" PRIMARY KEY("workspace_id","target")
);
--> statement-breakpoint
CREATE TABLE "rejections" (
	"workspace_id" text COLLATE "C" NOT NULL,
	"target" text COLLATE "C" NOT NULL,
	"seq" bigint NOT NULL,
	"action_id" text COLLATE "C" NOT NULL,
	"reviewer_name" text COLLATE "C" NOT NULL,
	"reason" text COLLATE "C" NOT NULL,
	CONSTRAINT "rejections_workspace_id_target_seq_pk" PRIMARY KEY("workspace_id","target","seq")
);
--> statement-breakpoint
CREATE TABLE "stops" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"workspace_id" text COLLATE "C" NOT NULL,
	"seq" bigint NOT NULL,
	"session_id" text COLLATE "C" NOT NULL,
	"actor_id" text COLLATE "C" NOT NULL,
	"ticket_key" text COLLATE "C",
	"ticket_version" bigint,
	"reason" text COLLATE "C" NOT NULL,
	"why" text NOT NULL,
	"held" text,
	"action_id" text COLLATE "C",
	"created_at" bigint NOT NULL,
	"resolution" text COLLATE "C"
);
--> statement-breakpoint
CREATE TABLE "idempotency_keys" (
	"workspace_id" text COLLATE "C" NOT NULL,
	"key" text COLLATE "C" NOT NULL,
	"actor_id" text COLLATE "C" NOT NULL,
	"seq" bigint NOT NULL,
	"call_digest" text COLLATE "C" NOT NULL,
	"session_id" text COLLATE "C" NOT NULL,
	"action_id" text COLLATE "C",
	"stop_id" text COLLATE "C",
	CONSTRAINT "idempotency_keys_workspace_id_key_actor_id_pk" PRIMARY KEY("workspace_id","key","actor_id")
);
--> statement-breakpoint
CREATE TABLE "charges" (
	"action_id" text COLLATE "C" NOT NULL,
	"total" text COLLATE "C" NOT NULL,
	"workspace_id" text COLLATE "C" NOT NULL,
	"actor_id" text COLLATE "C" NOT NULL,
	"units" bigint NOT NULL,
	"waiting" boolean NOT NULL,
	"counts_until" bigint NOT NULL,
	CONSTRAINT "charges_action_id_total_pk" PRIMARY KEY("action_id","total")
);
--> statement-breakpoint
CREATE TABLE "exposures" (
	"workspace_id" text COLLATE "C" NOT NULL,
	"seq" bigint NOT NULL,
	"actor_id" text COLLATE "C" NOT NULL,
	"actor_name" text COLLATE "C" NOT NULL,
	"tool" text COLLATE "C" NOT NULL,
	"created_at" bigint NOT NULL,
	"cleared_seq" bigint,
	CONSTRAINT "exposures_workspace_id_seq_pk" PRIMARY KEY("workspace_id","seq")
);
--> statement-breakpoint
CREATE TABLE "inbox_items" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"workspace_id" text COLLATE "C" NOT NULL,
	"tab" text COLLATE "C" NOT NULL,
	"risk" bigint NOT NULL,
	"agent" text COLLATE "C" NOT NULL,
	"tool" text COLLATE "C" NOT NULL,
	"category" text COLLATE "C" NOT NULL,
	"reason" text COLLATE "C" NOT NULL,
	"seq" bigint NOT NULL,
	"due_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "inbox_tallies" (
	"workspace_id" text COLLATE "C" NOT NULL,
	"tab" text COLLATE "C" NOT NULL,
	"risk" bigint NOT NULL,
	"agent" text COLLATE "C" NOT NULL,
	"tool" text COLLATE "C" NOT NULL,
	"category" text COLLATE "C" NOT NULL,
	"reason" text COLLATE "C" NOT NULL,
	"items" bigint NOT NULL,
	CONSTRAINT "inbox_tallies_pk" PRIMARY KEY("workspace_id","tab","risk","agent","tool","category","reason")
);
--> statement-breakpoint
CREATE TABLE "inbox_positions" (
	"workspace_id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"seq" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "events" (
	"workspace_id" text COLLATE "C" NOT NULL,
	"seq" bigint NOT NULL,
	"type" text COLLATE "C" NOT NULL,
	"session_id" text COLLATE "C",
	"action_id" text COLLATE "C",
	"trace_id" text COLLATE "C" NOT NULL,
	"hash" text COLLATE "C" NOT NULL,
	"body" text COLLATE "C" NOT NULL,
	CONSTRAINT "events_workspace_id_seq_pk" PRIMARY KEY("workspace_id","seq")
);
--> statement-breakpoint
CREATE TABLE "search_entries" (
	"workspace_id" text COLLATE "C" NOT NULL,
	"kind" text COLLATE "C" NOT NULL,
	"seq" bigint NOT NULL,
	"terms" text COLLATE "C" NOT NULL,
	CONSTRAINT "search_entries_workspace_id_kind_seq_pk" PRIMARY KEY("workspace_id","kind","seq")
);
--> statement-breakpoint
CREATE TABLE "search_positions" (
	"workspace_id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"seq" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "classes" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"trainer_id" text COLLATE "C" NOT NULL,
	"alone" boolean NOT NULL,
	"seat_limit" bigint NOT NULL,
	"code" text COLLATE "C",
	"code_expires_at" bigint NOT NULL,
	"clock" text NOT NULL,
	"announcement" text,
	"tickets" text NOT NULL,
	"created_at" bigint NOT NULL,
	"updated_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "seats" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"class_id" text COLLATE "C" NOT NULL,
	"number" bigint NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"folded_name" text COLLATE "C" NOT NULL,
	"language" text COLLATE "C" NOT NULL,
	"workspace_id" text COLLATE "C" NOT NULL,
	"digest" text COLLATE "C" NOT NULL,
	"restore_digest" text COLLATE "C",
	"restore_expires_at" bigint,
	"hand_raised_at" bigint,
	"seen_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "attempts" (
	"workspace_id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"seat_id" text COLLATE "C" NOT NULL,
	"number" bigint NOT NULL,
	"actor_id" text COLLATE "C" NOT NULL,
	"kept" text NOT NULL,
	"created_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "notes" (
	"workspace_id" text COLLATE "C" NOT NULL,
	"seq" bigint NOT NULL,
	"at" bigint NOT NULL,
	"body" text NOT NULL,
	CONSTRAINT "notes_workspace_id_seq_pk" PRIMARY KEY("workspace_id","seq")
);
--> statement-breakpoint
CREATE TABLE "review_grants" (
	"action_id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"workspace_id" text COLLATE "C" NOT NULL,
	"seat_id" text COLLATE "C" NOT NULL,
	"asked_at" bigint NOT NULL
);
--> statement-breakpoint
ALTER TABLE "tokens" ADD CONSTRAINT "tokens_actor_id_actors_id_fk" FOREIGN KEY ("actor_id") REFERENCES "public"."actors"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "auth_sessions" ADD CONSTRAINT "auth_sessions_user_id_auth_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."auth_users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "auth_accounts" ADD CONSTRAINT "auth_accounts_user_id_auth_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."auth_users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "deliveries" ADD CONSTRAINT "deliveries_webhook_id_webhooks_id_fk" FOREIGN KEY ("webhook_id") REFERENCES "public"."webhooks"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "actions" ADD CONSTRAINT "actions_session_id_sessions_id_fk" FOREIGN KEY ("session_id") REFERENCES "public"."sessions"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "cards" ADD CONSTRAINT "cards_action_id_actions_id_fk" FOREIGN KEY ("action_id") REFERENCES "public"."actions"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "decisions" ADD CONSTRAINT "decisions_action_id_actions_id_fk" FOREIGN KEY ("action_id") REFERENCES "public"."actions"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "holds" ADD CONSTRAINT "holds_action_id_actions_id_fk" FOREIGN KEY ("action_id") REFERENCES "public"."actions"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "rejections" ADD CONSTRAINT "rejections_action_id_actions_id_fk" FOREIGN KEY ("action_id") REFERENCES "public"."actions"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "stops" ADD CONSTRAINT "stops_session_id_sessions_id_fk" FOREIGN KEY ("session_id") REFERENCES "public"."sessions"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "idempotency_keys" ADD CONSTRAINT "idempotency_keys_session_id_sessions_id_fk" FOREIGN KEY ("session_id") REFERENCES "public"."sessions"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "seats" ADD CONSTRAINT "seats_class_id_classes_id_fk" FOREIGN KEY ("class_id") REFERENCES "public"."classes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "actors_name" ON "actors" USING btree ("workspace_id","folded_name");--> statement-breakpoint
CREATE UNIQUE INDEX "actors_user" ON "actors" USING btree ("user_id");--> statement-breakpoint
CREATE UNIQUE INDEX "tokens_digest" ON "tokens" USING btree ("digest");--> statement-breakpoint
CREATE INDEX "tokens_actor" ON "tokens" USING btree ("actor_id");--> statement-breakpoint
CREATE UNIQUE INDEX "links_digest" ON "links" USING btree ("digest");--> statement-breakpoint
CREATE UNIQUE INDEX "auth_users_email" ON "auth_users" USING btree ("email");--> statement-breakpoint
CREATE UNIQUE INDEX "auth_sessions_token" ON "auth_sessions" USING btree ("token");--> statement-breakpoint
CREATE INDEX "auth_sessions_user" ON "auth_sessions" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "auth_accounts_user" ON "auth_accounts" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "deliveries_order" ON "deliveries" USING btree ("webhook_id","state","seq");--> statement-breakpoint
CREATE INDEX "deliveries_due" ON "deliveries" USING btree ("webhook_id","state","due_at","seq");--> statement-breakpoint
CREATE UNIQUE INDEX "tickets_order" ON "tickets" USING btree ("workspace_id","seq");--> statement-breakpoint
CREATE INDEX "tickets_kind" ON "tickets" USING btree ("workspace_id","kind");--> statement-breakpoint
CREATE INDEX "tickets_changed" ON "tickets" USING btree ("workspace_id","version") WHERE "tickets"."version" > 1;--> statement-breakpoint
CREATE INDEX "ticket_rows_file" ON "ticket_rows" USING btree ("workspace_id","file_id","key");--> statement-breakpoint
CREATE INDEX "eval_runs_by_subject" ON "eval_runs" USING btree ("workspace_id","subject");--> statement-breakpoint
CREATE INDEX "sessions_order" ON "sessions" USING btree ("workspace_id","seq","created_at","actor_id");--> statement-breakpoint
CREATE INDEX "sessions_ticket" ON "sessions" USING btree ("workspace_id","ticket_key","seq");--> statement-breakpoint
CREATE INDEX "sessions_name" ON "sessions" USING btree ("actor_id","name","seq") WHERE "sessions"."name" is not null;--> statement-breakpoint
CREATE INDEX "sessions_stop" ON "sessions" USING btree ("stop_id") WHERE "sessions"."stop_id" is not null;--> statement-breakpoint
CREATE INDEX "actions_order" ON "actions" USING btree ("workspace_id","seq","tool");--> statement-breakpoint
CREATE INDEX "actions_state" ON "actions" USING btree ("workspace_id","state","seq");--> statement-breakpoint
CREATE INDEX "actions_session" ON "actions" USING btree ("session_id","seq");--> statement-breakpoint
CREATE INDEX "actions_request" ON "actions" USING btree ("request_digest");--> statement-breakpoint
CREATE INDEX "actions_due" ON "actions" USING btree ("due_at") WHERE "actions"."due_at" is not null;--> statement-breakpoint
CREATE INDEX "stops_session" ON "stops" USING btree ("session_id");--> statement-breakpoint
CREATE INDEX "stops_reason" ON "stops" USING btree ("workspace_id","reason","seq");--> statement-breakpoint
CREATE INDEX "stops_open" ON "stops" USING btree ("workspace_id","seq") WHERE "stops"."resolution" is null;--> statement-breakpoint
CREATE INDEX "stops_open_ticket" ON "stops" USING btree ("workspace_id","ticket_key","ticket_version") WHERE "stops"."resolution" is null;--> statement-breakpoint
CREATE INDEX "stops_open_actor" ON "stops" USING btree ("actor_id","reason") WHERE "stops"."resolution" is null;--> statement-breakpoint
CREATE INDEX "keys_order" ON "idempotency_keys" USING btree ("workspace_id","seq");--> statement-breakpoint
CREATE INDEX "charges_window" ON "charges" USING btree ("workspace_id","total","actor_id","counts_until","waiting","units");--> statement-breakpoint
CREATE INDEX "exposures_actor" ON "exposures" USING btree ("actor_id","cleared_seq");--> statement-breakpoint
CREATE INDEX "inbox_order" ON "inbox_items" USING btree ("workspace_id","tab","seq");--> statement-breakpoint
CREATE INDEX "inbox_by_risk" ON "inbox_items" USING btree ("workspace_id","tab","risk","seq");--> statement-breakpoint
CREATE INDEX "inbox_by_agent" ON "inbox_items" USING btree ("workspace_id","tab","agent","seq");--> statement-breakpoint
CREATE INDEX "inbox_by_tool" ON "inbox_items" USING btree ("workspace_id","tab","tool","seq");--> statement-breakpoint
CREATE INDEX "inbox_by_category" ON "inbox_items" USING btree ("workspace_id","tab","category","seq");--> statement-breakpoint
CREATE INDEX "inbox_by_reason" ON "inbox_items" USING btree ("workspace_id","tab","reason","seq");--> statement-breakpoint
CREATE INDEX "inbox_by_due_at" ON "inbox_items" USING btree ("workspace_id","tab","due_at","seq");--> statement-breakpoint
CREATE INDEX "events_session" ON "events" USING btree ("session_id","seq") WHERE "events"."session_id" is not null;--> statement-breakpoint
CREATE INDEX "events_action" ON "events" USING btree ("action_id","seq") WHERE "events"."action_id" is not null;--> statement-breakpoint
CREATE INDEX "events_trace" ON "events" USING btree ("trace_id");--> statement-breakpoint
CREATE UNIQUE INDEX "classes_code" ON "classes" USING btree ("code");--> statement-breakpoint
CREATE UNIQUE INDEX "seats_number" ON "seats" USING btree ("class_id","number");--> statement-breakpoint
CREATE UNIQUE INDEX "seats_name" ON "seats" USING btree ("class_id","folded_name");--> statement-breakpoint
CREATE UNIQUE INDEX "seats_digest" ON "seats" USING btree ("digest");--> statement-breakpoint
CREATE UNIQUE INDEX "seats_workspace" ON "seats" USING btree ("workspace_id");--> statement-breakpoint
CREATE UNIQUE INDEX "seats_restore" ON "seats" USING btree ("restore_digest");--> statement-breakpoint
CREATE UNIQUE INDEX "attempts_seat" ON "attempts" USING btree ("seat_id","number");--> statement-breakpoint
CREATE INDEX "review_grants_seat" ON "review_grants" USING btree ("seat_id");