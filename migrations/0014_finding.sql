CREATE TABLE "cohort_tallies" (
	"cohort_id" uuid PRIMARY KEY NOT NULL,
	"programme_id" uuid NOT NULL,
	"year" integer NOT NULL,
	"tally" jsonb
);
--> statement-breakpoint
CREATE TABLE "name_hiders" (
	"user_id" uuid PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE "published_totals" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"programme_id" uuid NOT NULL,
	"year" integer NOT NULL,
	"people" integer NOT NULL,
	"shown" jsonb NOT NULL
);
--> statement-breakpoint
ALTER TABLE "requirements" ADD COLUMN "programme_id" uuid;--> statement-breakpoint
ALTER TABLE "cohort_tallies" ADD CONSTRAINT "cohort_tallies_cohort_id_cohorts_id_fk" FOREIGN KEY ("cohort_id") REFERENCES "public"."cohorts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "cohort_tallies" ADD CONSTRAINT "cohort_tallies_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "name_hiders" ADD CONSTRAINT "name_hiders_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "published_totals" ADD CONSTRAINT "published_totals_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "requirements" ADD CONSTRAINT "requirements_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "passed_tasks_by_language" ON "answers" USING btree (("answer" ->> 'language')) WHERE "answers"."test_score" = 100;