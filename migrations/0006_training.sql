CREATE TABLE "cohort_events" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"cohort_id" uuid NOT NULL,
	"series_id" uuid,
	"kind" text NOT NULL,
	"title" text NOT NULL,
	"place" text,
	"start" timestamp with time zone NOT NULL,
	"end" timestamp with time zone NOT NULL,
	CONSTRAINT "events_end_after_they_start" CHECK ("cohort_events"."start" < "cohort_events"."end")
);
--> statement-breakpoint
CREATE TABLE "mentors" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"name" text NOT NULL,
	"title" text NOT NULL,
	"photo_file_id" uuid
);
--> statement-breakpoint
CREATE TABLE "mentorships" (
	"candidate_id" uuid PRIMARY KEY NOT NULL,
	"mentor_id" uuid NOT NULL,
	"recommendation" text
);
--> statement-breakpoint
ALTER TABLE "enrolments" ADD COLUMN "refund" text;--> statement-breakpoint
ALTER TABLE "grades" ADD COLUMN "via" text DEFAULT 'foothold' NOT NULL;--> statement-breakpoint
ALTER TABLE "programmes" ADD COLUMN "moodle_course_id" integer;--> statement-breakpoint
ALTER TABLE "cohort_events" ADD CONSTRAINT "cohort_events_cohort_id_cohorts_id_fk" FOREIGN KEY ("cohort_id") REFERENCES "public"."cohorts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "mentors" ADD CONSTRAINT "mentors_photo_file_id_files_id_fk" FOREIGN KEY ("photo_file_id") REFERENCES "public"."files"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "mentorships" ADD CONSTRAINT "mentorships_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "mentorships" ADD CONSTRAINT "mentorships_mentor_id_mentors_id_fk" FOREIGN KEY ("mentor_id") REFERENCES "public"."mentors"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "cohort_events_cohort_id_start_index" ON "cohort_events" USING btree ("cohort_id","start");--> statement-breakpoint
CREATE INDEX "mentorships_mentor_id_index" ON "mentorships" USING btree ("mentor_id");--> statement-breakpoint
UPDATE programmes SET moodle_course_id = CASE code WHEN 'FullStack' THEN 2 WHEN 'Cyber' THEN 3 END;--> statement-breakpoint
UPDATE enrolments SET status = 'released'
WHERE status = 'withdrawn'
  AND end_reason IN ('The admission was changed.', 'Moved to another cohort.', 'Declined the seat.');
