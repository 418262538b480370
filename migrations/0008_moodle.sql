CREATE TABLE "moodle_accounts" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"candidate_id" uuid NOT NULL,
	"moodle_user_id" integer,
	"adopted" boolean DEFAULT false NOT NULL,
	"spare" boolean DEFAULT false NOT NULL,
	"username_hash" text,
	"details" jsonb,
	"failure" text,
	CONSTRAINT "moodle_accounts_moodleUserId_unique" UNIQUE("moodle_user_id")
);
--> statement-breakpoint
CREATE TABLE "moodle_additions" (
	"candidate_id" uuid NOT NULL,
	"programme_id" uuid NOT NULL,
	CONSTRAINT "moodle_additions_candidate_id_programme_id_pk" PRIMARY KEY("candidate_id","programme_id")
);
--> statement-breakpoint
CREATE TABLE "moodle_enrolments" (
	"account_id" uuid NOT NULL,
	"course_id" integer NOT NULL,
	"programme_id" uuid NOT NULL,
	"suspended" boolean,
	CONSTRAINT "moodle_enrolments_account_id_course_id_pk" PRIMARY KEY("account_id","course_id")
);
--> statement-breakpoint
CREATE TABLE "moodle_grades" (
	"candidate_id" uuid NOT NULL,
	"measure_id" uuid NOT NULL,
	"value" double precision NOT NULL,
	CONSTRAINT "moodle_grades_candidate_id_measure_id_pk" PRIMARY KEY("candidate_id","measure_id")
);
--> statement-breakpoint
CREATE TABLE "moodle_items" (
	"programme_id" uuid NOT NULL,
	"item_id" integer NOT NULL,
	"course_id" integer NOT NULL,
	"position" integer NOT NULL,
	"name" text NOT NULL,
	"measure_id" uuid,
	"chosen" boolean DEFAULT false NOT NULL,
	"state" text DEFAULT 'read' NOT NULL,
	CONSTRAINT "moodle_items_programme_id_item_id_pk" PRIMARY KEY("programme_id","item_id")
);
--> statement-breakpoint
CREATE TABLE "moodle_pulls" (
	"programme_id" uuid PRIMARY KEY NOT NULL,
	"pulled_at" timestamp with time zone,
	"students" integer DEFAULT 0 NOT NULL,
	"changed" integer DEFAULT 0 NOT NULL,
	"strangers" integer[] DEFAULT '{}' NOT NULL,
	"absent" integer DEFAULT 0 NOT NULL,
	"failure" text
);
--> statement-breakpoint
ALTER TABLE "moodle_accounts" ADD CONSTRAINT "moodle_accounts_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "moodle_additions" ADD CONSTRAINT "moodle_additions_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "moodle_additions" ADD CONSTRAINT "moodle_additions_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "moodle_enrolments" ADD CONSTRAINT "moodle_enrolments_account_id_moodle_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."moodle_accounts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "moodle_enrolments" ADD CONSTRAINT "moodle_enrolments_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "moodle_grades" ADD CONSTRAINT "moodle_grades_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "moodle_grades" ADD CONSTRAINT "moodle_grades_measure_id_measures_id_fk" FOREIGN KEY ("measure_id") REFERENCES "public"."measures"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "moodle_items" ADD CONSTRAINT "moodle_items_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "moodle_items" ADD CONSTRAINT "moodle_items_measure_id_measures_id_fk" FOREIGN KEY ("measure_id") REFERENCES "public"."measures"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "moodle_pulls" ADD CONSTRAINT "moodle_pulls_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "moodle_accounts_candidate_id_index" ON "moodle_accounts" USING btree ("candidate_id");--> statement-breakpoint
CREATE UNIQUE INDEX "one_moodle_account_in_use" ON "moodle_accounts" USING btree ("candidate_id") WHERE not "moodle_accounts"."spare";