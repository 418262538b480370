import { randomUUID } from "node:crypto";
import type { SQL } from "drizzle-orm";
import { eq, getTableColumns, sql } from "drizzle-orm";
import type { Fund } from "~/features/payments/ledger-schemas";
import { awardInput, fund, fundInput } from "~/features/payments/ledger-schemas";
import { byId, DONE, done } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { updateRow } from "~/platform/server/database/rows";
import { lockForEdit, mergeEdit } from "~/platform/server/edits";
import { conflict, found, invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { moneyWriter } from "~/platform/server/settings";
import { enter } from "./ledger/entries";
import { followAccount, isGone } from "./ledger/following";
import { lockTuition, wasEntered } from "./ledger/statements";
import { openAccount } from "./plans/plans";
import { entries, funds, stands } from "./tables";

function readFunds({ db }: Scope, which?: SQL): Promise<Fund[]> {
  const awards = sql`from ${entries} where ${entries}.fund_id = ${funds}.id`;
  return db
    .select({
      ...getTableColumns(funds),
      leftCents: sql`${funds}.budget_cents + (select coalesce(sum(owed_cents), 0) ${awards})`.mapWith(Number),
      people: sql<number>`(select count(distinct candidate_id)::int ${awards} and ${stands})`,
    })
    .from(funds)
    .where(which)
    .orderBy(funds.name);
}

/** Read once it is locked, so that two awards cannot both have the last of it. */
async function lockFund(scope: TransactionScope, id: string): Promise<Fund | undefined> {
  await scope.db.select().from(funds).where(eq(funds.id, id)).for("no key update");
  return (await readFunds(scope, eq(funds.id, id)))[0];
}

export const listFunds = procedure({
  access: ["payments.read"],
  route: "GET /funds",
  summary: "List the scholarship funds, with what is left of each",
})
  .output(listOf(fund))
  .handler(async ({ context }) => {
    const items = await readFunds(context);
    return { items, total: items.length };
  });

export const saveFund = procedure({
  access: ["payments.setup"],
  route: "POST /funds",
  summary: "Add a scholarship fund, or change its name or budget",
  audit: "fund.saved",
})
  .input(fundInput)
  .output(byId)
  .handler(async ({ input, context }) => {
    const { db } = context;
    await lockForEdit(context, "funds");
    const stored = input.id ? found([(await lockFund(context, input.id)) ?? []].flat()) : undefined;
    const { name, budgetCents } = mergeEdit(input, stored, { budgetCents: "budget" });
    const namesake = (await readFunds(context, eq(funds.name, name))).find(({ id }) => id !== stored?.id);
    if (namesake && !stored && namesake.budgetCents === budgetCents) return namesake;
    if (namesake) throw conflict("There is a fund of that name.", "name");
    if (!stored) return onlyRow(await db.insert(funds).values({ name, budgetCents }).returning());
    const awarded = stored.budgetCents - stored.leftCents;
    if (budgetCents < awarded)
      throw invalid("budgetCents", `${(await moneyWriter(context))(awarded)} of it has been awarded.`);
    await updateRow(db, funds, stored.id, { name, budgetCents });
    return stored;
  });

export const deleteFund = procedure({
  access: ["payments.setup"],
  route: "DELETE /funds/{id}",
  summary: "Delete a fund that has never made an award",
  audit: "fund.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    await lockFund(context, id);
    if (await context.db.$count(entries, eq(entries.fundId, id)))
      throw conflict("It is in the ledger, and so has to stay.");
    await context.db.delete(funds).where(eq(funds.id, id));
    return DONE;
  });

export const awardScholarship = procedure({
  access: ["payments.manage"],
  route: "POST /candidates/{id}/accounts/{course}/scholarships",
  summary: "Award a scholarship from a fund, up to what is left of it and of the person's price",
  audit: "scholarship.awarded",
})
  .input(awardInput)
  .output(done)
  .handler(async ({ input: { requestId = randomUUID(), fundId, amountCents, ...whose }, context }) => {
    const [account, formatCents] = [await lockTuition(context, whose), await moneyWriter(context)];
    const draft = { kind: "scholarship", owedCents: -amountCents, fundId, cause: `request ${requestId}` } as const;
    if (await wasEntered(context, draft.cause, { ...draft, candidateId: account.candidateId })) return DONE;
    const chosen = await lockFund(context, fundId);
    if (!chosen) throw invalid("fundId", "Please choose a fund.");
    if (amountCents > chosen.leftCents)
      throw invalid("amountCents", `${chosen.name} has ${formatCents(chosen.leftCents)} left.`);
    if (await isGone(context, account)) throw conflict("They have left this program, so nothing is owed.");
    // What they have paid themselves can then be refunded.
    const { openCents, paidCents } = await openAccount(context, account);
    if (amountCents > openCents + paidCents)
      throw invalid(
        "amountCents",
        `${formatCents(Math.max(0, openCents + paidCents))} of their price is not yet covered.`,
      );
    await enter(context, account, draft);
    await followAccount(context, account);
    return DONE;
  });
