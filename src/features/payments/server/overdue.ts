import { and, asc, eq, gt, lte, type SQL } from "drizzle-orm";
import { cohortWithin } from "~/features/accounts/server/reach";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import type { OverduePayment } from "~/features/payments/schemas";
import { overduePayment } from "~/features/payments/schemas";
import { cohorts, programmes } from "~/features/school/server/tables";
import { enrolments } from "~/features/training/server/tables";
import { listOf, listQuery, withoutPaging } from "~/platform/lists";
import type { ActorScope } from "~/platform/server/context";
import { matchesFolded } from "~/platform/server/database/listing";
import type { Answered } from "~/platform/server/events";
import { CSV_ROUTE, csvOf } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import { readTuition } from "./tuition";

/** Students whose cohort has begun and who have not paid in full, as the roster shows them. The longest overdue are first. */
export async function findOverdue(scope: ActorScope, among?: SQL): Promise<OverduePayment[]> {
  const { db, actor } = scope;
  const seats = await db
    .select({
      ...{ id: enrolments.id, candidateId: candidates.id, programmeId: enrolments.programmeId },
      ...{ name: candidateName, email: candidates.email, cohort: cohorts.name, since: cohorts.startsOn },
    })
    .from(enrolments)
    .innerJoin(candidates, eq(candidates.id, enrolments.candidateId))
    .innerJoin(cohorts, eq(cohorts.id, enrolments.cohortId))
    .innerJoin(programmes, eq(programmes.id, enrolments.programmeId))
    .where(
      and(
        among,
        eq(enrolments.status, "enrolled"),
        lte(cohorts.startsOn, await schoolToday(scope)),
        gt(programmes.priceCents, 0),
        cohortWithin(actor, cohorts.id),
      ),
    )
    .orderBy(asc(cohorts.startsOn), asc(candidates.sortName));
  const books = new Map<string, Answered<"tuition">>();
  for (const programmeId of new Set(seats.map((seat) => seat.programmeId))) {
    const people = seats.flatMap((seat) =>
      seat.programmeId === programmeId ? { id: seat.candidateId, email: seat.email } : [],
    );
    books.set(programmeId, await readTuition(scope, { programmeId, people }));
  }
  return seats.flatMap((seat) => {
    const tuition = books.get(seat.programmeId)?.get(seat.candidateId);
    return tuition && !tuition.balanceCents ? [] : { ...seat, balanceCents: tuition?.balanceCents ?? null };
  });
}

export const listOverduePayments = procedure({
  access: ["payments.read"],
  route: "GET /overdue-payments",
  summary: "List the students of cohorts that have begun who have not paid in full, the longest overdue first",
})
  .input(listQuery)
  .output(listOf(overduePayment))
  .handler(async ({ input: { q, page, pageSize }, context }) => {
    const all = await findOverdue(context, matchesFolded(candidates.searchText, q));
    return { items: all.slice((page - 1) * pageSize, page * pageSize), total: all.length };
  });

export const exportOverduePayments = procedure({
  access: ["payments.read"],
  route: "GET /overdue-payments/export",
  summary: "Export the overdue payments that the search matches",
  audit: "orders.exported",
  ...CSV_ROUTE,
})
  .input(listQuery.omit(withoutPaging))
  .output(download)
  .handler(async ({ input, context }) =>
    csvOf<OverduePayment>(
      "overdue-payments",
      {
        Name: (row) => row.name,
        Cohort: (row) => row.cohort,
        Since: (row) => row.since,
        "To go": (row) => row.balanceCents && row.balanceCents / 100,
      },
      await findOverdue(context, matchesFolded(candidates.searchText, input.q)),
    ),
  );
