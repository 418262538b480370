ALTER TABLE "answers" ADD COLUMN "mark_again" boolean DEFAULT false NOT NULL;--> statement-breakpoint
CREATE INDEX "answers_to_mark_again" ON "answers" USING btree ("attempt_id") WHERE "answers"."mark_again";--> statement-breakpoint

-- The sandbox had a small stack, knew no Java packages and little of Node, so any error may have been its own.
UPDATE answers SET mark_again = true WHERE test_score < 100 AND tests @> '[{"verdict": "error"}]';
