CREATE TABLE "report_exclusions" (
	"candidate_id" uuid NOT NULL,
	"programme_id" uuid NOT NULL,
	"reason" text,
	"at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "report_exclusions_candidate_id_programme_id_pk" PRIMARY KEY("candidate_id","programme_id")
);
--> statement-breakpoint
CREATE TABLE "funders" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"name" text NOT NULL,
	"token" text,
	CONSTRAINT "funders_name_unique" UNIQUE("name"),
	CONSTRAINT "funders_token_unique" UNIQUE("token")
);
--> statement-breakpoint
CREATE TABLE "funding_grants" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"funder_id" uuid NOT NULL,
	"name" text NOT NULL,
	"starts_on" date NOT NULL,
	"ends_on" date NOT NULL,
	"report_due_on" date,
	"targets" jsonb NOT NULL,
	CONSTRAINT "funding_grants_name_unique" UNIQUE("name")
);
--> statement-breakpoint
CREATE TABLE "grant_charges" (
	"grant_id" uuid NOT NULL,
	"candidate_id" uuid NOT NULL,
	"programme_id" uuid NOT NULL,
	"entry_id" bigint,
	"help_id" uuid,
	"charged_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "charged_once" UNIQUE NULLS NOT DISTINCT("candidate_id","programme_id","grant_id","entry_id","help_id")
);
--> statement-breakpoint
CREATE TABLE "job_proofs" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"candidate_id" uuid NOT NULL,
	"placement_id" uuid,
	"file_id" uuid,
	"employer_email" text,
	"verdict" text,
	"signed_by" text,
	"given_at" timestamp with time zone DEFAULT now() NOT NULL,
	"accepted_at" timestamp with time zone,
	"declined_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "quarters_without_work" (
	"candidate_id" uuid NOT NULL,
	"quarter" date NOT NULL,
	"at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "quarters_without_work_candidate_id_quarter_pk" PRIMARY KEY("candidate_id","quarter")
);
--> statement-breakpoint
CREATE TABLE "sent_reports" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"grant_id" uuid,
	"filters" jsonb NOT NULL,
	"frozen" jsonb NOT NULL,
	"pdf_file_id" uuid NOT NULL,
	"xlsx_file_id" uuid NOT NULL,
	"sent_at" timestamp with time zone DEFAULT now() NOT NULL,
	"withdrawn_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "work_questions" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"candidate_id" uuid NOT NULL,
	"quarter" date,
	"placement_id" uuid,
	"by" text DEFAULT 'mail' NOT NULL,
	"sends" integer DEFAULT 0 NOT NULL,
	"due_at" timestamp with time zone,
	"answered_at" timestamp with time zone,
	"raised_at" timestamp with time zone,
	CONSTRAINT "asked_once" UNIQUE NULLS NOT DISTINCT("candidate_id","quarter","placement_id")
);
--> statement-breakpoint
CREATE TABLE "webhook_deliveries" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "webhook_deliveries_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"endpoint_id" uuid NOT NULL,
	"type" text NOT NULL,
	"candidate_id" uuid,
	"data" jsonb NOT NULL,
	"state" text DEFAULT 'waiting' NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	"outcome" text,
	"due_at" timestamp with time zone,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "webhook_endpoints" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"url" text NOT NULL,
	"events" text[] NOT NULL,
	"sealed_secret" text NOT NULL,
	"owner_id" uuid,
	"stopped_because" text,
	"paused_until" timestamp with time zone,
	"wakes_at" timestamp with time zone,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "row_changes" (
	"id" uuid NOT NULL,
	"at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "organizations" ADD COLUMN "external_id" text;--> statement-breakpoint
ALTER TABLE "candidates" ADD COLUMN "external_id" text;--> statement-breakpoint
ALTER TABLE "report_exclusions" ADD CONSTRAINT "report_exclusions_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "report_exclusions" ADD CONSTRAINT "report_exclusions_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "funding_grants" ADD CONSTRAINT "funding_grants_funder_id_funders_id_fk" FOREIGN KEY ("funder_id") REFERENCES "public"."funders"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "grant_charges" ADD CONSTRAINT "grant_charges_grant_id_funding_grants_id_fk" FOREIGN KEY ("grant_id") REFERENCES "public"."funding_grants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "grant_charges" ADD CONSTRAINT "grant_charges_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "grant_charges" ADD CONSTRAINT "grant_charges_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "grant_charges" ADD CONSTRAINT "grant_charges_entry_id_ledger_entries_id_fk" FOREIGN KEY ("entry_id") REFERENCES "public"."ledger_entries"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "grant_charges" ADD CONSTRAINT "grant_charges_help_id_help_given_id_fk" FOREIGN KEY ("help_id") REFERENCES "public"."help_given"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "job_proofs" ADD CONSTRAINT "job_proofs_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "job_proofs" ADD CONSTRAINT "job_proofs_placement_id_placements_id_fk" FOREIGN KEY ("placement_id") REFERENCES "public"."placements"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "job_proofs" ADD CONSTRAINT "job_proofs_file_id_files_id_fk" FOREIGN KEY ("file_id") REFERENCES "public"."files"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "quarters_without_work" ADD CONSTRAINT "quarters_without_work_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sent_reports" ADD CONSTRAINT "sent_reports_grant_id_funding_grants_id_fk" FOREIGN KEY ("grant_id") REFERENCES "public"."funding_grants"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sent_reports" ADD CONSTRAINT "sent_reports_pdf_file_id_files_id_fk" FOREIGN KEY ("pdf_file_id") REFERENCES "public"."files"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sent_reports" ADD CONSTRAINT "sent_reports_xlsx_file_id_files_id_fk" FOREIGN KEY ("xlsx_file_id") REFERENCES "public"."files"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "work_questions" ADD CONSTRAINT "work_questions_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "work_questions" ADD CONSTRAINT "work_questions_placement_id_placements_id_fk" FOREIGN KEY ("placement_id") REFERENCES "public"."placements"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "webhook_deliveries" ADD CONSTRAINT "webhook_deliveries_endpoint_id_webhook_endpoints_id_fk" FOREIGN KEY ("endpoint_id") REFERENCES "public"."webhook_endpoints"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "webhook_deliveries" ADD CONSTRAINT "webhook_deliveries_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "webhook_endpoints" ADD CONSTRAINT "webhook_endpoints_owner_id_users_id_fk" FOREIGN KEY ("owner_id") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "grant_charges_grant_id_index" ON "grant_charges" USING btree ("grant_id");--> statement-breakpoint
CREATE INDEX "grant_charges_help_id_index" ON "grant_charges" USING btree ("help_id");--> statement-breakpoint
CREATE INDEX "job_proofs_candidate_id_index" ON "job_proofs" USING btree ("candidate_id");--> statement-breakpoint
CREATE INDEX "job_proofs_placement_id_index" ON "job_proofs" USING btree ("placement_id");--> statement-breakpoint
CREATE INDEX "job_proofs_file_id_index" ON "job_proofs" USING btree ("file_id");--> statement-breakpoint
CREATE INDEX "work_questions_placement_id_index" ON "work_questions" USING btree ("placement_id");--> statement-breakpoint
CREATE INDEX "work_questions_due_at_index" ON "work_questions" USING btree ("due_at");--> statement-breakpoint
CREATE INDEX "webhook_deliveries_position_index" ON "webhook_deliveries" USING btree ("position");--> statement-breakpoint
CREATE INDEX "webhook_deliveries_candidate_id_index" ON "webhook_deliveries" USING btree ("candidate_id");--> statement-breakpoint
CREATE INDEX "deliveries_waiting" ON "webhook_deliveries" USING btree ("endpoint_id","due_at","position") WHERE "webhook_deliveries"."state" = 'waiting';--> statement-breakpoint
CREATE INDEX "row_changes_at_index" ON "row_changes" USING btree ("at");--> statement-breakpoint
ALTER TABLE "organizations" ADD CONSTRAINT "organizations_externalId_unique" UNIQUE("external_id");--> statement-breakpoint
ALTER TABLE "candidates" ADD CONSTRAINT "candidates_externalId_unique" UNIQUE("external_id");--> statement-breakpoint
CREATE FUNCTION note_row_changes() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  changed text := CASE TG_OP WHEN 'INSERT' THEN 'TABLE added' WHEN 'DELETE' THEN 'TABLE removed'
    ELSE 'TABLE added EXCEPT TABLE removed' END;
BEGIN
  EXECUTE format(
    'INSERT INTO row_changes (id, at) SELECT DISTINCT subject.id, $1 FROM (%s) changed, unnest(ARRAY[%s]) subject(id) WHERE subject.id IS NOT NULL',
    changed, TG_ARGV[0]) USING clock_timestamp();
  RETURN NULL;
END $$;--> statement-breakpoint
DO $$
DECLARE
  watched record;
BEGIN
  FOR watched IN SELECT * FROM (VALUES
    ('candidates', 'changed.id'), ('grades', 'candidate_id'), ('field_answers', 'candidate_id'),
    ('enrolments', 'candidate_id, cohort_id'), ('cohorts', 'changed.id'), ('admission_cases', 'changed.id'),
    ('organizations', 'changed.id'), ('contacts', 'organization_id'), ('interviews', 'changed.id'),
    ('offers', 'changed.id'), ('placements', 'offer_id'), ('orders', 'changed.id'), ('refunds', 'order_id')) given(name, subjects)
  LOOP
    EXECUTE format('CREATE TRIGGER note_added AFTER INSERT ON %I REFERENCING NEW TABLE AS added
      FOR EACH STATEMENT EXECUTE FUNCTION note_row_changes(%L)', watched.name, watched.subjects);
    EXECUTE format('CREATE TRIGGER note_changed AFTER UPDATE ON %I REFERENCING NEW TABLE AS added OLD TABLE AS removed
      FOR EACH STATEMENT EXECUTE FUNCTION note_row_changes(%L)', watched.name, watched.subjects);
    IF watched.subjects = 'changed.id' THEN
      EXECUTE format('INSERT INTO row_changes (id, at) SELECT id, now() FROM %I', watched.name);
    ELSE
      EXECUTE format('CREATE TRIGGER note_removed AFTER DELETE ON %I REFERENCING OLD TABLE AS removed
        FOR EACH STATEMENT EXECUTE FUNCTION note_row_changes(%L)', watched.name, watched.subjects);
    END IF;
  END LOOP;
END $$;
