CREATE TABLE "certificates" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"token" text NOT NULL,
	"candidate_id" uuid NOT NULL,
	"enrolment_id" uuid,
	"name" text NOT NULL,
	"record_name" text NOT NULL,
	"programme" text NOT NULL,
	"hours" integer NOT NULL,
	"skills" jsonb NOT NULL,
	"graduated_on" date NOT NULL,
	"salt" uuid,
	"issued_at" timestamp with time zone DEFAULT now() NOT NULL,
	"mailed_at" timestamp with time zone,
	"revoked_at" timestamp with time zone,
	"revoked_because" text,
	"shared" boolean DEFAULT true NOT NULL,
	"show_grades" boolean DEFAULT false NOT NULL,
	CONSTRAINT "certificates_token_unique" UNIQUE("token")
);
--> statement-breakpoint
CREATE TABLE "signing_key" (
	"only" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"sealed" text NOT NULL,
	CONSTRAINT "signing_key_has_one_row" CHECK ("signing_key"."only")
);
--> statement-breakpoint
CREATE TABLE "outside_credentials" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"candidate_id" uuid NOT NULL,
	"name" text NOT NULL,
	"issuer" text,
	"earned_on" date NOT NULL,
	"expires_on" date,
	"skills" text[] DEFAULT '{}' NOT NULL,
	"skill_words" text[] GENERATED ALWAYS AS (skill_words(array[name] || skills)) STORED NOT NULL,
	"proof_url" text,
	"file_id" uuid,
	"added_at" timestamp with time zone DEFAULT now() NOT NULL,
	"confirmed_at" timestamp with time zone,
	"declined_because" text
);
--> statement-breakpoint
CREATE TABLE "job_applications" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"posting_id" uuid NOT NULL,
	"candidate_id" uuid NOT NULL,
	"organization_id" uuid NOT NULL,
	"title" text NOT NULL,
	"note" text,
	"applied_at" timestamp with time zone DEFAULT now() NOT NULL,
	"invited_at" timestamp with time zone,
	"ended_at" timestamp with time zone,
	"ending" text,
	"answer" text
);
--> statement-breakpoint
CREATE TABLE "job_claims" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"candidate_id" uuid NOT NULL,
	"role" text NOT NULL,
	"employment_type" text NOT NULL,
	"yearly_pay_cents" bigint,
	"hourly_pay_cents" integer,
	"weekly_hours" double precision,
	"starts_on" date NOT NULL,
	"employer_name" text NOT NULL,
	"in_field" boolean NOT NULL,
	"claimed_at" timestamp with time zone DEFAULT now() NOT NULL,
	"revision" integer DEFAULT 0 NOT NULL,
	"placement_id" uuid,
	"state" text DEFAULT 'waiting' NOT NULL,
	"dismissed_because" text
);
--> statement-breakpoint
CREATE TABLE "leads" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"candidate_id" uuid NOT NULL,
	"posting_id" uuid,
	"company" text NOT NULL,
	"role" text,
	"step" text NOT NULL,
	"applied_on" date,
	"interviews_on" date[] NOT NULL,
	"noted_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "postings" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"organization_id" uuid,
	"company_name" text,
	"url" text,
	"requirement_id" uuid,
	"title" text NOT NULL,
	"description" text NOT NULL,
	"employment_type" text NOT NULL,
	"pay_per" text NOT NULL,
	"pay_from" double precision,
	"pay_to" double precision,
	"closes_on" date NOT NULL,
	"programme_id" uuid,
	"location" text NOT NULL,
	"place" jsonb,
	"workplace" text NOT NULL,
	"timeline" text NOT NULL,
	"skills" text[] NOT NULL,
	"held" boolean NOT NULL,
	"revision" integer DEFAULT 0 NOT NULL,
	"posted_by_id" uuid,
	"posted_at" timestamp with time zone DEFAULT now() NOT NULL,
	"closed_at" timestamp with time zone,
	"closed_because" text,
	CONSTRAINT "postings_name_a_company" CHECK ("postings"."organization_id" is not null or ("postings"."company_name" is not null and "postings"."url" is not null))
);
--> statement-breakpoint
CREATE TABLE "shortlist_places" (
	"shortlist_id" uuid NOT NULL,
	"candidate_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "shortlist_places_shortlist_id_candidate_id_pk" PRIMARY KEY("shortlist_id","candidate_id")
);
--> statement-breakpoint
CREATE TABLE "shortlists" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"organization_id" uuid NOT NULL,
	"email" text,
	"message" text,
	"sent_by_id" uuid,
	"sent_at" timestamp with time zone DEFAULT now() NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	"opened_at" timestamp with time zone
);
--> statement-breakpoint
ALTER TABLE "offers" ADD COLUMN "hourly_pay_cents" integer;--> statement-breakpoint
ALTER TABLE "offers" ADD COLUMN "weekly_hours" double precision;--> statement-breakpoint
ALTER TABLE "placements" ADD COLUMN "hourly_pay_cents" integer;--> statement-breakpoint
ALTER TABLE "placements" ADD COLUMN "weekly_hours" double precision;--> statement-breakpoint
ALTER TABLE "certificates" ADD CONSTRAINT "certificates_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "certificates" ADD CONSTRAINT "certificates_enrolment_id_enrolments_id_fk" FOREIGN KEY ("enrolment_id") REFERENCES "public"."enrolments"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "outside_credentials" ADD CONSTRAINT "outside_credentials_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "outside_credentials" ADD CONSTRAINT "outside_credentials_file_id_files_id_fk" FOREIGN KEY ("file_id") REFERENCES "public"."files"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "job_applications" ADD CONSTRAINT "job_applications_posting_id_postings_id_fk" FOREIGN KEY ("posting_id") REFERENCES "public"."postings"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "job_applications" ADD CONSTRAINT "job_applications_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "job_applications" ADD CONSTRAINT "job_applications_organization_id_organizations_id_fk" FOREIGN KEY ("organization_id") REFERENCES "public"."organizations"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "job_claims" ADD CONSTRAINT "job_claims_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "job_claims" ADD CONSTRAINT "job_claims_placement_id_placements_id_fk" FOREIGN KEY ("placement_id") REFERENCES "public"."placements"("id") ON DELETE cascade ON UPDATE cascade;--> statement-breakpoint
ALTER TABLE "leads" ADD CONSTRAINT "leads_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "leads" ADD CONSTRAINT "leads_posting_id_postings_id_fk" FOREIGN KEY ("posting_id") REFERENCES "public"."postings"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "postings" ADD CONSTRAINT "postings_organization_id_organizations_id_fk" FOREIGN KEY ("organization_id") REFERENCES "public"."organizations"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "postings" ADD CONSTRAINT "postings_requirement_id_requirements_id_fk" FOREIGN KEY ("requirement_id") REFERENCES "public"."requirements"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "postings" ADD CONSTRAINT "postings_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "postings" ADD CONSTRAINT "postings_posted_by_id_users_id_fk" FOREIGN KEY ("posted_by_id") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "shortlist_places" ADD CONSTRAINT "shortlist_places_shortlist_id_shortlists_id_fk" FOREIGN KEY ("shortlist_id") REFERENCES "public"."shortlists"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "shortlist_places" ADD CONSTRAINT "shortlist_places_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "shortlists" ADD CONSTRAINT "shortlists_organization_id_organizations_id_fk" FOREIGN KEY ("organization_id") REFERENCES "public"."organizations"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "shortlists" ADD CONSTRAINT "shortlists_sent_by_id_users_id_fk" FOREIGN KEY ("sent_by_id") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "certificates_candidate_id_index" ON "certificates" USING btree ("candidate_id");--> statement-breakpoint
CREATE UNIQUE INDEX "one_valid_certificate" ON "certificates" USING btree ("enrolment_id") WHERE "certificates"."revoked_at" is null;--> statement-breakpoint
CREATE INDEX "outside_credentials_candidate_id_index" ON "outside_credentials" USING btree ("candidate_id");--> statement-breakpoint
CREATE INDEX "outside_credentials_file_id_index" ON "outside_credentials" USING btree ("file_id");--> statement-breakpoint
CREATE INDEX "credentials_by_skill" ON "outside_credentials" USING gin ("skill_words");--> statement-breakpoint
CREATE UNIQUE INDEX "one_live_application" ON "job_applications" USING btree ("posting_id","candidate_id") WHERE "job_applications"."ended_at" is null;--> statement-breakpoint
CREATE INDEX "job_applications_posting_id_index" ON "job_applications" USING btree ("posting_id");--> statement-breakpoint
CREATE INDEX "job_applications_candidate_id_index" ON "job_applications" USING btree ("candidate_id");--> statement-breakpoint
CREATE INDEX "live_job_applications" ON "job_applications" USING btree ("organization_id","candidate_id") WHERE "job_applications"."ended_at" is null;--> statement-breakpoint
CREATE INDEX "job_claims_candidate_id_index" ON "job_claims" USING btree ("candidate_id");--> statement-breakpoint
CREATE INDEX "job_claims_placement_id_index" ON "job_claims" USING btree ("placement_id");--> statement-breakpoint
CREATE INDEX "leads_candidate_id_index" ON "leads" USING btree ("candidate_id");--> statement-breakpoint
CREATE INDEX "postings_organization_id_index" ON "postings" USING btree ("organization_id");--> statement-breakpoint
CREATE UNIQUE INDEX "one_posting_per_requirement" ON "postings" USING btree ("requirement_id") WHERE "postings"."closed_at" is null;--> statement-breakpoint
CREATE INDEX "shortlist_places_candidate_id_index" ON "shortlist_places" USING btree ("candidate_id");