import { and, eq, lt } from "drizzle-orm";
import { reminderBy, toPayOn } from "~/features/payments/plan-rules";
import type { PlanStanding } from "~/features/payments/schemas";
import { lockPayer } from "~/features/payments/server/account";
import { mailPayer } from "~/features/payments/server/books";
import { readBalance } from "~/features/payments/server/ledger/balances";
import { linkState, purchaseUrl } from "~/features/payments/server/link-state";
import { paymentPlans, purchaseLinks } from "~/features/payments/server/tables";
import { programmeById } from "~/features/school/server/programmes";
import { t } from "~/platform/macros";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { found } from "~/platform/server/errors";
import { moneyWriter, schoolToday } from "~/platform/server/settings";
import { formatDate } from "~/platform/time";
import { written } from "~/platform/words";
import type { LivePlan } from "./plans";
import { accountOfPerson, livePlans, standingOfPlan } from "./plans";

async function readPlanToTell(
  scope: Scope,
  linkId: string,
): Promise<{ plan: LivePlan; standing: PlanStanding; program: string }> {
  const plan = found(await livePlans(scope, eq(purchaseLinks.id, linkId)));
  const { balanceCents } = await readBalance(scope, await accountOfPerson(scope, plan));
  return {
    plan,
    standing: standingOfPlan(plan, balanceCents, await schoolToday(scope)),
    program: (await programmeById(scope, plan.programmeId)).name,
  };
}

export async function mailPlan(scope: Scope, linkId: string): Promise<void> {
  const [{ plan, standing, program: name }, formatCents] = [
    await readPlanToTell(scope, linkId),
    await moneyWriter(scope),
  ];
  await mailPayer(scope, { ...plan, email: null }, () => {
    const program = written(name);
    const lines = standing.instalments.flatMap(({ dueOn, leftCents }) =>
      leftCents > 0 ? `${formatDate(dueOn)}: ${formatCents(leftCents)}` : [],
    );
    return {
      subject: t`Your payment plan for ${program}`,
      blocks: [
        t`This is what is to be paid for ${program}, and by when. We remind you before each day.`,
        lines.join("\n"),
        { label: t`See the details and pay`, url: purchaseUrl(scope, linkId) },
      ],
    };
  });
}

async function remindPayer(scope: TransactionScope, linkId: string, candidateId: string | null): Promise<void> {
  await lockPayer(scope, { candidateId, email: null });
  const today = await schoolToday(scope);
  if (!(await scope.db.$count(purchaseLinks, and(eq(purchaseLinks.id, linkId), eq(linkState(today), "open"))))) return;
  const [{ plan, standing, program: name }, formatCents] = [
    await readPlanToTell(scope, linkId),
    await moneyWriter(scope),
  ];
  const due = reminderBy(today, standing.instalments);
  if (!due || plan.isPaused || due.on <= plan.remindedOn) return;
  await scope.db.update(paymentPlans).set({ remindedOn: today }).where(eq(paymentPlans.linkId, linkId));
  const toPay = toPayOn([due.dueOn, today].sort().at(-1) ?? today, standing.instalments);
  const missed = standing.instalments.find(({ overdue }) => overdue);
  await mailPayer(scope, { ...plan, email: null }, () => {
    const [program, amount, day] = [
      written(name),
      formatCents(toPay),
      formatDate(due.dueOn >= today ? due.dueOn : (missed ?? due).dueOn),
    ];
    return {
      subject: missed ? t`A payment for ${program} is overdue` : t`A payment for ${program} is due soon`,
      blocks: [
        due.dueOn >= today ? t`${amount} to pay by ${day}.` : t`${amount} has been due since ${day}.`,
        { label: t`See the details and pay`, url: purchaseUrl(scope, linkId) },
        t`If paying is hard just now, please tell us. The plan can be changed.`,
      ],
    };
  });
}

export async function remindOfInstalments(outer: Scope): Promise<void> {
  const today = await schoolToday(outer);
  const plans = await livePlans(outer, and(lt(paymentPlans.remindedOn, today), eq(linkState(today), "open")));
  for (const { linkId, candidateId, instalments, remindedOn } of plans) {
    const mayBeDue = instalments.some((one) => (reminderBy(today, [{ ...one, leftCents: 1 }])?.on ?? "") > remindedOn);
    if (mayBeDue) await inTransaction(outer, (scope) => remindPayer(scope, linkId, candidateId));
  }
}
