ALTER TABLE "orders" ADD COLUMN "scholarship_cents" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "payment_plans" ADD COLUMN "seat_every" text;--> statement-breakpoint
ALTER TABLE "purchase_links" ADD COLUMN "round" integer;