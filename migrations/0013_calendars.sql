CREATE TABLE "calendar_busy_times" (
	"connection_id" uuid NOT NULL,
	"start" timestamp with time zone NOT NULL,
	"end" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "calendar_connections" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"user_id" uuid,
	"sealed_account" text NOT NULL,
	"calendar_hash" text NOT NULL,
	"time_zone" text NOT NULL,
	"connected_at" timestamp with time zone DEFAULT now() NOT NULL,
	"synced_at" timestamp with time zone,
	"due_at" timestamp with time zone DEFAULT now() NOT NULL,
	"failure" text,
	"failing_since" timestamp with time zone,
	"told_at" timestamp with time zone,
	CONSTRAINT "calendar_connections_userId_unique" UNIQUE("user_id")
);
--> statement-breakpoint
CREATE TABLE "calendar_entries" (
	"connection_id" uuid NOT NULL,
	"uid" text NOT NULL,
	"interview_id" uuid NOT NULL,
	"remote_id" text,
	"version" text,
	CONSTRAINT "calendar_entries_connection_id_uid_pk" PRIMARY KEY("connection_id","uid")
);
--> statement-breakpoint
CREATE TABLE "calendar_feeds" (
	"user_id" uuid PRIMARY KEY NOT NULL,
	"token_hash" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "calendar_feeds_tokenHash_unique" UNIQUE("token_hash")
);
--> statement-breakpoint
ALTER TABLE "calendar_busy_times" ADD CONSTRAINT "calendar_busy_times_connection_id_calendar_connections_id_fk" FOREIGN KEY ("connection_id") REFERENCES "public"."calendar_connections"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "calendar_connections" ADD CONSTRAINT "calendar_connections_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "calendar_entries" ADD CONSTRAINT "calendar_entries_connection_id_calendar_connections_id_fk" FOREIGN KEY ("connection_id") REFERENCES "public"."calendar_connections"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "calendar_feeds" ADD CONSTRAINT "calendar_feeds_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "calendar_busy_times_connection_id_index" ON "calendar_busy_times" USING btree ("connection_id");--> statement-breakpoint
CREATE INDEX "calendar_entries_interview_id_index" ON "calendar_entries" USING btree ("interview_id");