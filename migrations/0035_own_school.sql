CREATE TABLE "application_drafts" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"key_hash" text NOT NULL,
	"email" text NOT NULL,
	"programme_id" uuid NOT NULL,
	"track" text NOT NULL,
	"typed" jsonb NOT NULL,
	"files" jsonb DEFAULT '{}'::jsonb NOT NULL,
	"saved_at" timestamp with time zone DEFAULT now() NOT NULL,
	"submitted_at" timestamp with time zone,
	CONSTRAINT "application_drafts_keyHash_unique" UNIQUE("key_hash")
);
--> statement-breakpoint
CREATE TABLE "form_drafts" (
	"programme_id" uuid NOT NULL,
	"track" text NOT NULL,
	"pages" jsonb NOT NULL,
	CONSTRAINT "form_drafts_programme_id_track_pk" PRIMARY KEY("programme_id","track")
);
--> statement-breakpoint
CREATE TABLE "form_versions" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"programme_id" uuid NOT NULL,
	"track" text NOT NULL,
	"pages" jsonb NOT NULL,
	"number" integer NOT NULL,
	"fields" jsonb NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "one_form_per_number" UNIQUE("programme_id","track","number")
);
--> statement-breakpoint
CREATE TABLE "assessment_drafts" (
	"assessment_id" uuid PRIMARY KEY NOT NULL,
	"pass_mark" integer NOT NULL,
	"time_limit_minutes" integer,
	"counts_code" boolean DEFAULT false NOT NULL,
	"questions" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "field_answers" (
	"candidate_id" uuid NOT NULL,
	"field_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"value" text NOT NULL,
	"match" text GENERATED ALWAYS AS (left(lower(value), 200)) STORED NOT NULL,
	CONSTRAINT "field_answers_candidate_id_field_id_position_pk" PRIMARY KEY("candidate_id","field_id","position")
);
--> statement-breakpoint
CREATE TABLE "campuses" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"name" text NOT NULL,
	"address" text,
	"time_zone" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "fields" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "fields_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"key" text NOT NULL,
	"label" text NOT NULL,
	"type" text NOT NULL,
	"choices" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"visibility" text DEFAULT 'staff' NOT NULL,
	"sensitive" boolean DEFAULT false NOT NULL,
	"editable" boolean DEFAULT false NOT NULL,
	"column" boolean DEFAULT false NOT NULL,
	"retired" boolean DEFAULT false NOT NULL,
	CONSTRAINT "fields_key_unique" UNIQUE("key")
);
--> statement-breakpoint
CREATE TABLE "text_versions" (
	"language" text NOT NULL,
	"source_hash" text NOT NULL,
	"source" text NOT NULL,
	"text" text NOT NULL,
	CONSTRAINT "text_versions_language_source_hash_pk" PRIMARY KEY("language","source_hash")
);
--> statement-breakpoint
CREATE TABLE "site_pages" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "site_pages_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"path" text NOT NULL,
	"content" jsonb,
	"draft" jsonb,
	"hidden_with" text,
	CONSTRAINT "a_page_has_content" CHECK (coalesce("site_pages"."content", "site_pages"."draft") is not null)
);
--> statement-breakpoint
ALTER TABLE "applications" ADD COLUMN "form_id" uuid;--> statement-breakpoint
ALTER TABLE "cohorts" ADD COLUMN "campus_id" uuid;--> statement-breakpoint
ALTER TABLE "measures" ADD COLUMN "weight" integer DEFAULT 1 NOT NULL;--> statement-breakpoint
ALTER TABLE "programmes" ADD COLUMN "short_name" text;--> statement-breakpoint
ALTER TABLE "programmes" ADD COLUMN "format" text;--> statement-breakpoint
ALTER TABLE "programmes" ADD COLUMN "format_note" text;--> statement-breakpoint
ALTER TABLE "programmes" ADD COLUMN "description" text;--> statement-breakpoint
ALTER TABLE "programmes" ADD COLUMN "facts" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "programmes" ADD COLUMN "archived" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "application_drafts" ADD CONSTRAINT "application_drafts_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "form_drafts" ADD CONSTRAINT "form_drafts_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "form_versions" ADD CONSTRAINT "form_versions_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "assessment_drafts" ADD CONSTRAINT "assessment_drafts_assessment_id_assessments_id_fk" FOREIGN KEY ("assessment_id") REFERENCES "public"."assessments"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "field_answers" ADD CONSTRAINT "field_answers_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "field_answers" ADD CONSTRAINT "field_answers_field_id_fields_id_fk" FOREIGN KEY ("field_id") REFERENCES "public"."fields"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "application_drafts_email_index" ON "application_drafts" USING btree ("email");--> statement-breakpoint
CREATE INDEX "field_answers_field_id_match_candidate_id_index" ON "field_answers" USING btree ("field_id","match","candidate_id");--> statement-breakpoint
CREATE UNIQUE INDEX "one_page_per_path" ON "site_pages" USING btree (lower("path"));--> statement-breakpoint
ALTER TABLE "applications" ADD CONSTRAINT "applications_form_id_form_versions_id_fk" FOREIGN KEY ("form_id") REFERENCES "public"."form_versions"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "cohorts" ADD CONSTRAINT "cohorts_campus_id_campuses_id_fk" FOREIGN KEY ("campus_id") REFERENCES "public"."campuses"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
-- Further measures move up, to leave room for twenty skills.
UPDATE measures SET position = position + 15 WHERE kind = 'extra';--> statement-breakpoint
UPDATE programmes SET short_name = 'Full-Stack' WHERE code = 'FullStack' AND name = 'Full-Stack Development';--> statement-breakpoint
-- These two positions had fixed names, whatever the program was called.
UPDATE requirements r SET programme_id = p.id, position = p.name
FROM programmes p JOIN (VALUES ('FullStack', 'Full-Stack'), ('Cyber', 'Cybersecurity')) AS fixed (code, position) USING (code)
WHERE r.position = fixed.position AND coalesce(r.programme_id, p.id) = p.id
  AND coalesce(p.short_name, p.name) <> fixed.position;--> statement-breakpoint
-- The pages, lists and forms that were compiled in are stored at the next start.
INSERT INTO settings (name, value) VALUES ('exampleIsDue', 'true');
