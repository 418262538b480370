CREATE TABLE "admission_cases" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"candidate_id" uuid NOT NULL,
	"programme_id" uuid NOT NULL,
	"state" text NOT NULL,
	"since" timestamp with time zone NOT NULL,
	"application_id" uuid,
	"attempt_id" uuid,
	"cohort_id" uuid,
	CONSTRAINT "one_case_per_programme" UNIQUE("candidate_id","programme_id")
);
--> statement-breakpoint
CREATE TABLE "decision_mails" (
	"outcome" text PRIMARY KEY NOT NULL,
	"subject" text NOT NULL,
	"message" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "extra_time" (
	"candidate_id" uuid PRIMARY KEY NOT NULL,
	"minutes" integer NOT NULL
);
--> statement-breakpoint
ALTER TABLE "attempts" DROP CONSTRAINT "submitted_attempts_are_marked";--> statement-breakpoint
ALTER TABLE "applications" ADD COLUMN "too_early" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "applications" ADD COLUMN "reminded_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "decisions" ADD COLUMN "position" bigint NOT NULL GENERATED ALWAYS AS IDENTITY (sequence name "decisions_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1);--> statement-breakpoint
ALTER TABLE "answers" ADD COLUMN "tests" jsonb;--> statement-breakpoint
ALTER TABLE "answers" ADD COLUMN "test_score" integer;--> statement-breakpoint
ALTER TABLE "answers" ADD COLUMN "hand_score" integer;--> statement-breakpoint
ALTER TABLE "assessment_versions" ADD COLUMN "time_limit_minutes" integer;--> statement-breakpoint
ALTER TABLE "assessment_versions" ADD COLUMN "counts_code" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "attempts" ADD COLUMN "deadline" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "attempts" ADD COLUMN "retake_granted_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "programmes" ADD COLUMN "applications_open" boolean DEFAULT true NOT NULL;--> statement-breakpoint
ALTER TABLE "admission_cases" ADD CONSTRAINT "admission_cases_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "admission_cases" ADD CONSTRAINT "admission_cases_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "admission_cases" ADD CONSTRAINT "admission_cases_application_id_applications_id_fk" FOREIGN KEY ("application_id") REFERENCES "public"."applications"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "admission_cases" ADD CONSTRAINT "admission_cases_attempt_id_attempts_id_fk" FOREIGN KEY ("attempt_id") REFERENCES "public"."attempts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "admission_cases" ADD CONSTRAINT "admission_cases_cohort_id_cohorts_id_fk" FOREIGN KEY ("cohort_id") REFERENCES "public"."cohorts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "extra_time" ADD CONSTRAINT "extra_time_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "admission_cases_state_since_index" ON "admission_cases" USING btree ("state","since");--> statement-breakpoint
CREATE INDEX "attempts_started_at_id_index" ON "attempts" USING btree ("started_at","id");--> statement-breakpoint
ALTER TABLE "attempts" ADD CONSTRAINT "only_submitted_attempts_are_marked" CHECK (num_nulls("attempts"."score", "attempts"."passed") = 2 or num_nulls("attempts"."submitted_at", "attempts"."score", "attempts"."passed") = 0);