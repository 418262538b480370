CREATE TABLE "erased_addresses" (
	"hash" text PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE "former_addresses" (
	"email" text PRIMARY KEY NOT NULL,
	"candidate_id" uuid NOT NULL,
	"first" text NOT NULL,
	"last" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "admission_cases" ADD COLUMN "turn" bigint;--> statement-breakpoint
ALTER TABLE "attempts" ADD COLUMN "disowned_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "attempts" ADD COLUMN "upheld_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "consents" ADD COLUMN "reason" text;--> statement-breakpoint
ALTER TABLE "enrolments" ADD COLUMN "moved_from_id" uuid;--> statement-breakpoint
ALTER TABLE "former_addresses" ADD CONSTRAINT "former_addresses_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "former_addresses_candidate_id_index" ON "former_addresses" USING btree ("candidate_id");--> statement-breakpoint
ALTER TABLE "enrolments" ADD CONSTRAINT "enrolments_moved_from_id_enrolments_id_fk" FOREIGN KEY ("moved_from_id") REFERENCES "public"."enrolments"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
-- No more people than seats. Whoever was seated past the limit keeps their seat, so those cohorts grow first.
UPDATE cohorts SET capacity = taken
FROM (
  SELECT cohort_id, count(*) AS taken FROM enrolments
  WHERE status IN ('enrolled', 'graduated', 'not_completed') GROUP BY cohort_id
) seats
WHERE cohort_id = cohorts.id AND taken > capacity;--> statement-breakpoint
CREATE FUNCTION require_room(cohort_ids uuid[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM FROM cohorts WHERE id = ANY (cohort_ids) ORDER BY id FOR NO KEY UPDATE;
  PERFORM FROM cohorts WHERE id = ANY (cohort_ids) AND capacity < (
    SELECT count(*) FROM enrolments
    WHERE cohort_id = cohorts.id AND status IN ('enrolled', 'graduated', 'not_completed'));
  IF FOUND THEN
    RAISE check_violation USING CONSTRAINT = 'no_more_people_than_seats', MESSAGE = 'A cohort would have more people than seats.';
  END IF;
END $$;--> statement-breakpoint
CREATE FUNCTION check_seats() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_TABLE_NAME = 'cohorts' THEN PERFORM require_room(ARRAY[NEW.id]);
  ELSIF TG_OP = 'UPDATE' THEN PERFORM require_room(ARRAY[NEW.cohort_id]);
  ELSE PERFORM require_room(ARRAY(SELECT DISTINCT cohort_id FROM added));
  END IF;
  RETURN NULL;
END $$;--> statement-breakpoint
CREATE TRIGGER room_for_new_seats AFTER INSERT ON enrolments REFERENCING NEW TABLE AS added
  FOR EACH STATEMENT EXECUTE FUNCTION check_seats();--> statement-breakpoint
CREATE TRIGGER room_for_returning_seats AFTER UPDATE OF status, cohort_id ON enrolments FOR EACH ROW
  WHEN (NEW.status IN ('enrolled', 'graduated', 'not_completed')
    AND (OLD.status NOT IN ('enrolled', 'graduated', 'not_completed') OR OLD.cohort_id <> NEW.cohort_id))
  EXECUTE FUNCTION check_seats();--> statement-breakpoint
CREATE TRIGGER room_for_those_seated AFTER UPDATE OF capacity ON cohorts FOR EACH ROW
  WHEN (NEW.capacity < OLD.capacity) EXECUTE FUNCTION check_seats();
