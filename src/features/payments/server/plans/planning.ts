import { isDeepStrictEqual } from "node:util";
import { and, eq, getTableColumns } from "drizzle-orm";
import type { z } from "zod";
import { paymentPlanInput, planTemplate, planTemplateInput } from "~/features/payments/ledger-schemas";
import { scheduleOf } from "~/features/payments/plan-rules";
import { madeLink } from "~/features/payments/schemas";
import type { Account } from "~/features/payments/server/account";
import { isGone } from "~/features/payments/server/ledger/following";
import { lockTuition } from "~/features/payments/server/ledger/statements";
import { purchaseUrl } from "~/features/payments/server/link-state";
import { planTemplates } from "~/features/payments/server/tables";
import { findProgramme } from "~/features/school/server/programmes";
import { programmes } from "~/features/school/server/tables";
import { currentSeat } from "~/features/training/server/enrolments";
import { byId, DONE, done } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import type { Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { lockForEdit } from "~/platform/server/edits";
import { conflict, invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { moneyWriter, schoolToday } from "~/platform/server/settings";
import { addDays } from "~/platform/time";
import { mailPlan } from "./plan-mail";
import { keepPlan, livePlan, openForPlan, wholeUnit } from "./plans";
export const listPlanTemplates = procedure({
  access: ["payments.read"],
  route: "GET /plan-templates",
  summary: "List the programs' payment plans",
})
  .output(listOf(planTemplate))
  .handler(async ({ context }) => {
    const items = await context.db
      .select({ ...getTableColumns(planTemplates), course: programmes.code, courseName: programmes.name })
      .from(planTemplates)
      .innerJoin(programmes, eq(programmes.id, planTemplates.programmeId))
      .orderBy(programmes.name, planTemplates.name);
    return { items, total: items.length };
  });

export const addPlanTemplate = procedure({
  access: ["payments.setup"],
  route: "POST /plan-templates",
  summary:
    "Give a program a payment plan. One whose deposit accepts a seat comes with every seat that is offered from then on",
  audit: "plan_template.added",
})
  .input(planTemplateInput)
  .output(byId)
  .handler(async ({ input: { course, ...terms }, context }) => {
    const { db } = context;
    const { id: programmeId, priceCents } = await findProgramme(context, course);
    if (terms.depositCents >= priceCents)
      throw invalid("depositCents", priceCents > 0 ? "It has to be less than the price." : "This program is free.");
    await lockForEdit(context, `plan templates ${programmeId}`);
    const others = await db.select().from(planTemplates).where(eq(planTemplates.programmeId, programmeId));
    const namesake = others.find(({ name }) => name === terms.name);
    if (namesake && isDeepStrictEqual({ ...namesake, ...terms }, namesake)) return namesake;
    if (namesake) throw conflict("The program has a plan of that name.", "name");
    if (terms.acceptsSeat && others.some(({ acceptsSeat }) => acceptsSeat))
      throw conflict("Another of its plans comes with every seat. Delete that first.", "acceptsSeat");
    return onlyRow(
      await db
        .insert(planTemplates)
        .values({ programmeId, ...terms })
        .returning(),
    );
  });

export const deletePlanTemplate = procedure({
  access: ["payments.setup"],
  route: "DELETE /plan-templates/{id}",
  summary: "Delete one of a program's plans. Whoever has it keeps it",
  audit: "plan_template.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input, context }) => {
    await context.db.delete(planTemplates).where(eq(planTemplates.id, input.id));
    return DONE;
  });

type Input = z.output<typeof paymentPlanInput>;

async function planFrom(
  scope: Scope,
  account: Account & { candidateId: string },
  input: Input,
  owedCents: number,
): Promise<Parameters<typeof keepPlan>[2]> {
  const today = await schoolToday(scope);
  if (input.instalments) {
    const sum = input.instalments.reduce((all, { amountCents }) => all + amountCents, 0);
    const formatCents = await moneyWriter(scope);
    if (sum !== owedCents)
      throw invalid("instalments", `They add up to ${formatCents(sum)}, and the balance is ${formatCents(owedCents)}.`);
    return {
      instalments: input.instalments.toSorted((a, b) => a.dueOn.localeCompare(b.dueOn)),
      hasDeposit: input.acceptsSeat,
      acceptsSeat: input.acceptsSeat,
      seatEvery: null,
    };
  }
  const [template] = input.templateId
    ? await scope.db
        .select()
        .from(planTemplates)
        .where(and(eq(planTemplates.id, input.templateId), eq(planTemplates.programmeId, account.programmeId)))
    : [];
  if (input.templateId && !template) throw invalid("templateId", "Please choose a plan of this program.");
  const { depositCents, count, every, acceptsSeat } = template ?? input;
  if (!count) throw invalid("count", "Please say how many installments there are.");
  if (acceptsSeat && depositCents === 0)
    throw invalid("depositCents", "To accept a seat by it, there has to be a deposit.");
  const startsOn = (await currentSeat(scope, account))?.cohort.startsOn ?? today;
  const { depositOn = today, firstOn = startsOn > today ? startsOn : addDays(today, 30) } = input;
  if (depositCents > 0 && firstOn < depositOn) throw invalid("firstOn", "It cannot come before the deposit.");
  if (firstOn > addDays(today, 3660)) throw invalid("firstOn", "Please choose a day within ten years.");
  return {
    instalments: scheduleOf({ depositCents, count, every }, owedCents, { depositOn, firstOn }, await wholeUnit(scope)),
    hasDeposit: depositCents > 0,
    seatEvery: null,
    acceptsSeat,
  };
}

export const setPaymentPlan = procedure({
  access: ["payments.manage"],
  route: "PUT /candidates/{id}/accounts/{course}/plan",
  summary:
    "Spread what a person owes over a deposit and installments, in place of any earlier plan or open link. They are mailed the schedule",
  audit: "payment_plan.set",
})
  .input(paymentPlanInput)
  .output(madeLink)
  .handler(async ({ input, context }) => {
    const account = await lockTuition(context, input);
    if (await isGone(context, account)) throw conflict("They have left this program, so nothing is owed.");
    const { openCents } = await openForPlan(context, account);
    if (openCents <= 0) throw conflict("They owe nothing.");
    const [before, plan] = [await livePlan(context, account), await planFrom(context, account, input, openCents)];
    const isRepeat = before && isDeepStrictEqual({ ...before, ...plan }, before);
    const id = isRepeat ? before.linkId : await keepPlan(context, account, plan);
    if (!isRepeat) await mailPlan(context, id);
    return { id, url: purchaseUrl(context, id) };
  });
