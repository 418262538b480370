CREATE TABLE "erasure_requests" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"email" text,
	"note" text,
	"state" text DEFAULT 'open' NOT NULL,
	"requested_at" timestamp with time zone DEFAULT now() NOT NULL,
	"due_on" date NOT NULL,
	"closed_at" timestamp with time zone,
	"reason" text,
	CONSTRAINT "open_requests_have_an_address" CHECK ("erasure_requests"."state" <> 'open' or "erasure_requests"."email" is not null)
);
--> statement-breakpoint
CREATE TABLE "legal_holds" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"candidate_id" uuid NOT NULL,
	"reason" text NOT NULL,
	"placed_at" timestamp with time zone DEFAULT now() NOT NULL,
	"lifted_at" timestamp with time zone,
	"lift_reason" text
);
--> statement-breakpoint
CREATE TABLE "privacy_visits" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"email" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
ALTER TABLE "mail" ADD COLUMN "traceless" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "legal_holds" ADD CONSTRAINT "legal_holds_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "erasure_requests_email_index" ON "erasure_requests" USING btree ("email");--> statement-breakpoint
CREATE INDEX "legal_holds_candidate_id_index" ON "legal_holds" USING btree ("candidate_id");--> statement-breakpoint
CREATE UNIQUE INDEX "one_standing_hold" ON "legal_holds" USING btree ("candidate_id") WHERE "legal_holds"."lifted_at" is null;--> statement-breakpoint
CREATE INDEX "audit_log_at_id_index" ON "audit_log" USING btree ("at","id");--> statement-breakpoint
CREATE INDEX "audit_log_action_at_index" ON "audit_log" USING btree ("action","at");--> statement-breakpoint
CREATE INDEX "audit_log_actor_id_at_index" ON "audit_log" USING btree ("actor_id","at");--> statement-breakpoint
CREATE INDEX "audit_log_user_id_index" ON "audit_log" USING btree ("user_id") WHERE "audit_log"."user_id" is not null;--> statement-breakpoint
CREATE INDEX "files_user_id_index" ON "files" USING btree ("user_id") WHERE "files"."user_id" is not null;--> statement-breakpoint
CREATE INDEX "mail_user_id_index" ON "mail" USING btree ("user_id") WHERE "mail"."user_id" is not null;--> statement-breakpoint
CREATE INDEX "mail_quotes_index" ON "mail" USING btree ("quotes") WHERE "mail"."quotes" is not null;