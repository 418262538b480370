-- Mends the dated rows that format 1's rules left in disagreement. The next start recomputes the copies from them.

-- A seat that was swapped for another knows it, so that the move can be undone.
UPDATE enrolments seat SET moved_from_id = earlier.id
FROM enrolments earlier
WHERE earlier.candidate_id = seat.candidate_id AND earlier.programme_id = seat.programme_id
  AND earlier.cohort_id <> seat.cohort_id AND earlier.status = 'released' AND earlier.ended_at = seat.enrolled_at;--> statement-breakpoint

-- Moving somebody back within a day was an Undo, and gives them their first date again.
WITH undone AS (
  SELECT back.id, first.id AS first_id, first.enrolled_at
  FROM enrolments back
  JOIN enrolments away ON away.id = back.moved_from_id
  JOIN enrolments first ON first.id = away.moved_from_id
  WHERE first.cohort_id = back.cohort_id AND back.status <> 'released'
    AND back.enrolled_at - away.enrolled_at < interval '1 day'
), events AS (
  UPDATE stage_events SET at = undone.enrolled_at FROM undone WHERE cause_id = undone.id AND stage = 'enrolled'
), never_left AS (
  UPDATE enrolments SET ended_at = enrolments.enrolled_at FROM undone WHERE enrolments.id = undone.first_id
)
UPDATE enrolments SET enrolled_at = undone.enrolled_at, moved_from_id = NULL FROM undone WHERE enrolments.id = undone.id;--> statement-breakpoint

-- Somebody who was erased has left, and their seat is free.
WITH ended AS (
  UPDATE enrolments seat SET status = 'withdrawn', ended_at = person.erased_at
  FROM candidates person
  WHERE person.id = seat.candidate_id AND person.erased_at IS NOT NULL AND seat.status = 'enrolled'
  RETURNING seat.*, person.source
)
INSERT INTO stage_events (candidate_id, stage, programme_id, cohort_id, source, cause_id, at)
SELECT candidate_id, 'withdrew', programme_id, cohort_id, source, id, ended_at FROM ended;--> statement-breakpoint

-- A rejection frees an imported seat. Where the cohort has begun with them in it, the seat stands.
WITH released AS (
  UPDATE enrolments seat
  SET status = 'released', ended_at = latest.decided_at, end_reason = 'The admission was changed.'
  FROM cohorts cohort, (
    SELECT DISTINCT ON (candidate_id, programme_id) * FROM decisions ORDER BY candidate_id, programme_id, position DESC
  ) latest
  WHERE cohort.id = seat.cohort_id AND cohort.starts_on > current_date AND seat.status = 'enrolled'
    AND latest.candidate_id = seat.candidate_id AND latest.programme_id = seat.programme_id
    AND latest.outcome = 'rejected' AND latest.decided_at > seat.enrolled_at
  RETURNING seat.*
)
UPDATE stage_events SET undone_at = released.ended_at FROM released WHERE cause_id = released.id AND undone_at IS NULL;--> statement-breakpoint

-- The listing now follows from its events alone, so they must say what the record does.
INSERT INTO stage_events (candidate_id, stage, programme_id, source)
SELECT id, CASE WHEN available THEN 'available' ELSE 'unavailable' END, programme_id, source
FROM candidates
WHERE erased_at IS NULL AND available <> coalesce((
  SELECT stage = 'available' FROM stage_events
  WHERE candidate_id = candidates.id AND stage IN ('available', 'unavailable') AND undone_at IS NULL AND lapsed_at IS NULL
  ORDER BY id DESC LIMIT 1), false);--> statement-breakpoint

-- A merge switched consent off in the school's name.
UPDATE consents SET reason = 'merge'
FROM merges WHERE merges.candidate_id = consents.candidate_id AND merges.at = consents.at AND via = 'admin' AND NOT granted;--> statement-breakpoint

-- Where neither record had ever said no, the other was never asked, and the consent stands.
DELETE FROM consents switched USING merges
WHERE switched.reason = 'merge' AND merges.candidate_id = switched.candidate_id AND merges.at = switched.at
  AND EXISTS (
    SELECT FROM unnest(notes) note
    WHERE note LIKE 'Consent to being shown to %' || switched.audience || ' is off%Only one record has it.')
  AND (switched.audience = 'employers' OR NOT EXISTS (SELECT FROM unnest(notes) note WHERE note LIKE 'University of that record:%'))
  AND (
    SELECT bool_and(granted) AND bool_or(via <> 'application' OR EXISTS (
      SELECT FROM applications WHERE candidate_id = earlier.candidate_id AND merged_at = earlier.at AND confirmed_at IS NOT NULL))
    FROM consents earlier
    WHERE earlier.candidate_id = switched.candidate_id AND earlier.audience = switched.audience AND earlier.id < switched.id);--> statement-breakpoint

