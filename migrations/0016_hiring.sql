CREATE TABLE "feedback_drafts" (
	"interview_id" uuid NOT NULL,
	"author_id" uuid NOT NULL,
	"answers" jsonb NOT NULL,
	CONSTRAINT "feedback_drafts_interview_id_author_id_pk" PRIMARY KEY("interview_id","author_id")
);
--> statement-breakpoint
CREATE TABLE "documents" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"candidate_id" uuid NOT NULL,
	"organization_id" uuid NOT NULL,
	"file_id" uuid NOT NULL,
	"original_id" uuid,
	"note" text,
	"needs_signature" boolean DEFAULT false NOT NULL,
	"submission_key" uuid,
	"sent_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
ALTER TABLE "feedback" ADD COLUMN "deciding" boolean DEFAULT true NOT NULL;--> statement-breakpoint
ALTER TABLE "feedback" ADD COLUMN "new_meeting" date;--> statement-breakpoint
ALTER TABLE "offers" ADD COLUMN "note" text;--> statement-breakpoint
ALTER TABLE "offers" ADD COLUMN "made_by_id" uuid;--> statement-breakpoint
ALTER TABLE "offers" ADD COLUMN "ended_by" text;--> statement-breakpoint
ALTER TABLE "feedback_drafts" ADD CONSTRAINT "feedback_drafts_interview_id_interviews_id_fk" FOREIGN KEY ("interview_id") REFERENCES "public"."interviews"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "feedback_drafts" ADD CONSTRAINT "feedback_drafts_author_id_users_id_fk" FOREIGN KEY ("author_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "documents" ADD CONSTRAINT "documents_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "documents" ADD CONSTRAINT "documents_organization_id_organizations_id_fk" FOREIGN KEY ("organization_id") REFERENCES "public"."organizations"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "documents" ADD CONSTRAINT "documents_file_id_files_id_fk" FOREIGN KEY ("file_id") REFERENCES "public"."files"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "documents" ADD CONSTRAINT "documents_original_id_documents_id_fk" FOREIGN KEY ("original_id") REFERENCES "public"."documents"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "documents_candidate_id_index" ON "documents" USING btree ("candidate_id");--> statement-breakpoint
CREATE INDEX "documents_organization_id_index" ON "documents" USING btree ("organization_id");--> statement-breakpoint
CREATE INDEX "documents_original_id_index" ON "documents" USING btree ("original_id");--> statement-breakpoint
CREATE INDEX "documents_file_id_index" ON "documents" USING btree ("file_id");--> statement-breakpoint
ALTER TABLE "offers" ADD CONSTRAINT "offers_made_by_id_users_id_fk" FOREIGN KEY ("made_by_id") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "offers_organization_id_index" ON "offers" USING btree ("organization_id");--> statement-breakpoint
CREATE INDEX "offers_requirement_id_index" ON "offers" USING btree ("requirement_id");--> statement-breakpoint
CREATE UNIQUE INDEX "one_standing_hire" ON "placements" USING btree ("candidate_id") WHERE "placements"."offer_id" is not null and "placements"."ending" is null;