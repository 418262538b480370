import type { SQL } from "drizzle-orm";
import { and, asc, eq, isNull, sql } from "drizzle-orm";
import type { z } from "zod";
import { cohortWithin } from "~/features/accounts/server/reach";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { AGES } from "~/features/payments/labels";
import { leftOf } from "~/features/payments/plan-rules";
import type { OverduePayment } from "~/features/payments/schemas";
import { overdueList, overdueQuery } from "~/features/payments/schemas";
import { cohorts, programmes } from "~/features/school/server/tables";
import { currentSeatId, enrolments, isCurrentSeat } from "~/features/training/server/tables";
import { daysBetween } from "~/features/training/server/timetable";
import { candidateIdsOf, groupedBy } from "~/platform/grouping";
import { withoutPaging } from "~/platform/lists";
import { inUnits } from "~/platform/money";
import type { ActorScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { matchesFolded } from "~/platform/server/database/listing";
import { CSV_ROUTE, csvOf } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { entryPayer, visibleLinks } from "./access";
import type { Account } from "./account";
import { accountsOf, balanceOf } from "./ledger/balances";
import { livePlans } from "./plans/plans";
import { openLinks, promisedBy } from "./promises";
import { entries, purchaseLinks } from "./tables";

const ageOf = (days: number): keyof typeof AGES => (days <= 30 ? "30" : days <= 60 ? "60" : days <= 90 ? "90" : "more");

const noAges = (): OverduePayment["byAge"] => ({ "30": 0, "60": 0, "90": 0, more: 0 });

/**
 * Those who have missed an instalment, or without a plan have a balance once their cohort has begun. Of people who are
 * no longer enrolled, only those who have a plan or have paid something: others may have paid before these books began.
 */
export async function findOverdue(scope: ActorScope, among?: SQL): Promise<OverduePayment[]> {
  const { db, actor } = scope;
  const today = await schoolToday(scope);
  const owing = sql`(${enrolments.candidateId}, ${enrolments.programmeId}) in (
    select ${entryPayer}, ${entries.programmeId} from ${entries} group by 1, 2 having sum(${entries.owedCents}) > 0)`;
  const seated = await db
    .select({
      ...{
        id: enrolments.id,
        candidateId: candidates.id,
        programmeId: enrolments.programmeId,
        status: enrolments.status,
      },
      ...{ name: candidateName, email: candidates.email, cohort: cohorts.name, startsOn: cohorts.startsOn },
    })
    .from(enrolments)
    .innerJoin(candidates, eq(candidates.id, enrolments.candidateId))
    .innerJoin(cohorts, eq(cohorts.id, enrolments.cohortId))
    .where(and(among, among ? undefined : owing, isCurrentSeat, cohortWithin(actor, cohorts.id)))
    .orderBy(asc(candidates.sortName), candidates.id);
  const unseated = await db
    .select({
      ...{ id: purchaseLinks.id, candidateId: candidates.id, programmeId: purchaseLinks.programmeId },
      ...{ name: candidateName, email: candidates.email, cohort: programmes.name },
    })
    .from(purchaseLinks)
    .innerJoin(candidates, eq(candidates.id, purchaseLinks.candidateId))
    .innerJoin(programmes, eq(programmes.id, purchaseLinks.programmeId))
    .where(
      and(
        among,
        eq(purchaseLinks.forPlan, true),
        isNull(purchaseLinks.revokedAt),
        isNull(currentSeatId(candidates.id, purchaseLinks.programmeId)),
        visibleLinks(actor),
      ),
    );
  const seats = [...seated, ...unseated.map((one) => ({ ...one, status: null, startsOn: today }))];
  const keyOf = ({ candidateId, programmeId }: Pick<Account, "candidateId" | "programmeId">): string =>
    `${candidateId} ${programmeId}`;
  const balances = new Map(
    (await accountsOf(scope, candidateIdsOf(seats))).map(({ account, rows }) => [keyOf(account), balanceOf(rows)]),
  );
  const plans = new Map(
    (await livePlans(scope, isAnyOf(purchaseLinks.candidateId, candidateIdsOf(seats)))).map((plan) => [
      keyOf(plan),
      plan,
    ]),
  );
  const linksOf = groupedBy(
    await openLinks(
      scope,
      isAnyOf(
        purchaseLinks.email,
        seats.map(({ email }) => email ?? ""),
      ),
    ),
    ({ email, programmeId }) => `${email} ${programmeId}`,
  );
  return seats
    .flatMap((seat) => {
      const [{ balanceCents = 0, hasOrder = false, scholarshipCents = 0 } = {}, plan] = [
        balances.get(keyOf(seat)),
        plans.get(keyOf(seat)),
      ];
      if (seat.status === "deferred") return [];
      const isPressed = seat.status === "enrolled" || hasOrder;
      const schedule = plan?.instalments ?? (isPressed ? [{ dueOn: seat.startsOn, amountCents: balanceCents }] : []);
      const missed = leftOf(schedule, balanceCents).filter(({ dueOn, leftCents }) => leftCents > 0 && dueOn < today);
      const byAge = noAges();
      for (const { dueOn, leftCents } of missed) byAge[ageOf(daysBetween(dueOn, today))] += leftCents;
      const [oldest, overdueCents] = [missed[0], missed.reduce((sum, { leftCents }) => sum + leftCents, 0)];
      return oldest
        ? {
            ...seat,
            since: oldest.dueOn,
            days: daysBetween(oldest.dueOn, today),
            balanceCents,
            overdueCents,
            byAge,
            promisedCents: promisedBy(linksOf(`${seat.email} ${seat.programmeId}`)[0], scholarshipCents),
          }
        : [];
    })
    .sort((a, b) => b.days - a.days);
}

async function matching(
  scope: ActorScope,
  { q, age }: Partial<z.output<typeof overdueQuery>>,
): Promise<OverduePayment[]> {
  const all = await findOverdue(scope, q ? matchesFolded(candidates.searchText, q) : undefined);
  return all.filter(({ days }) => !age || ageOf(days) === age);
}

export const listOverduePayments = procedure({
  access: ["payments.read"],
  route: "GET /overdue-payments",
  summary: "List who is behind with their payments, the longest overdue first, with the totals by age",
})
  .input(overdueQuery)
  .output(overdueList)
  .handler(async ({ input: { page, pageSize, ...filters }, context }) => {
    const [all, byAge] = [await matching(context, filters), noAges()];
    for (const one of all) for (const age of Object.keys(AGES) as (keyof typeof AGES)[]) byAge[age] += one.byAge[age];
    return { items: all.slice((page - 1) * pageSize, page * pageSize), total: all.length, byAge };
  });

export const exportOverduePayments = procedure({
  access: ["payments.read"],
  route: "GET /overdue-payments/export",
  summary: "Export the overdue payments that the filters match",
  audit: "orders.exported",
  ...CSV_ROUTE,
})
  .input(overdueQuery.omit(withoutPaging))
  .output(download)
  .handler(async ({ input, context }) => {
    const { currency } = await readSettings(context.db);
    const byAge = Object.entries(AGES).map(([age, label]) => [
      label,
      (row: OverduePayment) => inUnits(row.byAge[age as keyof typeof AGES], currency),
    ]);
    return csvOf<OverduePayment>(
      "overdue-payments",
      {
        Name: (row) => row.name,
        Cohort: (row) => row.cohort,
        Since: (row) => row.since,
        ...Object.fromEntries(byAge),
        "To go": (row) => inUnits(row.balanceCents, currency),
      },
      await matching(context, input),
    );
  });
