import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { SQL } from "drizzle-orm";
import { and, eq, sql } from "drizzle-orm";
import type { z } from "zod";
import { holds, journeyWithin } from "~/features/accounts/server/reach";
import { findCandidate, visibleCandidate } from "~/features/candidates/server/access";
import { lockCandidate } from "~/features/candidates/server/locks";
import type { Statement } from "~/features/payments/ledger-schemas";
import { type byAccount, byEntry, correctionInput, statement } from "~/features/payments/ledger-schemas";
import { checkPayerInReach, entriesWithin } from "~/features/payments/server/access";
import type { Account } from "~/features/payments/server/account";
import { lockPayer, rowsOfAccount, tuitionAccount } from "~/features/payments/server/account";
import { livePlan, standingOfPlan } from "~/features/payments/server/plans/plans";
import { openLinks, promisedBy } from "~/features/payments/server/promises";
import type { Entry } from "~/features/payments/server/tables";
import { entries, funds, invoices, orders, purchaseLinks, stands } from "~/features/payments/server/tables";
import { findProgramme, programmeById } from "~/features/school/server/programmes";
import { byId, DONE, done } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import type { AuditDetails } from "~/platform/server/audit";
import type { ActorScope, ActorTransaction, Scope } from "~/platform/server/context";
import { conflict, found, sentWithOtherContent } from "~/platform/server/errors";
import { demand, procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import { accountsOf, balanceOf } from "./balances";
import { enter, reverse } from "./entries";
import { followAccount, isGone } from "./following";
/** It names the audit row's person too. */
export async function lockTuition(
  scope: ActorTransaction & { about(details: AuditDetails): void },
  { id, course }: z.output<typeof byAccount>,
): Promise<Account & { candidateId: string }> {
  const { id: programmeId } = await findProgramme(scope, course);
  const { id: candidateId, email } = await lockCandidate(scope, visibleCandidate(scope.actor, id));
  await checkPayerInReach(scope, candidateId, programmeId);
  scope.about({ candidateId });
  return { candidateId, email, programmeId };
}

/** For a query that joins orders, funds and invoices. */
export const entryAbout: SQL<string | null> = sql`coalesce(${funds.name}, ${orders.number}::text,
  case when ${entries.programmeId} is null then 'invoice ' else '' end || ${invoices.number})`;

/** What staff have typed. The rest goes with its order or invoice, or follows from the seat. */
const isTyped = ({ kind, orderId }: Entry): boolean => (kind === "scholarship" || kind === "correction") && !orderId;

async function readStatements(scope: ActorScope, candidateId: string): Promise<Statement[]> {
  const { db, actor } = scope;
  const [isStaffs, today] = [actor.role === "staff", await schoolToday(scope)];
  const statements: Statement[] = [];
  for (const { account, rows } of await accountsOf(scope, [candidateId])) {
    if (isStaffs && !(await holds(scope, journeyWithin(actor, candidateId, account.programmeId)))) continue;
    const abouts = await db
      .select({ id: entries.id, about: entryAbout, stands })
      .from(entries)
      .leftJoin(orders, eq(orders.id, entries.orderId))
      .leftJoin(funds, eq(funds.id, entries.fundId))
      .leftJoin(invoices, eq(invoices.id, entries.invoiceId))
      .where(rowsOfAccount(entries, account));
    const [{ code, name }, plan, closed] = [
      await programmeById(scope, account.programmeId),
      await livePlan(scope, account),
      await isGone(scope, account),
    ];
    const [link] = await openLinks(scope, rowsOfAccount(purchaseLinks, account));
    let balanceCents = 0;
    const lines = rows.map((row) => {
      const known = abouts.find(({ id }) => id === row.id);
      balanceCents += row.owedCents;
      const undoes = row.reverses !== null || (row.kind === "closing" && row.owedCents > 0);
      return {
        ...row,
        undoes,
        about: known?.about ?? null,
        note: isStaffs ? row.note : null,
        balanceCents,
        canTakeBack: isStaffs && Boolean(known?.stands) && isTyped(row),
      };
    });
    statements.push({
      course: code,
      courseName: name,
      balanceCents,
      promisedCents: promisedBy(link, balanceOf(rows).scholarshipCents),
      closed,
      entries: lines,
      plan: plan && !closed ? { ...plan, ...standingOfPlan(plan, balanceCents, today) } : null,
    });
  }
  return statements;
}

export const listAccounts = procedure({
  access: ["payments.read"],
  route: "GET /candidates/{id}/accounts",
  summary: "Read a person's statement for each program: every entry, the balance and any plan",
})
  .input(byId)
  .output(listOf(statement))
  .handler(async ({ input, context }) => {
    const items = await readStatements(context, (await findCandidate(context, input.id)).id);
    return { items, total: items.length };
  });

export const listOwnAccounts = procedure({
  access: ["student"],
  route: "GET /me/accounts",
  summary: "Read one's statement for each program, with any plan",
})
  .output(listOf(statement))
  .handler(async ({ context }) => {
    const items = context.actor.candidateId ? await readStatements(context, context.actor.candidateId) : [];
    return { items, total: items.length };
  });

/** True for a request that has been entered before. One that came with other content is refused. */
export async function wasEntered({ db }: Scope, cause: string, same: Partial<Entry>): Promise<boolean> {
  const [earlier] = await db.select().from(entries).where(eq(entries.cause, cause));
  if (earlier && !isDeepStrictEqual({ ...earlier, ...same }, earlier)) throw sentWithOtherContent("another entry");
  return earlier !== undefined;
}

export const correctAccount = procedure({
  access: ["payments.manage"],
  route: "POST /candidates/{id}/accounts/{course}/corrections",
  summary: "Add to what a person owes, or take something off it, with a reason. No money moves",
  audit: "account.corrected",
})
  .input(correctionInput)
  .output(done)
  .handler(async ({ input: { requestId = randomUUID(), direction, amountCents, note, ...whose }, context }) => {
    const account = await lockTuition(context, whose);
    const draft = {
      kind: "correction",
      owedCents: direction === "less" ? -amountCents : amountCents,
      cause: `request ${requestId}`,
    } as const;
    if (await wasEntered(context, draft.cause, { ...draft, candidateId: account.candidateId })) return DONE;
    if (direction === "more" && (await isGone(context, account)))
      throw conflict("They have left this program, so nothing is owed.");
    await enter(context, account, { ...draft, note });
    await followAccount(context, account);
    return DONE;
  });

export const takeBackEntry = procedure({
  access: ["payments.manage"],
  route: "POST /ledger/{entryId}/reversal",
  summary: "Take back a scholarship, a correction or a sponsor's payment, by a second entry",
  audit: "entry.taken_back",
})
  .input(byEntry)
  .output(done)
  .handler(async ({ input: { entryId }, context }) => {
    const which = eq(entries.id, entryId);
    const row = found(
      await context.db
        .select()
        .from(entries)
        .where(and(which, entriesWithin(context.actor))),
    );
    const isSponsors = row.kind === "payment" && row.invoiceId;
    if (isSponsors) demand(context, "payments.setup");
    if (row.reverses || !(isSponsors || isTyped(row)))
      throw conflict("This entry goes with its order, its invoice or their seat, and cannot be taken back alone.");
    const account = row.programmeId ? tuitionAccount(row, await lockPayer(context, row), row.programmeId) : undefined;
    context.about({ candidateId: account?.candidateId });
    await reverse(context, which);
    if (account) await followAccount(context, account);
    return DONE;
  });
