DROP INDEX "actions_state";--> statement-breakpoint
CREATE INDEX "actions_state" ON "actions" USING btree ("workspace_id","state","seq","tool","updated_at");