CREATE TABLE "absence_questions" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"candidate_id" uuid NOT NULL,
	"programme_id" uuid NOT NULL,
	"day" date NOT NULL,
	"asked_at" timestamp with time zone DEFAULT now() NOT NULL,
	"answered_at" timestamp with time zone,
	"barrier" text,
	"words" text,
	"raised_at" timestamp with time zone,
	"task_id" uuid
);
--> statement-breakpoint
CREATE TABLE "help_given" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"candidate_id" uuid NOT NULL,
	"programme_id" uuid NOT NULL,
	"kind" text NOT NULL,
	"barrier" text,
	"cost_cents" integer NOT NULL,
	"given_on" date NOT NULL,
	"note" text,
	"given_by_id" uuid
);
--> statement-breakpoint
CREATE TABLE "inbox_answers" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"message_id" uuid NOT NULL,
	"author_id" uuid NOT NULL,
	"text" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "announcement_copies" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"announcement_id" uuid NOT NULL,
	"candidate_id" uuid NOT NULL,
	"state" text DEFAULT 'waiting' NOT NULL,
	"subject" text,
	"text" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "announcements" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"author_id" uuid NOT NULL,
	"subject" text NOT NULL,
	"text" text NOT NULL,
	"translations" jsonb NOT NULL,
	"candidate_id" uuid,
	"cohort_id" uuid,
	"query" text,
	"audience" text NOT NULL,
	"is_news" boolean NOT NULL,
	"by_text" boolean NOT NULL,
	"state" text NOT NULL,
	"canceled_because" text,
	"fingerprint" text NOT NULL,
	"send_at" timestamp with time zone NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "message_templates" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"name" text NOT NULL,
	"subject" text NOT NULL,
	"text" text NOT NULL,
	"translations" jsonb NOT NULL,
	CONSTRAINT "message_templates_name_unique" UNIQUE("name")
);
--> statement-breakpoint
CREATE TABLE "text_consents" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "text_consents_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"candidate_id" uuid,
	"number" text NOT NULL,
	"granted" boolean NOT NULL,
	"via" text NOT NULL,
	"note" text,
	"at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "text_messages" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"candidate_id" uuid NOT NULL,
	"number" text NOT NULL,
	"body" text NOT NULL,
	"fate" text NOT NULL,
	"sid" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "unsubscribes" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"candidate_id" uuid NOT NULL,
	"own" boolean NOT NULL,
	"at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "attendance_marks" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "attendance_marks_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"event_id" uuid NOT NULL,
	"candidate_id" uuid NOT NULL,
	"status" text,
	"minutes_missed" integer,
	"via" text NOT NULL,
	"marked_by" uuid,
	"marked_at" timestamp with time zone DEFAULT now() NOT NULL,
	"corrects" bigint,
	"replaced_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "holidays" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"name" text NOT NULL,
	"from" date NOT NULL,
	"to" date NOT NULL,
	"campus_id" uuid
);
--> statement-breakpoint
CREATE TABLE "programme_standards" (
	"programme_id" uuid PRIMARY KEY NOT NULL,
	"standards" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "mail_wordings" (
	"language" text NOT NULL,
	"source" text NOT NULL,
	"text" text NOT NULL,
	CONSTRAINT "mail_wordings_language_source_pk" PRIMARY KEY("language","source")
);
--> statement-breakpoint
ALTER TABLE "appointments" ADD COLUMN "purpose" text DEFAULT 'admission' NOT NULL;--> statement-breakpoint
ALTER TABLE "published_hours" ADD COLUMN "purpose" text DEFAULT 'admission' NOT NULL;--> statement-breakpoint
ALTER TABLE "published_hours" DROP CONSTRAINT "published_hours_pkey";--> statement-breakpoint
ALTER TABLE "published_hours" ADD CONSTRAINT "published_hours_host_id_purpose_pk" PRIMARY KEY("host_id","purpose");--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "for_coaches" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "language" text;--> statement-breakpoint
ALTER TABLE "cohort_events" ADD COLUMN "takes_register" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "cohort_events" ADD COLUMN "sequence" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "cohort_events" ADD COLUMN "canceled_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "cohort_events" ADD COLUMN "reminded_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "cohort_events" ADD COLUMN "earlier_times" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "mail" ADD COLUMN "reply_to" text;--> statement-breakpoint
ALTER TABLE "mail" ADD COLUMN "unsubscribe_url" text;--> statement-breakpoint
ALTER TABLE "absence_questions" ADD CONSTRAINT "absence_questions_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "absence_questions" ADD CONSTRAINT "absence_questions_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "absence_questions" ADD CONSTRAINT "absence_questions_task_id_tasks_id_fk" FOREIGN KEY ("task_id") REFERENCES "public"."tasks"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "help_given" ADD CONSTRAINT "help_given_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "help_given" ADD CONSTRAINT "help_given_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "help_given" ADD CONSTRAINT "help_given_given_by_id_users_id_fk" FOREIGN KEY ("given_by_id") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inbox_answers" ADD CONSTRAINT "inbox_answers_message_id_messages_id_fk" FOREIGN KEY ("message_id") REFERENCES "public"."messages"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inbox_answers" ADD CONSTRAINT "inbox_answers_author_id_users_id_fk" FOREIGN KEY ("author_id") REFERENCES "public"."users"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "announcement_copies" ADD CONSTRAINT "announcement_copies_announcement_id_announcements_id_fk" FOREIGN KEY ("announcement_id") REFERENCES "public"."announcements"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "announcement_copies" ADD CONSTRAINT "announcement_copies_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "announcements" ADD CONSTRAINT "announcements_author_id_users_id_fk" FOREIGN KEY ("author_id") REFERENCES "public"."users"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "announcements" ADD CONSTRAINT "announcements_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "announcements" ADD CONSTRAINT "announcements_cohort_id_cohorts_id_fk" FOREIGN KEY ("cohort_id") REFERENCES "public"."cohorts"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "text_consents" ADD CONSTRAINT "text_consents_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "text_messages" ADD CONSTRAINT "text_messages_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "unsubscribes" ADD CONSTRAINT "unsubscribes_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "attendance_marks" ADD CONSTRAINT "attendance_marks_event_id_cohort_events_id_fk" FOREIGN KEY ("event_id") REFERENCES "public"."cohort_events"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "attendance_marks" ADD CONSTRAINT "attendance_marks_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "attendance_marks" ADD CONSTRAINT "attendance_marks_marked_by_users_id_fk" FOREIGN KEY ("marked_by") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "holidays" ADD CONSTRAINT "holidays_campus_id_campuses_id_fk" FOREIGN KEY ("campus_id") REFERENCES "public"."campuses"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "programme_standards" ADD CONSTRAINT "programme_standards_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "absence_questions_candidate_id_index" ON "absence_questions" USING btree ("candidate_id");--> statement-breakpoint
CREATE INDEX "absence_questions_asked_at_index" ON "absence_questions" USING btree ("asked_at");--> statement-breakpoint
CREATE INDEX "absence_questions_task_id_index" ON "absence_questions" USING btree ("task_id");--> statement-breakpoint
CREATE INDEX "help_given_candidate_id_index" ON "help_given" USING btree ("candidate_id");--> statement-breakpoint
CREATE INDEX "inbox_answers_message_id_index" ON "inbox_answers" USING btree ("message_id");--> statement-breakpoint
CREATE INDEX "announcement_copies_announcement_id_state_index" ON "announcement_copies" USING btree ("announcement_id","state");--> statement-breakpoint
CREATE INDEX "announcement_copies_candidate_id_index" ON "announcement_copies" USING btree ("candidate_id");--> statement-breakpoint
CREATE INDEX "announcements_send_at_index" ON "announcements" USING btree ("send_at");--> statement-breakpoint
CREATE INDEX "announcements_candidate_id_index" ON "announcements" USING btree ("candidate_id");--> statement-breakpoint
CREATE INDEX "announcements_fingerprint_index" ON "announcements" USING btree ("fingerprint");--> statement-breakpoint
CREATE INDEX "text_consents_candidate_id_index" ON "text_consents" USING btree ("candidate_id");--> statement-breakpoint
CREATE INDEX "text_consents_number_index" ON "text_consents" USING btree ("number");--> statement-breakpoint
CREATE INDEX "text_messages_candidate_id_index" ON "text_messages" USING btree ("candidate_id");--> statement-breakpoint
CREATE INDEX "text_messages_number_index" ON "text_messages" USING btree ("number");--> statement-breakpoint
CREATE INDEX "text_messages_sid_index" ON "text_messages" USING btree ("sid");--> statement-breakpoint
CREATE INDEX "unsubscribes_candidate_id_index" ON "unsubscribes" USING btree ("candidate_id");--> statement-breakpoint
CREATE INDEX "attendance_marks_candidate_id_index" ON "attendance_marks" USING btree ("candidate_id");--> statement-breakpoint
CREATE INDEX "attendance_marks_event_id_index" ON "attendance_marks" USING btree ("event_id");--> statement-breakpoint
CREATE UNIQUE INDEX "one_current_mark" ON "attendance_marks" USING btree ("event_id","candidate_id") WHERE "attendance_marks"."replaced_at" is null;--> statement-breakpoint
CREATE INDEX "registers_to_chase" ON "cohort_events" USING btree ("end") WHERE "cohort_events"."takes_register" and "cohort_events"."reminded_at" is null;