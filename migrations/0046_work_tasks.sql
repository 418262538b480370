ALTER TABLE "job_proofs" ADD COLUMN "job_shown" text;--> statement-breakpoint
ALTER TABLE "work_questions" ADD COLUMN "task_id" uuid;--> statement-breakpoint
ALTER TABLE "work_questions" ADD COLUMN "refused" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "work_questions" ADD CONSTRAINT "work_questions_task_id_tasks_id_fk" FOREIGN KEY ("task_id") REFERENCES "public"."tasks"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "work_questions_task_id_index" ON "work_questions" USING btree ("task_id");