CREATE TABLE "early_reports" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"payment_reference" text NOT NULL,
	"report" jsonb NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "ledger_entries" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "ledger_entries_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"candidate_id" uuid,
	"email" text,
	"programme_id" uuid,
	"kind" text NOT NULL,
	"owed_cents" integer NOT NULL,
	"cash_cents" integer NOT NULL,
	"on" date NOT NULL,
	"booked_on" date NOT NULL,
	"cause" text,
	"reverses" bigint,
	"order_id" uuid,
	"fund_id" uuid,
	"invoice_id" uuid,
	"note" text,
	CONSTRAINT "ledger_entries_cause_unique" UNIQUE("cause"),
	CONSTRAINT "ledger_entries_reverses_unique" UNIQUE("reverses")
);
--> statement-breakpoint
CREATE TABLE "funds" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"name" text NOT NULL,
	"budget_cents" integer NOT NULL,
	CONSTRAINT "funds_name_unique" UNIQUE("name")
);
--> statement-breakpoint
CREATE TABLE "invoices" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"number" integer NOT NULL,
	"sponsor" text NOT NULL,
	"address" text,
	"reference" text,
	"issued_on" date NOT NULL,
	"due_on" date NOT NULL,
	"voided_at" timestamp with time zone,
	CONSTRAINT "invoices_number_unique" UNIQUE("number")
);
--> statement-breakpoint
CREATE TABLE "payment_plans" (
	"link_id" uuid PRIMARY KEY NOT NULL,
	"instalments" jsonb NOT NULL,
	"has_deposit" boolean NOT NULL,
	"accepts_seat" boolean NOT NULL,
	"reminded_on" date NOT NULL
);
--> statement-breakpoint
CREATE TABLE "plan_templates" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"programme_id" uuid NOT NULL,
	"name" text NOT NULL,
	"deposit_cents" integer NOT NULL,
	"count" integer NOT NULL,
	"every" text NOT NULL,
	"accepts_seat" boolean NOT NULL
);
--> statement-breakpoint
ALTER TABLE "card_payments" ADD COLUMN "stale" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "orders" ADD COLUMN "is_test" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "orders" ADD COLUMN "voided_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "purchase_links" ADD COLUMN "credit_cents" integer;--> statement-breakpoint
ALTER TABLE "purchase_links" ADD COLUMN "for_plan" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "refunds" ADD COLUMN "is_dispute" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "ledger_entries" ADD CONSTRAINT "ledger_entries_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ledger_entries" ADD CONSTRAINT "ledger_entries_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ledger_entries" ADD CONSTRAINT "ledger_entries_order_id_orders_id_fk" FOREIGN KEY ("order_id") REFERENCES "public"."orders"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ledger_entries" ADD CONSTRAINT "ledger_entries_fund_id_funds_id_fk" FOREIGN KEY ("fund_id") REFERENCES "public"."funds"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ledger_entries" ADD CONSTRAINT "ledger_entries_invoice_id_invoices_id_fk" FOREIGN KEY ("invoice_id") REFERENCES "public"."invoices"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payment_plans" ADD CONSTRAINT "payment_plans_link_id_purchase_links_id_fk" FOREIGN KEY ("link_id") REFERENCES "public"."purchase_links"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "plan_templates" ADD CONSTRAINT "plan_templates_programme_id_programmes_id_fk" FOREIGN KEY ("programme_id") REFERENCES "public"."programmes"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "ledger_entries_candidate_id_index" ON "ledger_entries" USING btree ("candidate_id");--> statement-breakpoint
CREATE INDEX "ledger_entries_email_index" ON "ledger_entries" USING btree ("email") WHERE "ledger_entries"."email" is not null;--> statement-breakpoint
CREATE INDEX "ledger_entries_booked_on_id_index" ON "ledger_entries" USING btree ("booked_on","id");--> statement-breakpoint
CREATE INDEX "ledger_entries_order_id_index" ON "ledger_entries" USING btree ("order_id");--> statement-breakpoint
CREATE INDEX "ledger_entries_fund_id_index" ON "ledger_entries" USING btree ("fund_id") WHERE "ledger_entries"."fund_id" is not null;--> statement-breakpoint
CREATE INDEX "ledger_entries_invoice_id_index" ON "ledger_entries" USING btree ("invoice_id") WHERE "ledger_entries"."invoice_id" is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "plan_templates_programme_id_name_index" ON "plan_templates" USING btree ("programme_id","name");--> statement-breakpoint
CREATE FUNCTION refuse_ledger_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'Ledger entries are only ever added.';
END $$;--> statement-breakpoint
CREATE TRIGGER entries_are_only_added
  BEFORE DELETE OR UPDATE OF kind, owed_cents, cash_cents, "on", booked_on, programme_id, reverses ON ledger_entries
  FOR EACH ROW EXECUTE FUNCTION refuse_ledger_change();--> statement-breakpoint
UPDATE refunds SET is_dispute = true WHERE refund_reference ~ '^d[pu]_';--> statement-breakpoint
INSERT INTO settings (name, value)
  SELECT 'ledgerIsDue', 'true' WHERE EXISTS (SELECT FROM orders) OR EXISTS (SELECT FROM enrolments)
  ON CONFLICT (name) DO UPDATE SET value = excluded.value;
