import { and, eq, ne, sql } from "drizzle-orm";
import type { z } from "zod";
import { openAnswers } from "~/features/accounts/server/grants";
import { answerInWords, TOPICS } from "~/features/candidates/demographics";
import { lockCandidate } from "~/features/candidates/server/locks";
import { candidateName, candidates, demographics } from "~/features/candidates/server/tables";
import { EXCLUSIONS } from "~/features/funders/labels";
import { quarterName } from "~/features/funders/quarters";
import {
  byParticipant,
  exclusionInput,
  type FunderFilters,
  funderFilters,
  type Participant,
  participant,
  participantQuery,
} from "~/features/funders/report-schemas";
import { placements } from "~/features/placements/server/tables";
import { readFigures } from "~/features/reports/server/read-figures";
import { cohorts } from "~/features/school/server/tables";
import { hoursOf } from "~/features/training/attendance/rules";
import { enrolments } from "~/features/training/server/tables";
import { DEMOGRAPHIC_LISTS } from "~/platform/choices";
import { DONE, done } from "~/platform/fields";
import { candidateIdsOf, perCandidate } from "~/platform/grouping";
import { type List, listOf, withoutPaging } from "~/platform/lists";
import { longScope, type Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { matchesFolded } from "~/platform/server/database/listing";
import { upsertRow } from "~/platform/server/database/rows";
import { notFound } from "~/platform/server/errors";
import type { Asked } from "~/platform/server/events";
import { type Cell, CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { refuseIfHeld } from "~/platform/server/holds";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { settleQuestions } from "./asking";
import { GROUP_RULES, participantsOf } from "./participants";
import { demandAnswers } from "./report";
import { exclusions } from "./tables";

type Query = FunderFilters & Partial<Pick<z.output<typeof participantQuery>, "group" | "q">>;

type Seat = Omit<Participant, "jobs" | "hoursAttended" | "exclusion"> & {
  candidateId: string;
  minutes: number;
  total: number;
};

const statusIn = (which: 2 | 4) =>
  sql.raw(`case when q${which} is not null then json_build_object('quarter', q${which}, 'status',
    case when employed${which} then 'employed' when idle${which} then 'not_working' else 'unknown' end) end as q${which}`);

/** By name, with the erased last. */
async function readSeats(scope: Scope, query: Query, limit: number | null = null, offset = 0): Promise<Seat[]> {
  const matching = and(
    query.group ? GROUP_RULES[query.group] : sql`true`,
    matchesFolded(candidates.searchText, query.q),
  );
  return readFigures<Seat>(
    scope,
    sql`${(await participantsOf(scope, query)).clause},
    page as materialized (
      select participants.*, ${candidateName} as full_name, email, erased_at, sort_name, count(*) over ()::int as total
      from participants join ${candidates} on ${candidates.id} = candidate_id where ${matching}
      order by erased_at is not null, sort_name, participants.id limit ${limit} offset ${offset})
    select seat.id, candidate_id as "candidateId", seat.programme_id as "programmeId", cohort.name as cohort,
      case when erased_at is null then json_build_object('id', candidate_id, 'name', full_name, 'email', email) end as person,
      replace(status, 'released', 'moved') as status, began_on::text as "beganOn", left_on::text as "leftOn", served, exited,
      coalesce(minutes, 0)::int as minutes, gain, credential, ${statusIn(2)}, ${statusIn(4)}, earnings as "earningsCents", excluded, total
    from page seat
      left join (select page.id, sum(minutes) as minutes from page join attended using (candidate_id, programme_id)
        where served group by page.id) hours on hours.id = seat.id
      join ${cohorts} cohort on cohort.id = cohort_id
    order by erased_at is not null, sort_name, seat.id`,
  );
}

async function withEvidence({ db }: Scope, seats: Seat[], withReasons: boolean): Promise<Participant[]> {
  const ids = candidateIdsOf(seats);
  const jobsOf = perCandidate(
    await db.select().from(placements).where(isAnyOf(placements.candidateId, ids)).orderBy(placements.startsOn),
  );
  const reasonsOf = perCandidate(
    withReasons ? await db.select().from(exclusions).where(isAnyOf(exclusions.candidateId, ids)) : [],
  );
  return seats.map((seat) => ({
    ...seat,
    hoursAttended: hoursOf(seat.minutes),
    jobs: jobsOf(seat.candidateId),
    exclusion: reasonsOf(seat.candidateId).find(({ programmeId }) => programmeId === seat.programmeId)?.reason ?? null,
  }));
}

export const listParticipants = procedure({
  access: ["funders.manage"],
  route: "GET /reports/funder/people",
  summary: "The people behind a figure of the funder's report, with their evidence",
})
  .input(participantQuery)
  .output(listOf(participant))
  .handler(async ({ input, context }) => {
    const seats = await readSeats(context, input, input.pageSize, (input.page - 1) * input.pageSize);
    const [any] = seats.length > 0 || input.page === 1 ? seats : await readSeats(context, input, 1);
    // A reason may be medical.
    const withReasons =
      seats.some(({ excluded }) => excluded) && (await openAnswers(context, "self_identification.read"));
    return { items: await withEvidence(context, seats, withReasons), total: any?.total ?? 0 };
  });

const WORK = { employed: "Employed", not_working: "Not working", unknown: "Unknown" };

const COLUMNS: Record<string, (row: Participant) => Cell> = {
  Name: ({ person }) => person?.name ?? "Erased",
  Email: ({ person }) => person?.email ?? null,
  Cohort: (row) => row.cohort,
  "Began on": (row) => row.beganOn,
  "Left on": (row) => row.leftOn,
  Enrollment: (row) => row.status,
  Served: (row) => row.served,
  Exited: (row) => row.exited,
  Completed: (row) => row.exited && row.status === "graduated",
  "Hours attended": (row) => row.hoursAttended,
  "Skill gain": (row) => row.gain,
  Credential: (row) => row.credential,
  "Second quarter": ({ q2 }) => q2 && quarterName(q2.quarter),
  "Status in the second quarter": ({ q2 }) => q2 && WORK[q2.status],
  "Earnings in the second quarter": ({ earningsCents }) => earningsCents && earningsCents / 100,
  "Fourth quarter": ({ q4 }) => q4 && quarterName(q4.quarter),
  "Status in the fourth quarter": ({ q4 }) => q4 && WORK[q4.status],
  Excluded: (row) => row.excluded,
};

function pagesOf(
  { services, now }: Scope,
  seats: Seat[],
  withReasons: boolean,
): (paging: { page: number; pageSize: number }) => Promise<List<Participant>> {
  return async ({ page, pageSize }) => ({
    items: await withEvidence(
      longScope(services, now),
      seats.slice((page - 1) * pageSize, page * pageSize),
      withReasons,
    ),
    total: seats.length,
  });
}

export const exportParticipants = procedure({
  access: ["funders.manage"],
  route: "GET /reports/funder/people/export",
  summary: "Export the people behind a figure, without their demographic answers",
  audit: "funder_report.people_exported",
  ...CSV_ROUTE,
})
  .input(participantQuery.omit(withoutPaging))
  .output(download)
  .handler(async ({ input, context }) =>
    csvExport("funder-people", COLUMNS, pagesOf(context, await readSeats(context, input), false)),
  );

export const exportParticipantFile = procedure({
  access: ["funders.manage"],
  sessionOnly: true,
  route: "GET /reports/funder/participants/export",
  summary:
    "Export everybody in the report with their demographic answers. It takes the special permission to read self-identification",
  audit: "funder_report.participants_exported",
  ...CSV_ROUTE,
})
  .input(funderFilters)
  .output(download)
  .handler(async ({ input, context }) => {
    await demandAnswers(context, "self_identification.read");
    const seats = await readSeats(context, input);
    const { lists } = await readSettings(context.db);
    const answersOf = perCandidate(
      await context.db
        .select()
        .from(demographics)
        .where(isAnyOf(demographics.candidateId, candidateIdsOf(seats))),
    );
    const answers = DEMOGRAPHIC_LISTS.map((name) => [
      TOPICS[name],
      ({ person }: Participant): Cell =>
        answersOf(person?.id ?? "").map((row) => answerInWords(lists, name, row[name]))[0] ?? null,
    ]);
    const reason = ({ exclusion }: Participant): Cell => exclusion && EXCLUSIONS[exclusion];
    return csvExport(
      "participants",
      { ...COLUMNS, "Excluded because": reason, ...Object.fromEntries(answers) },
      pagesOf(context, seats, true),
    );
  });

export const excludeParticipant = procedure({
  access: ["funders.manage"],
  route: "PUT /candidates/{id}/exclusions/{programmeId}",
  summary:
    "Leave somebody out of the funder's rates for a program, with the reason. Nobody asks them about work any more",
  audit: "participant.excluded",
})
  .input(exclusionInput)
  .output(done)
  .handler(async ({ input: { id, programmeId, reason }, context }) => {
    const { db, now } = context;
    const { id: candidateId } = await lockCandidate(context, eq(candidates.id, id));
    context.about({ candidateId });
    const seats = await db
      .selectDistinct({ programmeId: enrolments.programmeId })
      .from(enrolments)
      .where(eq(enrolments.candidateId, id));
    if (!seats.some((seat) => seat.programmeId === programmeId))
      throw notFound("They have had no seat in this program.");
    if (await db.$count(exclusions, and(eq(exclusions.candidateId, id), ne(exclusions.reason, reason))))
      await refuseIfHeld(context, { candidateId });
    for (const seat of reason === "deceased" ? seats : [{ programmeId }])
      await upsertRow(db, exclusions, [exclusions.candidateId, exclusions.programmeId], {
        candidateId,
        ...seat,
        reason,
        at: now,
      });
    await settleQuestions(context, candidateId);
    return DONE;
  });

export const includeParticipant = procedure({
  access: ["funders.manage"],
  route: "DELETE /candidates/{id}/exclusions/{programmeId}",
  summary: "Take back an exclusion",
  audit: "participant.included",
})
  .input(byParticipant)
  .output(done)
  .handler(async ({ input: { id, programmeId }, context }) => {
    const { id: candidateId } = await lockCandidate(context, eq(candidates.id, id));
    context.about({ candidateId });
    await refuseIfHeld(context, { candidateId });
    await context.db
      .delete(exclusions)
      .where(and(eq(exclusions.candidateId, id), eq(exclusions.programmeId, programmeId)));
    return DONE;
  });

export const isLeftInPeace = async ({ db }: Scope, { candidateId }: Asked<"isLeftInPeace">): Promise<boolean> =>
  (await db.$count(exclusions, eq(exclusions.candidateId, candidateId))) > 0;
