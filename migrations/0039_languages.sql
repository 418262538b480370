ALTER TABLE "waitlist" ADD COLUMN "language" text;--> statement-breakpoint
ALTER TABLE "candidates" ADD COLUMN "language" text;--> statement-breakpoint
ALTER TABLE "card_payments" ADD COLUMN "language" text;