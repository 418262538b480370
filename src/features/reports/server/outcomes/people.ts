import { and, getTableColumns, sql } from "drizzle-orm";
import type * as z from "zod";
import { personWithin } from "~/features/accounts/server/reach";
import { candidates } from "~/features/candidates/server/tables";
import { EMPLOYMENT_TYPES, FOLLOW_UP_ANSWERS, PLACEMENT_SOURCES } from "~/features/placements/labels";
import { followUps, placements } from "~/features/placements/server/tables";
import { OUTCOMES, SEAT_STATUSES } from "~/features/reports/outcomes/labels";
import { type OutcomePerson, outcomePerson, peopleQuery } from "~/features/reports/outcomes/schemas";
import { selectionOf } from "~/features/reports/server/filters";
import { readFigures } from "~/features/reports/server/read-figures";
import { listOf, withoutPaging } from "~/platform/lists";
import { fullName } from "~/platform/names";
import type { ActorScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import type { Database } from "~/platform/server/database/connection";
import { matchesFolded } from "~/platform/server/database/listing";
import { type Cell, CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { GROUP_RULES, withSeats } from "./seats";

type Query = Omit<z.output<typeof peopleQuery>, "page" | "pageSize">;

type Seat = Omit<OutcomePerson, "person" | "jobs" | "followUps"> & {
  candidateId: string;
  cohortId: string;
  cohortStartsOn: string;
  jobId: string | null;
  total: number;
};

/** By name, with the erased last. */
async function readSeats(scope: ActorScope, query: Query, limit: number | null, offset = 0): Promise<Seat[]> {
  return readFigures<Seat>(
    scope,
    sql`${withSeats(await selectionOf(scope, query, scope.actor))}
    select seats.id, candidate_id as "candidateId", cohort_id as "cohortId", job_id as "jobId", chosen.name as cohort,
      status, left_on::text as "leftOn", seats.last_refund_on::text as "lastRefundOn", counted,
      chosen.starts_on::text as "cohortStartsOn", seeks_work as "seeksWork", outcome, employed90,
      ${personWithin(scope.actor, sql`seats.candidate_id`)} as "withinReach", count(*) over ()::int as total
    from seats join chosen on chosen.id = cohort_id join ${candidates} on ${candidates.id} = candidate_id
    where pooled and ${and(GROUP_RULES[query.group], matchesFolded(candidates.searchText, query.q))}
    order by erased_at is not null, sort_name, seats.id
    limit ${limit} offset ${offset}`,
  );
}

async function withEvidence(db: Database, seats: Seat[]): Promise<OutcomePerson[]> {
  const ids = seats.map(({ candidateId }) => candidateId);
  const { id, first, last, email } = getTableColumns(candidates);
  const named = await db.select({ id, first, last, email }).from(candidates).where(isAnyOf(id, ids));
  const people = new Map(named.map((person) => [person.id, person]));
  const jobs = await db
    .select()
    .from(placements)
    .where(isAnyOf(placements.candidateId, ids))
    .orderBy(placements.startsOn);
  const asked = await db.select().from(followUps).where(isAnyOf(followUps.candidateId, ids)).orderBy(followUps.day);
  return seats.map((seat) => {
    const person = people.get(seat.candidateId);
    const own = ({ candidateId }: { candidateId: string }): boolean => candidateId === seat.candidateId;
    return {
      ...seat,
      person: person?.email ? { id: person.id, name: fullName(person), email: person.email } : null,
      jobs: jobs
        .filter(own)
        .map((job) => ({ ...job, decides: job.id === seat.jobId, predatesCohort: job.startsOn < seat.cohortStartsOn })),
      followUps: asked.filter((row) => own(row) && row.cohortId === seat.cohortId),
    };
  });
}

export const listOutcomePeople = procedure({
  access: ["hiring.read"],
  route: "GET /reports/outcomes/people",
  summary: "The people behind a figure of the outcomes report, with their evidence",
})
  .input(peopleQuery)
  .output(listOf(outcomePerson))
  .handler(async ({ input, context }) => {
    const seats = await readSeats(context, input, input.pageSize, (input.page - 1) * input.pageSize);
    const [any] = seats.length > 0 || input.page === 1 ? seats : await readSeats(context, input, 1);
    return { items: await withEvidence(context.db, seats), total: any?.total ?? 0 };
  });

const ofJob =
  (cell: (job: OutcomePerson["jobs"][number]) => Cell) =>
  ({ jobs }: OutcomePerson): Cell =>
    jobs.filter(({ decides }) => decides).map(cell)[0] ?? null;

export const exportOutcomePeople = procedure({
  access: ["hiring.read"],
  route: "GET /reports/outcomes/people/export",
  summary: "Export the people behind a figure, each with the job that their outcome rests on",
  audit: "outcomes.exported",
  ...CSV_ROUTE,
})
  .input(peopleQuery.omit(withoutPaging))
  .output(download)
  .handler(async ({ input, context }) => {
    const seats = await readSeats(context, input, null);
    return csvExport<OutcomePerson>(
      "outcomes-people",
      {
        Name: ({ person }) => person?.name ?? "Erased",
        Email: ({ person }) => person?.email ?? null,
        Cohort: (row) => row.cohort,
        Enrollment: (row) => SEAT_STATUSES[row.status],
        "Left the cohort on": (row) => row.leftOn,
        "Last refund date": (row) => row.lastRefundOn,
        "In the graduation rate": (row) => row.counted,
        "Would seek a job": (row) => row.seeksWork,
        "Outcome on day 180": (row) => row.outcome && OUTCOMES[row.outcome],
        "In field on day 90": (row) => row.outcome && row.employed90,
        Employer: ofJob((job) => job.employerName),
        "Job title": ofJob((job) => job.role),
        "Employment type": ofJob((job) => EMPLOYMENT_TYPES[job.employmentType]),
        "In field": ofJob((job) => job.inField),
        "Start date": ofJob((job) => job.startsOn),
        "End date": ofJob((job) => job.endedOn),
        "Yearly base pay": ofJob((job) => job.yearlyPayCents && job.yearlyPayCents / 100),
        Source: ofJob((job) => PLACEMENT_SOURCES[job.source]),
        Evidence: ofJob((job) => job.evidence),
        "Follow-ups": (row) =>
          row.followUps
            .map(({ day, answer }) => `Day ${day}: ${answer ? FOLLOW_UP_ANSWERS[answer] : "No answer"}`)
            .join("; "),
        "Job began before the cohort": ofJob((job) => job.predatesCohort),
        "Hourly pay": ofJob((job) => job.hourlyPayCents && job.hourlyPayCents / 100),
        "Weekly hours": ofJob((job) => job.weeklyHours),
      },
      async ({ page, pageSize }) => ({
        items: await withEvidence(context.services.databases.long, seats.slice((page - 1) * pageSize, page * pageSize)),
        total: seats.length,
      }),
    );
  });
