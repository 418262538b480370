CREATE TABLE "custom_roles" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"name" text NOT NULL,
	"description" text NOT NULL,
	"permissions" text[] NOT NULL
);
--> statement-breakpoint
ALTER TABLE "api_keys" ADD COLUMN "permissions" text[];--> statement-breakpoint
ALTER TABLE "api_keys" ADD COLUMN "expires_on" date;--> statement-breakpoint
ALTER TABLE "users" ADD COLUMN "role_codes" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "users" ADD COLUMN "campus_ids" uuid[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "users" ADD COLUMN "courses" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
UPDATE "users" SET "role_codes" = ARRAY["role"] WHERE "role" IN ('admin', 'instructor');--> statement-breakpoint
CREATE UNIQUE INDEX "one_role_per_name" ON "custom_roles" USING btree (lower("name"));--> statement-breakpoint
ALTER TABLE "users" ADD CONSTRAINT "admins_hold_that_role" CHECK (("users"."role" = 'admin') = ('admin' = any("users"."role_codes")));