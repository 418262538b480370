ALTER TABLE "attempts" ADD COLUMN "marks" boolean[];--> statement-breakpoint
CREATE FUNCTION attempt_marks(attempt uuid, version uuid) RETURNS boolean[] LANGUAGE sql STABLE PARALLEL SAFE
  RETURN ARRAY(
    SELECT coalesce(CASE WHEN q.question ->> 'kind' = 'choice' THEN a.answer ->> 'optionId' = q.question ->> 'rightOptionId'
      ELSE coalesce(a.hand_score, CASE WHEN a.answer ->> 'code' ~ '\S' THEN a.test_score END) >= 70 END, false)
    FROM assessment_versions v
      CROSS JOIN jsonb_array_elements(v.questions) WITH ORDINALITY q(question, place)
      LEFT JOIN answers a ON a.attempt_id = attempt AND a.question_id = (q.question ->> 'id')::uuid
    WHERE v.id = version AND (q.question ->> 'kind' = 'choice' OR v.counts_code)
    ORDER BY q.place);--> statement-breakpoint
UPDATE "attempts" SET "marks" = attempt_marks("id", "version_id") WHERE "score" IS NOT NULL;
