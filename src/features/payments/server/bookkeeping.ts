import { randomUUID } from "node:crypto";
import { call } from "@orpc/server";
import { and, eq, not } from "drizzle-orm";
import * as z from "zod";
import { offlineInput, refundInput } from "~/features/payments/schemas";
import { findProgramme } from "~/features/school/server/programmes";
import { endingInput } from "~/features/training/roster-schemas";
import { currentAmong } from "~/features/training/seat-rules";
import { decideRefund, endChosen } from "~/features/training/server/endings";
import { currentSeat, enrolmentsOf } from "~/features/training/server/enrolments";
import { byId, DONE, done, id } from "~/platform/fields";
import { t } from "~/platform/macros";
import { formatCents } from "~/platform/money";
import type { ActorScope, RequestTransaction, Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { conflict, found, invalid, sentWithOtherContent } from "~/platform/server/errors";
import { refuseIfHeld } from "~/platform/server/holds";
import { enqueue } from "~/platform/server/jobs/job";
import { procedure } from "~/platform/server/procedure";
import { moneyWriter, readSettings } from "~/platform/server/settings";
import { dateIn } from "~/platform/time";
import { noonOf } from "~/platform/zoned-time";
import { checkPayerInReach, visibleOrders } from "./access";
import type { Account } from "./account";
import { lockPayer, rowsOfAccount } from "./account";
import { mailPayer, recordOrder } from "./books";
import type { PriceTerms } from "./ledger/balances";
import { leftUnder, readBalance } from "./ledger/balances";
import { followAccount } from "./ledger/following";
import { accountOfOrder, enterRefund, voidOrder } from "./ledger/money-moves";
import { hasOrder } from "./link-state";
import { checkCohort } from "./links";
import { openLinks } from "./promises";
import { sendRefundJob, tellOfRefund } from "./refund-sync";
import { revokeLinks } from "./revoking";
import { thinkTwice } from "./second-thoughts";
import type { OrderRow } from "./tables";
import { orders, purchaseLinks, refundedCents, refunds } from "./tables";

/**
 * An open link's terms come first, then those of the account, then today's price. Nothing paid, with no scholarship
 * named, is a scholarship for all that is left.
 */
async function termsOfPayment(
  scope: Scope,
  account: Account,
  link: typeof purchaseLinks.$inferSelect | undefined,
  given: { priceCents: number; scholarshipCents: number | undefined; amountCents: number },
): Promise<PriceTerms> {
  const balance = await readBalance(scope, account);
  const round = link?.round ?? null;
  const priceCents =
    (balance.hasOrder && !round ? undefined : link?.priceCents) ?? balance.priceCents ?? given.priceCents;
  const terms = { priceCents, round, scholarshipCents: given.scholarshipCents ?? link?.scholarshipCents ?? 0 };
  if ((given.scholarshipCents ?? 0) > priceCents)
    throw invalid("scholarshipCents", `This is more than the price, ${(await moneyWriter(scope))(priceCents)}.`);
  const isFull = given.amountCents === 0 && given.scholarshipCents === undefined;
  if (!isFull) return terms;
  const standing = Math.max(round ? 0 : balance.scholarshipCents, terms.scholarshipCents);
  return { ...terms, scholarshipCents: standing + Math.max(0, leftUnder(terms, balance)) };
}

export const recordPayment = procedure({
  access: ["payments.manage"],
  route: "POST /orders",
  summary: "Record a payment that was made elsewhere; the person's open links for the program are revoked",
  audit: "order.recorded",
})
  .input(offlineInput)
  .output(z.object({ id, number: z.int() }))
  .handler(
    async ({
      input: { requestId = randomUUID(), email, course, reference, paidOn, careful, scholarshipCents, ...sale },
      context,
    }) => {
      const formatCents = await moneyWriter(context);
      const { db, now } = context;
      const programme = await findProgramme(context, course);
      await checkCohort(context, sale.cohortId, programme.id);
      const { timeZone } = await readSettings(db);
      const today = dateIn(now, timeZone);
      if (paidOn && paidOn > today) throw invalid("paidOn", "This day is still to come.");
      const candidate = await lockPayer(context, { candidateId: null, email });
      if (!candidate) throw invalid("email", "Nobody is on record under this address. Add the candidate first.");
      await checkPayerInReach(context, candidate.id, programme.id);
      const [repeated] = await db.select().from(orders).where(eq(orders.paymentReference, requestId));
      if (repeated) {
        const same =
          repeated.candidateId === candidate.id &&
          repeated.programmeId === programme.id &&
          repeated.amountCents === sale.amountCents &&
          repeated.method === sale.method;
        if (!same) throw sentWithOtherContent(`order ${repeated.number} of ${formatCents(repeated.amountCents)}`);
        return repeated;
      }
      const account = { candidateId: candidate.id, email, programmeId: programme.id };
      const [link] = await openLinks(context, rowsOfAccount(purchaseLinks, account));
      const terms = await termsOfPayment(context, account, link, {
        priceCents: programme.priceCents,
        scholarshipCents,
        amountCents: sale.amountCents,
      });
      if (careful) await thinkTwice(context, account, { ...sale, terms, byLink: false });
      await revokeLinks(
        context,
        and(rowsOfAccount(purchaseLinks, account), eq(purchaseLinks.forPlan, false), not(hasOrder)),
      );
      const order = await recordOrder(context, candidate, {
        ...sale,
        // The link goes, and with it the seat that paying would have given.
        cohortId: sale.cohortId ?? link?.cohortId ?? undefined,
        ...{
          terms,
          paymentReference: requestId,
          programmeId: programme.id,
          description: programme.name,
          note: reference || null,
        },
        paidAt: paidOn && paidOn < today ? noonOf(paidOn, timeZone) : now,
      });
      context.about({ candidateId: candidate.id, targetId: order.id });
      return order;
    },
  );

function mailVoid(scope: Scope, order: OrderRow): Promise<void> {
  return mailPayer(scope, order, ({ currency }) => ({
    subject: t`Order ${order.number} is void`,
    blocks: [t`Our receipt for ${formatCents(order.amountCents, currency)} was a mistake. Please disregard it.`],
  }));
}

export const deleteRecordedPayment = procedure({
  access: ["payments.manage"],
  route: "DELETE /orders/{id}",
  summary:
    "Take out a payment that was recorded by mistake, or made in test mode. The ledger gets a second entry; the person is told, and keeps any seat",
  audit: "order.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input, context }) => {
    const { db } = context;
    const read = () =>
      db
        .select()
        .from(orders)
        .where(and(eq(orders.id, input.id), visibleOrders(context.actor)));
    await accountOfOrder(context, found(await read()));
    const order = found(await read().for("no key update"));
    if (order.method === "card" && !order.isTest) throw conflict("A card payment can only be refunded.");
    if (!order.isTest && (await db.$count(refunds, eq(refunds.orderId, order.id))))
      throw conflict("An order with refunds stays in the books.");
    await refuseIfHeld(context, order);
    await voidOrder(context, order);
    await mailVoid(context, order);
    context.about({ targetId: order.id, ...(order.candidateId && { candidateId: order.candidateId }) });
    return DONE;
  });

/** A refund to somebody who has left, or leaves with it, answers the question that withdrawing asks. */
async function followInTraining(
  context: RequestTransaction & ActorScope,
  candidateId: string,
  programmeId: string,
  withdraw: boolean,
): Promise<void> {
  const seat = await currentSeat(context, { candidateId, programmeId });
  const theirs = (await enrolmentsOf(context, [candidateId])).filter((row) => row.programmeId === programmeId);
  // A graduate who came back and left again is a graduate still.
  const left = currentAmong(theirs.filter(({ status }) => status === "withdrawn"));
  if (left && seat?.status !== "enrolled" && (seat?.id === left.id || left.refund !== "none")) {
    await call(decideRefund, { enrolmentId: left.id, refund: "refunded" }, { context });
  }
  if (seat?.status !== "enrolled" || !withdraw) return;
  await endChosen(
    context,
    endingInput.parse({ enrolmentIds: [seat.id], status: "withdrawn", refund: "refunded", notify: true }),
  );
}

export const refundOrder = procedure({
  access: ["payments.manage"],
  route: "POST /orders/{id}/refunds",
  summary: "Refund an order in whole or part: through Stripe if it came by card, and else only in the books",
  audit: "order.refunded",
})
  .input(refundInput)
  .output(done)
  .handler(async ({ input: { id: orderId, requestId = randomUUID(), amountCents, withdraw, owedAgain }, context }) => {
    const formatCents = await moneyWriter(context);
    const { db, now } = context;
    const read = () =>
      db
        .select()
        .from(orders)
        .where(and(eq(orders.id, orderId), visibleOrders(context.actor)));
    const { candidateId, email, programmeId } = found(await read());
    // Anybody can type any address beside a fee, so that names no record.
    const candidate = await lockPayer(context, { candidateId, email: programmeId ? email : null });
    const order = found(await read().for("no key update"));
    context.about({ targetId: orderId, ...(candidate && { candidateId: candidate.id }) });
    const [repeated] = await db.select().from(refunds).where(eq(refunds.id, requestId));
    if (repeated && repeated.amountCents !== amountCents)
      throw sentWithOtherContent(`a refund of ${formatCents(repeated.amountCents)}`);
    if (repeated) return DONE;
    // Read after the lock is held, so that it counts a refund that held it first.
    const given = found(await db.select({ refundedCents }).from(orders).where(eq(orders.id, orderId)));
    const left = order.amountCents - given.refundedCents;
    if (amountCents < 1 || amountCents > left) {
      throw invalid(
        "amountCents",
        left > 0
          ? `Please enter from ${formatCents(1)} to ${formatCents(left)}, which is what is left.`
          : "Nothing is left to refund.",
      );
    }
    const byCard = order.method === "card";
    if (byCard && !context.services.config.stripe)
      throw invalid("amountCents", "Stripe is not set up any more, so a card cannot be refunded from here.");
    const refund = {
      id: requestId,
      refundReference: requestId,
      orderId,
      amountCents,
      state: byCard ? "pending" : "succeeded",
    } as const;
    const stored = onlyRow(
      await db
        .insert(refunds)
        .values({ ...refund, refundedAt: now })
        .returning(),
    );
    await (byCard ? enqueue(context, sendRefundJob, requestId) : tellOfRefund(context, order, refund));
    if (candidate && programmeId) await followInTraining(context, candidate.id, programmeId, withdraw);
    const account = await accountOfOrder(context, order);
    await enterRefund(context, account, stored, owedAgain);
    if (account) await followAccount(context, account);
    return DONE;
  });
