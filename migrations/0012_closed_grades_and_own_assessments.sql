ALTER TABLE "assessments" ALTER COLUMN "path" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "enrolments" ADD COLUMN "grades_closed_at" timestamp with time zone;