import { randomUUID } from "node:crypto";
import type { SQL } from "drizzle-orm";
import { and, desc, eq, getTableColumns, isNotNull, isNull, ne, not, sql } from "drizzle-orm";
import { seatOffers } from "~/features/admissions/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { daysOfSeat, leftOf, redated, toPayOn } from "~/features/payments/plan-rules";
import type { PlanStanding } from "~/features/payments/schemas";
import type { Account } from "~/features/payments/server/account";
import { rowsOfAccount } from "~/features/payments/server/account";
import type { Balance } from "~/features/payments/server/ledger/balances";
import { agreeTo, readBalance } from "~/features/payments/server/ledger/balances";
import { hasOrder, linkState } from "~/features/payments/server/link-state";
import { closeCheckouts, revokeLinks } from "~/features/payments/server/revoking";
import { paymentPlans, purchaseLinks } from "~/features/payments/server/tables";
import { programmeById } from "~/features/school/server/programmes";
import { cohorts } from "~/features/school/server/tables";
import { currentSeatId, enrolments } from "~/features/training/server/tables";
import { decimalsOf } from "~/platform/money";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { upsertRow } from "~/platform/server/database/rows";
import type { Answered, Asked } from "~/platform/server/events";
import { readSettings, schoolToday } from "~/platform/server/settings";

export type LivePlan = typeof paymentPlans.$inferSelect & {
  createdAt: Date;
  candidateId: string | null;
  programmeId: string;
  /** While its student is deferred, nothing falls due. */
  isPaused: boolean;
};

/** One that came with a seat has the days of that seat as it is now, whatever has been moved since. */
export async function livePlans({ db }: Scope, which: SQL | undefined): Promise<LivePlan[]> {
  const { createdAt, candidateId, programmeId } = purchaseLinks;
  const lastDay = sql<string | null>`(select max(o.last_day)::text from ${seatOffers} o
    where o.candidate_id = ${candidateId} and o.programme_id = ${programmeId} and o.ended_at is null)`;
  const rows = await db
    .select({
      ...getTableColumns(paymentPlans),
      createdAt,
      candidateId,
      programmeId,
      lastDay,
      status: enrolments.status,
      startsOn: cohorts.startsOn,
    })
    .from(paymentPlans)
    .innerJoin(purchaseLinks, eq(purchaseLinks.id, paymentPlans.linkId))
    .leftJoin(enrolments, eq(enrolments.id, currentSeatId(candidateId, programmeId)))
    .leftJoin(cohorts, eq(cohorts.id, enrolments.cohortId))
    .where(and(which, isNull(purchaseLinks.revokedAt)))
    .orderBy(desc(createdAt));
  return rows.map(({ lastDay, status, startsOn, ...plan }) => ({
    ...plan,
    ...(plan.seatEvery &&
      startsOn && { instalments: redated(plan.instalments, plan.seatEvery, daysOfSeat(startsOn, lastDay)) }),
    isPaused: status === "deferred",
  }));
}

export const livePlan = async (scope: Scope, account: Account): Promise<LivePlan | undefined> =>
  (await livePlans(scope, rowsOfAccount(purchaseLinks, account)))[0];

export function standingOfPlan(
  { instalments, hasDeposit, isPaused }: LivePlan,
  balanceCents: number,
  today: string,
): PlanStanding {
  const schedule = leftOf(instalments, balanceCents);
  return {
    ...{ hasDeposit, balanceCents: Math.max(0, balanceCents), toPayCents: toPayOn(today, schedule) },
    instalments: schedule.map((one) => ({ ...one, overdue: !isPaused && one.leftCents > 0 && one.dueOn < today })),
  };
}

export async function accountOfPerson(
  { db }: Scope,
  { candidateId, programmeId }: { candidateId: string | null; programmeId: string },
): Promise<Account> {
  const [person] = candidateId ? await db.select().from(candidates).where(eq(candidates.id, candidateId)) : [];
  return { candidateId, email: person?.email ?? null, programmeId };
}

/** Its link is that of the plan before it, so that earlier mails still lead to the right page. */
export async function keepPlan(
  scope: TransactionScope,
  account: Account,
  plan: Pick<LivePlan, "instalments" | "hasDeposit" | "acceptsSeat" | "seatEvery">,
): Promise<string> {
  const { db, now } = scope;
  const linkId = (await livePlan(scope, account))?.linkId ?? randomUUID();
  const [{ candidateId, programmeId }, cohortId] = [account, (await openLink(scope, account))?.cohortId ?? null];
  await revokeLinks(scope, and(rowsOfAccount(purchaseLinks, account), ne(purchaseLinks.id, linkId), not(hasOrder)));
  await db
    .insert(purchaseLinks)
    .values({
      id: linkId,
      candidateId,
      programmeId,
      cohortId,
      priceCents: 0,
      scholarshipCents: 0,
      forPlan: true,
      createdAt: now,
    })
    .onConflictDoNothing();
  await upsertRow(db, paymentPlans, [paymentPlans.linkId], { linkId, ...plan, remindedOn: await schoolToday(scope) });
  await closeCheckouts(scope, [linkId]);
  return linkId;
}

/** Enters the price where there is none yet. */
export async function openAccount(scope: TransactionScope, account: Account): Promise<Balance> {
  const priceCents =
    (await readBalance(scope, account)).priceCents ?? (await programmeById(scope, account.programmeId)).priceCents;
  await agreeTo(scope, account, { priceCents, scholarshipCents: 0 });
  return readBalance(scope, account);
}

async function openLink(scope: Scope, account: Account): Promise<typeof purchaseLinks.$inferSelect | undefined> {
  const open = and(
    rowsOfAccount(purchaseLinks, account),
    isNotNull(purchaseLinks.creditCents),
    eq(linkState(await schoolToday(scope)), "open"),
  );
  return (await scope.db.select().from(purchaseLinks).where(open).orderBy(desc(purchaseLinks.createdAt)))[0];
}

/** A plan takes the place of an open link, and so takes over its price and scholarship. */
export async function openForPlan(scope: TransactionScope, account: Account): Promise<Balance> {
  const link = await openLink(scope, account);
  if (link) await agreeTo(scope, account, link);
  return openAccount(scope, account);
}

export const wholeUnit = async ({ db }: Scope): Promise<number> => 10 ** decimalsOf((await readSettings(db)).currency);

export async function depositDue(scope: Scope, key: Asked<"depositDue">): Promise<Answered<"depositDue">> {
  const [plan] = await livePlans(
    scope,
    and(eq(purchaseLinks.candidateId, key.candidateId), eq(purchaseLinks.programmeId, key.programmeId)),
  );
  if (!plan?.acceptsSeat) return undefined;
  const [deposit] = leftOf(plan.instalments, (await readBalance(scope, await accountOfPerson(scope, key))).openCents);
  return deposit?.leftCents ? { amountCents: deposit.leftCents, purchaseId: plan.linkId } : undefined;
}
