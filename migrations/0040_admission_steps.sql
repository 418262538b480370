CREATE TABLE "admission_plans" (
	"programme_id" uuid PRIMARY KEY NOT NULL,
	"plan" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "eligibility_findings" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"application_id" uuid NOT NULL,
	"rule_id" text NOT NULL,
	"name" text NOT NULL,
	"explanation" text,
	"effect" text NOT NULL,
	"overruled_at" timestamp with time zone,
	"overruled_by" uuid,
	"reason" text
);
--> statement-breakpoint
CREATE TABLE "form_page_counts" (
	"form_id" uuid NOT NULL,
	"page" integer NOT NULL,
	"count" integer NOT NULL,
	CONSTRAINT "form_page_counts_form_id_page_pk" PRIMARY KEY("form_id","page")
);
--> statement-breakpoint
CREATE TABLE "seat_offers" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"candidate_id" uuid NOT NULL,
	"programme_id" uuid NOT NULL,
	"made_at" timestamp with time zone DEFAULT now() NOT NULL,
	"last_day" date,
	"reminded_at" timestamp with time zone,
	"accepted_at" timestamp with time zone,
	"recorded_by" uuid,
	"signed_name" text,
	"signed_text" text,
	"file_id" uuid,
	"ended_at" timestamp with time zone,
	"lapsed" boolean DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE TABLE "step_documents" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"candidate_id" uuid NOT NULL,
	"programme_id" uuid NOT NULL,
	"step_id" text NOT NULL,
	"item_id" text NOT NULL,
	"label" text NOT NULL,
	"file_id" uuid,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "step_documents_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"state" text DEFAULT 'sent' NOT NULL,
	"reason" text,
	"sent_at" timestamp with time zone DEFAULT now() NOT NULL,
	"checked_by" uuid,
	"checked_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "step_nudges" (
	"candidate_id" uuid NOT NULL,
	"programme_id" uuid NOT NULL,
	"step_id" text NOT NULL,
	"due_at" timestamp with time zone NOT NULL,
	CONSTRAINT "step_nudges_candidate_id_programme_id_step_id_due_at_pk" PRIMARY KEY("candidate_id","programme_id","step_id","due_at")
);
--> statement-breakpoint
CREATE TABLE "step_reviews" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"candidate_id" uuid NOT NULL,
	"programme_id" uuid NOT NULL,
	"step_id" text NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "step_reviews_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"reviewer_id" uuid,
	"assigned_at" timestamp with time zone DEFAULT now() NOT NULL,
	"withdrawn_at" timestamp with time zone,
	"scored_at" timestamp with time zone,
	"scores" jsonb,
	"comment" text
);
--> statement-breakpoint
CREATE TABLE "step_visits" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"candidate_id" uuid NOT NULL,
	"programme_id" uuid NOT NULL,
	"step_id" text NOT NULL,
	"kind" text NOT NULL,
	"title" text NOT NULL,
	"reached_at" timestamp with time zone DEFAULT now() NOT NULL,
	"passed_at" timestamp with time zone,
	"how" text,
	"skipped_by" uuid,
	"reason" text
);
--> statement-breakpoint
CREATE TABLE "appointments" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"candidate_id" uuid NOT NULL,
	"programme_id" uuid NOT NULL,
	"step_id" text NOT NULL,
	"session_id" uuid,
	"host_id" uuid,
	"starts_at" timestamp with time zone NOT NULL,
	"ends_at" timestamp with time zone NOT NULL,
	"sequence" integer DEFAULT 0 NOT NULL,
	"place" text,
	"status" text DEFAULT 'booked' NOT NULL,
	"time_zone" text,
	"booked_at" timestamp with time zone DEFAULT now() NOT NULL,
	"last_notice_at" timestamp with time zone,
	"ended_at" timestamp with time zone,
	"note" text
);
--> statement-breakpoint
CREATE TABLE "info_sessions" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"programme_id" uuid,
	"host_id" uuid,
	"starts_at" timestamp with time zone NOT NULL,
	"ends_at" timestamp with time zone NOT NULL,
	"sequence" integer DEFAULT 0 NOT NULL,
	"seats" integer NOT NULL,
	"place" text NOT NULL,
	"canceled_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "published_hours" (
	"host_id" uuid PRIMARY KEY NOT NULL,
	"weekly" jsonb NOT NULL,
	"days_off" date[] NOT NULL,
	"time_zone" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "rooms" (
	"id" uuid PRIMARY KEY NOT NULL,
	"interview_id" uuid,
	"appointment_id" uuid,
	CONSTRAINT "rooms_interviewId_unique" UNIQUE("interview_id"),
	CONSTRAINT "rooms_appointmentId_unique" UNIQUE("appointment_id")
);
--> statement-breakpoint
ALTER TABLE "chat_lines" DROP CONSTRAINT "chat_lines_interview_id_interviews_id_fk";
--> statement-breakpoint
ALTER TABLE "code_pads" DROP CONSTRAINT "code_pads_interview_id_interviews_id_fk";
--> statement-breakpoint
ALTER TABLE "room_seats" DROP CONSTRAINT "room_seats_interview_id_interviews_id_fk";
--> statement-breakpoint
ALTER TABLE "room_seats" DROP CONSTRAINT "room_seats_user_id_users_id_fk";
--> statement-breakpoint
ALTER TABLE "attendances" DROP CONSTRAINT "attendances_interview_id_person_id_pk";--> statement-breakpoint
ALTER TABLE "attendances" ALTER COLUMN "interview_id" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "admission_cases" ADD COLUMN "step_id" text;--> statement-breakpoint
ALTER TABLE "admission_cases" ADD COLUMN "waiting_on" text;--> statement-breakpoint
ALTER TABLE "admission_cases" ADD COLUMN "meeting_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "admission_cases" ADD COLUMN "tried_from" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "applications" ADD COLUMN "judged" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "attendances" ADD COLUMN "appointment_id" uuid;--> statement-breakpoint
ALTER TABLE "room_seats" ADD COLUMN "name" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "room_seats" ADD COLUMN "guest" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "admission_plans" ADD CONSTRAINT "admission_plans_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "eligibility_findings" ADD CONSTRAINT "eligibility_findings_application_id_applications_id_fk" FOREIGN KEY ("application_id") REFERENCES "public"."applications"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "eligibility_findings" ADD CONSTRAINT "eligibility_findings_overruled_by_users_id_fk" FOREIGN KEY ("overruled_by") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "form_page_counts" ADD CONSTRAINT "form_page_counts_form_id_form_versions_id_fk" FOREIGN KEY ("form_id") REFERENCES "public"."form_versions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "seat_offers" ADD CONSTRAINT "seat_offers_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "seat_offers" ADD CONSTRAINT "seat_offers_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "seat_offers" ADD CONSTRAINT "seat_offers_recorded_by_users_id_fk" FOREIGN KEY ("recorded_by") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "seat_offers" ADD CONSTRAINT "seat_offers_file_id_files_id_fk" FOREIGN KEY ("file_id") REFERENCES "public"."files"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "step_documents" ADD CONSTRAINT "step_documents_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "step_documents" ADD CONSTRAINT "step_documents_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "step_documents" ADD CONSTRAINT "step_documents_file_id_files_id_fk" FOREIGN KEY ("file_id") REFERENCES "public"."files"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "step_documents" ADD CONSTRAINT "step_documents_checked_by_users_id_fk" FOREIGN KEY ("checked_by") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "step_nudges" ADD CONSTRAINT "step_nudges_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "step_nudges" ADD CONSTRAINT "step_nudges_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "step_reviews" ADD CONSTRAINT "step_reviews_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "step_reviews" ADD CONSTRAINT "step_reviews_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "step_reviews" ADD CONSTRAINT "step_reviews_reviewer_id_users_id_fk" FOREIGN KEY ("reviewer_id") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "step_visits" ADD CONSTRAINT "step_visits_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "step_visits" ADD CONSTRAINT "step_visits_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "step_visits" ADD CONSTRAINT "step_visits_skipped_by_users_id_fk" FOREIGN KEY ("skipped_by") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "appointments" ADD CONSTRAINT "appointments_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "appointments" ADD CONSTRAINT "appointments_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "appointments" ADD CONSTRAINT "appointments_session_id_info_sessions_id_fk" FOREIGN KEY ("session_id") REFERENCES "public"."info_sessions"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "appointments" ADD CONSTRAINT "appointments_host_id_users_id_fk" FOREIGN KEY ("host_id") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "info_sessions" ADD CONSTRAINT "info_sessions_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "info_sessions" ADD CONSTRAINT "info_sessions_host_id_users_id_fk" FOREIGN KEY ("host_id") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "published_hours" ADD CONSTRAINT "published_hours_host_id_users_id_fk" FOREIGN KEY ("host_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "rooms" ADD CONSTRAINT "rooms_interview_id_interviews_id_fk" FOREIGN KEY ("interview_id") REFERENCES "public"."interviews"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "rooms" ADD CONSTRAINT "rooms_appointment_id_appointments_id_fk" FOREIGN KEY ("appointment_id") REFERENCES "public"."appointments"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "eligibility_findings_application_id_index" ON "eligibility_findings" USING btree ("application_id");--> statement-breakpoint
CREATE INDEX "seat_offers_candidate_id_index" ON "seat_offers" USING btree ("candidate_id");--> statement-breakpoint
CREATE INDEX "step_documents_candidate_id_index" ON "step_documents" USING btree ("candidate_id");--> statement-breakpoint
CREATE INDEX "step_reviews_candidate_id_index" ON "step_reviews" USING btree ("candidate_id");--> statement-breakpoint
CREATE INDEX "step_reviews_reviewer_id_position_index" ON "step_reviews" USING btree ("reviewer_id","position");--> statement-breakpoint
CREATE INDEX "step_visits_candidate_id_index" ON "step_visits" USING btree ("candidate_id");--> statement-breakpoint
CREATE INDEX "appointments_candidate_id_index" ON "appointments" USING btree ("candidate_id");--> statement-breakpoint
CREATE INDEX "appointments_host_id_starts_at_index" ON "appointments" USING btree ("host_id","starts_at");--> statement-breakpoint
CREATE INDEX "appointments_session_id_index" ON "appointments" USING btree ("session_id");--> statement-breakpoint
ALTER TABLE "attendances" ADD CONSTRAINT "attendances_appointment_id_appointments_id_fk" FOREIGN KEY ("appointment_id") REFERENCES "public"."appointments"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
INSERT INTO rooms (id, interview_id) SELECT interview_id, interview_id FROM (
  SELECT interview_id FROM chat_lines UNION SELECT interview_id FROM code_pads UNION SELECT interview_id FROM room_seats) used;--> statement-breakpoint
ALTER TABLE "chat_lines" ADD CONSTRAINT "chat_lines_interview_id_rooms_id_fk" FOREIGN KEY ("interview_id") REFERENCES "public"."rooms"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "code_pads" ADD CONSTRAINT "code_pads_interview_id_rooms_id_fk" FOREIGN KEY ("interview_id") REFERENCES "public"."rooms"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "room_seats" ADD CONSTRAINT "room_seats_interview_id_rooms_id_fk" FOREIGN KEY ("interview_id") REFERENCES "public"."rooms"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "attendances" ADD CONSTRAINT "attendances_interviewId_personId_unique" UNIQUE("interview_id","person_id");--> statement-breakpoint
ALTER TABLE "attendances" ADD CONSTRAINT "attendances_appointmentId_personId_unique" UNIQUE("appointment_id","person_id");