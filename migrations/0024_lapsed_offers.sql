ALTER TABLE "stage_events" ADD COLUMN "lapsed_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "offers" ADD COLUMN "lapsed_at" timestamp with time zone;