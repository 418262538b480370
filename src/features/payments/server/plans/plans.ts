import { randomUUID } from "node:crypto";
import type { SQL } from "drizzle-orm";
import { and, desc, eq, getTableColumns, isNotNull, isNull, ne, not } from "drizzle-orm";
import { candidates } from "~/features/candidates/server/tables";
import { leftOf, scheduleOf, toPayOn } from "~/features/payments/plan-rules";
import type { PlanStanding } from "~/features/payments/schemas";
import type { Account } from "~/features/payments/server/account";
import { rowsOfAccount } from "~/features/payments/server/account";
import type { Balance } from "~/features/payments/server/ledger/balances";
import { agreeTo, readBalance } from "~/features/payments/server/ledger/balances";
import { hasOrder, linkState } from "~/features/payments/server/link-state";
import { closeCheckouts, revokeLinks } from "~/features/payments/server/revoking";
import { paymentPlans, planTemplates, purchaseLinks } from "~/features/payments/server/tables";
import { programmeById } from "~/features/school/server/programmes";
import { decimalsOf } from "~/platform/money";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { upsertRow } from "~/platform/server/database/rows";
import type { Answered, Asked, Events } from "~/platform/server/events";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { addDays } from "~/platform/time";
export type LivePlan = typeof paymentPlans.$inferSelect & {
  createdAt: Date;
  candidateId: string | null;
  programmeId: string;
};

export function livePlans({ db }: Scope, which: SQL | undefined): Promise<LivePlan[]> {
  const { createdAt, candidateId, programmeId } = purchaseLinks;
  return db
    .select({ ...getTableColumns(paymentPlans), createdAt, candidateId, programmeId })
    .from(paymentPlans)
    .innerJoin(purchaseLinks, eq(purchaseLinks.id, paymentPlans.linkId))
    .where(and(which, isNull(purchaseLinks.revokedAt)))
    .orderBy(desc(createdAt));
}

export const livePlan = async (scope: Scope, account: Account): Promise<LivePlan | undefined> =>
  (await livePlans(scope, rowsOfAccount(purchaseLinks, account)))[0];

export function standingOfPlan(
  { instalments, hasDeposit }: Pick<LivePlan, "instalments" | "hasDeposit">,
  balanceCents: number,
  today: string,
): PlanStanding {
  const schedule = leftOf(instalments, balanceCents);
  return {
    ...{ hasDeposit, balanceCents: Math.max(0, balanceCents), toPayCents: toPayOn(today, schedule) },
    instalments: schedule.map((one) => ({ ...one, overdue: one.leftCents > 0 && one.dueOn < today })),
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
  plan: Pick<LivePlan, "instalments" | "hasDeposit" | "acceptsSeat">,
): Promise<string> {
  const { db, now } = scope;
  const linkId = (await livePlan(scope, account))?.linkId ?? randomUUID();
  const { candidateId, programmeId } = account;
  await revokeLinks(scope, and(rowsOfAccount(purchaseLinks, account), ne(purchaseLinks.id, linkId), not(hasOrder)));
  await db
    .insert(purchaseLinks)
    .values({ id: linkId, candidateId, programmeId, priceCents: 0, scholarshipCents: 0, forPlan: true, createdAt: now })
    .onConflictDoNothing();
  await upsertRow(db, paymentPlans, [paymentPlans.linkId], { linkId, ...plan, remindedOn: await schoolToday(scope) });
  await closeCheckouts(scope, [linkId]);
  return linkId;
}

/** Enters the price where there is none yet, and the scholarship of an open link, which a plan takes the place of. */
export async function openAccount(scope: TransactionScope, account: Account): Promise<Balance> {
  const open = and(
    rowsOfAccount(purchaseLinks, account),
    isNotNull(purchaseLinks.creditCents),
    eq(linkState(await schoolToday(scope)), "open"),
  );
  const [link] = await scope.db.select().from(purchaseLinks).where(open).orderBy(desc(purchaseLinks.createdAt));
  const priceCents =
    (await readBalance(scope, account)).priceCents ?? (await programmeById(scope, account.programmeId)).priceCents;
  await agreeTo(scope, account, link ?? { priceCents, scholarshipCents: 0 });
  return readBalance(scope, account);
}

/** Every seat that is offered before its cohort begins comes with the program's plan that asks for a deposit. */
export async function planWithSeat(
  scope: TransactionScope,
  { key, startsOn, lastDay }: Events["seatOffered"],
): Promise<void> {
  const [template] = await scope.db
    .select()
    .from(planTemplates)
    .where(and(eq(planTemplates.programmeId, key.programmeId), eq(planTemplates.acceptsSeat, true)));
  const [account, today] = [template && (await accountOfPerson(scope, key)), await schoolToday(scope)];
  if (!template || !account || startsOn <= today || (await livePlan(scope, account))) return;
  const { openCents, paidCents } = await openAccount(scope, account);
  if (openCents <= 0 || paidCents >= template.depositCents) return;
  const terms = { ...template, depositCents: template.depositCents - Math.max(0, paidCents) };
  const instalments = scheduleOf(
    terms,
    openCents,
    { depositOn: lastDay ?? addDays(startsOn, -1), firstOn: startsOn },
    await wholeUnit(scope),
  );
  await keepPlan(scope, account, { instalments, hasDeposit: true, acceptsSeat: true });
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
