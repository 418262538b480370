ALTER TABLE "education" ALTER COLUMN "degree_level" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "education" ALTER COLUMN "degree" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "education" ALTER COLUMN "start" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "candidates" ADD COLUMN "phone" text;