-- A person's own no stands after a merge that put another record's later yes behind it. They have changed it only if
-- they have answered since.
INSERT INTO consents (candidate_id, audience, granted, via, reason)
SELECT DISTINCT ON (switched.candidate_id, switched.audience) switched.candidate_id, switched.audience, false, refusal.via, 'merge'
FROM consents switched
JOIN consents refusal ON refusal.candidate_id = switched.candidate_id AND refusal.audience = switched.audience
  AND refusal.id < switched.id AND refusal.via <> 'admin' AND NOT refusal.granted
WHERE switched.reason = 'merge' AND NOT EXISTS (
  SELECT FROM consents since
  WHERE since.candidate_id = switched.candidate_id AND since.audience = switched.audience
    AND since.id > switched.id AND since.via <> 'admin')
ORDER BY switched.candidate_id, switched.audience, refusal.id DESC;--> statement-breakpoint

-- Since their last yes, the audit log shows them linked to another university than today's. They are asked again.
INSERT INTO consents (candidate_id, audience, granted, via, reason)
SELECT person.id, 'university', false, 'admin', 'university_changed'
FROM candidates person
WHERE shared_with_university AND EXISTS (
  SELECT FROM audit_log seen
  WHERE seen.candidate_id = person.id AND seen.action IN ('progress.viewed', 'candidate.university_linked')
    AND coalesce(seen.target_id, seen.organization_id) <> person.university_id
    AND seen.at > (SELECT max(at) FROM consents WHERE candidate_id = person.id AND audience = 'university' AND granted));--> statement-breakpoint

-- A result that was disowned after it was handed in counts again until an admin decides, unless they have sat since.
WITH restored AS (
  UPDATE attempts SET disowned_at = set_aside_at, set_aside_at = NULL
  WHERE set_aside_at > submitted_at AND retake_granted_at IS NULL AND NOT EXISTS (
    SELECT FROM attempts since
    WHERE since.candidate_id = attempts.candidate_id AND since.programme_id = attempts.programme_id
      AND since.started_at > attempts.started_at)
  RETURNING id, candidate_id
)
UPDATE stage_events SET undone_at = NULL FROM restored WHERE stage_events.candidate_id = restored.candidate_id AND cause_id = restored.id;--> statement-breakpoint

-- An interview that was decided ahead of a time that is still to come is canceled.
UPDATE interviews SET ended_at = feedback.submitted_at, ended_by = 'employer', sequence = sequence + 1
FROM feedback
WHERE feedback.interview_id = interviews.id AND deciding AND status = 'completed' AND starts_at > now() AND ended_at IS NULL;--> statement-breakpoint

-- Earlier addresses: those that merges noted, and those that mail to the person went to.
INSERT INTO former_addresses (email, candidate_id, first, last)
SELECT DISTINCT ON (address) address, person.id, coalesce(split_part(name, ' ', 1), first), coalesce(substr(name, strpos(name, ' ') + 1), last)
FROM (
  SELECT substring(note FROM '^Email of that record: (.+)$') AS address, candidate_id, name FROM merges, unnest(notes) note
  UNION ALL
  SELECT DISTINCT recipient, candidate_id, NULL FROM mail
  WHERE user_id IS NULL AND quotes IS NULL AND recipient NOT IN (SELECT email FROM users)
) used
JOIN candidates person ON person.id = candidate_id AND person.erased_at IS NULL
WHERE address IS NOT NULL AND NOT EXISTS (SELECT FROM candidates WHERE email = address)
  -- An admin who has since changed their address was mailed about many people.
  AND (name IS NOT NULL OR NOT EXISTS (SELECT FROM mail WHERE recipient = address AND mail.candidate_id <> person.id))
ORDER BY address, name NULLS LAST;--> statement-breakpoint

INSERT INTO settings (name, value) SELECT 'copiesAreStale', 'true' WHERE EXISTS (SELECT FROM candidates);
