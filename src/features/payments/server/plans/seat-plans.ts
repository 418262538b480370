import { and, eq } from "drizzle-orm";
import { daysOfSeat, scheduleOf } from "~/features/payments/plan-rules";
import { planTemplates } from "~/features/payments/server/tables";
import type { TransactionScope } from "~/platform/server/context";
import type { Events } from "~/platform/server/events";
import { schoolToday } from "~/platform/server/settings";
import { mailPlan } from "./plan-mail";
import { accountOfPerson, keepPlan, livePlan, openForPlan, wholeUnit } from "./plans";

/** Every seat that is offered before its cohort begins comes with the program's plan that asks for a deposit. */
export async function planWithSeat(
  scope: TransactionScope,
  { key, startsOn, isTold }: Events["seatOffered"],
): Promise<void> {
  const [template] = await scope.db
    .select()
    .from(planTemplates)
    .where(and(eq(planTemplates.programmeId, key.programmeId), eq(planTemplates.acceptsSeat, true)));
  const [account, today] = [template && (await accountOfPerson(scope, key)), await schoolToday(scope)];
  if (!template || !account || startsOn <= today || (await livePlan(scope, account))) return;
  const { openCents, paidCents } = await openForPlan(scope, account);
  if (openCents <= 0 || paidCents >= template.depositCents) return;
  const terms = { ...template, depositCents: template.depositCents - Math.max(0, paidCents) };
  const instalments = scheduleOf(terms, openCents, daysOfSeat(startsOn, null), await wholeUnit(scope));
  const linkId = await keepPlan(scope, account, {
    instalments,
    hasDeposit: true,
    acceptsSeat: true,
    seatEvery: template.every,
  });
  if (isTold) await mailPlan(scope, linkId);
}
