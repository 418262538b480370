import type { School } from "./school";

/** Writes the rows that reports read, with dates of the test's choosing. */
export function ledgerOf({ sql }: School) {
  const one = async (text: string, ...values: unknown[]): Promise<string> =>
    (await sql(`${text} returning id`, ...values))[0].id;
  return {
    cohort: (name: string, startsOn: string, lastRefundOn: string, endsOn: string, course = "FullStack") =>
      one(
        `insert into cohorts (programme_id, name, starts_on, last_refund_on, ends_on, capacity)
         select id, $1, $2, $3, $4, 50 from programmes where code = $5`,
        ...[name, startsOn, lastRefundOn, endsOn, course],
      ),
    person: (name: string, course = "FullStack") =>
      one(
        `insert into candidates (first, last, email, email_confirmed_at, programme_id)
         select $1, 'Tester', lower($1) || '@example.com', now(), id from programmes where code = $2`,
        ...[name, course],
      ),
    event: (candidateId: string, stage: string, at: string, more: Record<string, string | undefined> = {}) =>
      one(
        `insert into stage_events (candidate_id, stage, at, source, cohort_id, undone_at, cause_id, programme_id)
         select $1, $2, $3, $4, $5, $6, $7, id from programmes where code = $8`,
        ...[
          candidateId,
          stage,
          at,
          more.source,
          more.cohortId,
          more.undoneAt,
          more.causeId,
          more.course ?? "FullStack",
        ],
      ),
    /** A marked attempt on a version, without answers. `marks` is like "10110". */
    attempt: (candidateId: string, versionId: string, marks: string, at: string, course = "FullStack") =>
      one(
        `insert into attempts (candidate_id, version_id, programme_id, track, submitted_at, marks, score, passed)
         select $1, v.id, p.id, 'standard', $3, $4, $5::int, $5 >= pass_mark
         from assessment_versions v, programmes p where v.id = $2 and code = $6`,
        ...[candidateId, versionId, at, [...marks].map((mark) => mark === "1"), marks.split("1").length - 1, course],
      ),
    seat: (candidateId: string, cohortId: string, status: string, endedAt: string | null, seeksWork: boolean | null) =>
      one(
        `insert into enrolments (candidate_id, cohort_id, programme_id, status, enrolled_at, ended_at, seeks_work)
         select $1, id, programme_id, $3, starts_on, $4, $5 from cohorts where id = $2`,
        ...[candidateId, cohortId, status, endedAt, seeksWork],
      ),
    job: (candidateId: string, startsOn: string, more: Record<string, string | number | boolean> = {}) =>
      one(
        `insert into placements
           (candidate_id, starts_on, employment_type, in_field, yearly_pay_cents, ending, ended_on, role, employer_name)
         values ($1, $2, $3, $4, $5::bigint * 100, $6, $7, 'Developer', 'Acme')`,
        ...[candidateId, startsOn, more.type ?? "full_time", more.inField ?? true, more.pay, more.ending, more.endedOn],
      ),
  };
}
