CREATE TABLE "self_identification_grants" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"user_id" uuid NOT NULL,
	"reason" text NOT NULL,
	"granted_at" timestamp with time zone DEFAULT now() NOT NULL,
	"revoked_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "team_invitations" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"organization_id" uuid NOT NULL,
	"role" text NOT NULL,
	"first" text NOT NULL,
	"last" text NOT NULL,
	"email" text NOT NULL,
	"title" text,
	"phone" text,
	"linkedin" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "team_invitations_organizationId_email_unique" UNIQUE("organization_id","email")
);
--> statement-breakpoint
CREATE TABLE "fairness_batches" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"step" text NOT NULL,
	"from" date,
	"through" date NOT NULL,
	"people" integer NOT NULL,
	"verdicts" jsonb NOT NULL,
	CONSTRAINT "fairness_batches_step_through_unique" UNIQUE("step","through")
);
--> statement-breakpoint
ALTER TABLE "applications" ADD COLUMN "content_digest" text;--> statement-breakpoint
ALTER TABLE "attempt_browsers" ADD COLUMN "name" text;--> statement-breakpoint
ALTER TABLE "requirements" ADD COLUMN "filled_by_erased" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "links" ADD COLUMN "ended_because" text;--> statement-breakpoint
ALTER TABLE "self_identification_grants" ADD CONSTRAINT "self_identification_grants_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "team_invitations" ADD CONSTRAINT "team_invitations_organization_id_organizations_id_fk" FOREIGN KEY ("organization_id") REFERENCES "public"."organizations"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "one_standing_grant" ON "self_identification_grants" USING btree ("user_id") WHERE "self_identification_grants"."revoked_at" is null;
--> statement-breakpoint

-- Of those who were erased, no employer, title or pay stays. Their hires still count, and still fill their openings.
UPDATE requirements SET filled_by_erased = hires
FROM (
  SELECT requirement_id, count(*) AS hires
  FROM offers JOIN placements ON offer_id = offers.id JOIN candidates person ON person.id = offers.candidate_id
  WHERE erased_at IS NOT NULL AND placements.ending IS NULL GROUP BY requirement_id
) erased
WHERE requirement_id = requirements.id;--> statement-breakpoint
UPDATE placements SET id = coalesce(offer_id, id), offer_id = NULL, yearly_pay_cents = NULL
WHERE candidate_id IN (SELECT id FROM candidates WHERE erased_at IS NOT NULL);--> statement-breakpoint
DELETE FROM offers WHERE candidate_id IN (SELECT id FROM candidates WHERE erased_at IS NOT NULL);--> statement-breakpoint
UPDATE audit_log SET candidate_id = NULL
WHERE organization_id IS NOT NULL AND candidate_id IN (SELECT id FROM candidates WHERE erased_at IS NOT NULL);--> statement-breakpoint

-- Whether two records' answers differed is itself something about those answers.
UPDATE merges SET notes = array_replace(notes,
  'Both have self-identification answers, which differ. The kept record''s stand.',
  'Both have self-identification answers. The kept record''s stand.');
