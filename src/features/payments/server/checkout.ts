import { and, eq, inArray, isNull } from "drizzle-orm";
import * as z from "zod";
import { candidates } from "~/features/candidates/server/tables";
import { MIN_CHARGE_CENTS, stripeLocale } from "~/features/payments/labels";
import type { PlanStanding } from "~/features/payments/schemas";
import { byPurchase, checkoutInput, paymentStatus, purchase } from "~/features/payments/schemas";
import { cohorts, programmes } from "~/features/school/server/tables";
import { HOUR_MS, MINUTE_MS } from "~/platform/durations";
import { byId, id } from "~/platform/fields";
import { msg, t } from "~/platform/macros";
import type { Scope } from "~/platform/server/context";
import { conflict, found, invalid } from "~/platform/server/errors";
import { enqueue } from "~/platform/server/jobs/job";
import { learnerSpeech, speaking } from "~/platform/server/language/speaking";
import { procedure } from "~/platform/server/procedure";
import { classroomLimit } from "~/platform/server/rate-limit";
import { moneyWriter, readSettings, schoolToday } from "~/platform/server/settings";
import { learnersLanguage, ownPath, SOURCE_LANGUAGE } from "~/platform/speech";
import { written } from "~/platform/words";
import { currencyCode } from "./currency";
import { linkAmount, linkState } from "./link-state";
import { livePlans, standingOfPlan } from "./plans/plans";
import { checkPaymentJob, UNSETTLED, unlessForgotten } from "./reconciliation";
import { type CardPayment, sessionReport, settle } from "./settlement";
import { stripeClient, whileWaiting } from "./stripe";
import { cardPayments, orders, purchaseLinks } from "./tables";

const GLANCE = { timeout: 3000, maxNetworkRetries: 0 };

/** By then most people have paid, so a lost webhook costs them minutes and not the hour until the next sweep. */
export const FIRST_CHECK_MS: number = 5 * MINUTE_MS;

async function readSale(scope: Scope, purchaseId: string) {
  if (!id.safeParse(purchaseId).success) return undefined;
  const [sale] = await scope.db
    .select({
      link: purchaseLinks,
      programme: programmes,
      cohort: cohorts,
      email: candidates.email,
      state: linkState(await schoolToday(scope)),
      amountCents: linkAmount,
    })
    .from(purchaseLinks)
    .innerJoin(programmes, eq(programmes.id, purchaseLinks.programmeId))
    .leftJoin(cohorts, eq(cohorts.id, purchaseLinks.cohortId))
    .leftJoin(candidates, eq(candidates.id, purchaseLinks.candidateId))
    .where(eq(purchaseLinks.id, purchaseId));
  return sale;
}

type Sale = NonNullable<Awaited<ReturnType<typeof readSale>>>;

const planOfSale = async (scope: Scope, { link, amountCents }: Sale): Promise<PlanStanding | null> => {
  const [plan] = link.forPlan ? await livePlans(scope, eq(purchaseLinks.id, link.id)) : [];
  return plan ? standingOfPlan(plan, amountCents, await schoolToday(scope)) : null;
};

/** A plan takes what is due or more, and any other link what it asks for. */
async function amountToCharge(
  scope: Scope,
  sale: Sale,
  { amountCents: wanted, seen }: z.output<typeof checkoutInput>,
): Promise<number> {
  const plan = await planOfSale(scope, sale);
  if (!plan) return sale.amountCents;
  if (seen !== undefined && seen !== plan.balanceCents)
    throw conflict(t`Your balance has changed since this page was opened. Please look at it again.`);
  const formatCents = await moneyWriter(scope);
  const amountCents = wanted ?? plan.toPayCents;
  const [least, most] = [formatCents(plan.toPayCents), formatCents(plan.balanceCents)];
  if (amountCents < plan.toPayCents || amountCents > plan.balanceCents)
    throw invalid("amountCents", t`Please enter from ${least} to ${most}.`);
  if (amountCents < MIN_CHARGE_CENTS)
    throw invalid("amountCents", t`That is too little for a card. Please contact the school.`);
  return amountCents;
}

async function livePayment({ db }: Scope, linkId: string): Promise<CardPayment | undefined> {
  const [live] = await db
    .select()
    .from(cardPayments)
    .where(and(eq(cardPayments.linkId, linkId), inArray(cardPayments.state, UNSETTLED)));
  return live;
}

/** Somebody who comes back before the webhook must not be asked to pay again. */
async function isPaidUnbeknown(scope: Scope, linkId: string): Promise<boolean> {
  const stripeId = scope.services.config.stripe && (await livePayment(scope, linkId))?.stripeId;
  if (!stripeId) return false;
  const session = await (await stripeClient(scope)).checkout.sessions
    .retrieve(stripeId, {}, GLANCE)
    .catch(() => undefined);
  return session?.status === "complete";
}

export const getPurchase = procedure({
  access: "anyone",
  route: "GET /purchases/{purchaseId}",
  summary: "Read what a purchase link is for, and whether it can be paid",
  limit: classroomLimit("purchases"),
})
  .input(byPurchase)
  .output(purchase)
  .handler(async ({ input, context }) => {
    const sale = await readSale(context, input.purchaseId);
    if (!sale || sale.state === "expired" || sale.state === "revoked") return { state: "expired" };
    const { link, programme, cohort } = sale;
    const [order] = await context.db
      .select()
      .from(orders)
      .where(and(eq(orders.linkId, link.id), isNull(orders.voidedAt)))
      .orderBy(orders.number);
    return {
      ...{ courseName: programme.name, summary: programme.summary, weeks: programme.weeks, cohort },
      ...{ priceCents: link.priceCents, scholarshipCents: link.scholarshipCents, creditCents: link.creditCents ?? 0 },
      plan: await planOfSale(context, sale),
      state: sale.state === "open" && (await isPaidUnbeknown(context, link.id)) ? "confirming" : sale.state,
      orderNumber: order?.number ?? null,
      takesCards: context.services.config.stripe !== undefined,
      instructions: (await readSettings(context.db)).paymentInstructions,
    };
  });

type Begun = Pick<typeof cardPayments.$inferSelect, "id" | "language">;

/** In the language that the payment was begun in, since Stripe wants a repeated request to be the same. */
const returnUrl = ({ services }: Scope, { language }: Begun, path: string): string =>
  services.config.publicUrl + ownPath(path, language && language !== SOURCE_LANGUAGE ? `/${language}` : "");

const statusUrl = (scope: Scope, payment: Begun): string =>
  returnUrl(scope, payment, `/paymentstatussuccess?payment=${payment.id}`);

const TRY_AGAIN = msg`That did not get through, and has charged nothing. Please try again.`;

/** For one whose address nobody has. */
async function giveUp({ db }: Scope, { id: paymentId }: CardPayment): Promise<void> {
  await db
    .update(cardPayments)
    .set({ state: "failed" })
    .where(and(eq(cardPayments.id, paymentId), eq(cardPayments.state, "open"), isNull(cardPayments.stripeId)));
}

/** Two clicks at once share one row, whose id is the idempotency key, and so get one Checkout. */
async function openCheckout(
  scope: Scope,
  { link, programme, email, amountCents: owed }: Sale,
  amountCents: number,
): Promise<string> {
  const { db, now } = scope;
  await db
    .insert(cardPayments)
    .values({ linkId: link.id, amountCents, description: programme.name, language: learnersLanguage(), createdAt: now })
    .onConflictDoNothing();
  const payment = await livePayment(scope, link.id);
  if (!payment || payment.amountCents !== amountCents) throw conflict(TRY_AGAIN);
  const own = and(eq(cardPayments.id, payment.id), eq(cardPayments.state, "open"));

  // It may have been paid between the first look and the new row.
  const latest = await readSale(scope, link.id);
  if (latest?.state !== "open" || latest.amountCents !== owed) {
    await giveUp(scope, payment);
    throw conflict(latest?.state === "open" ? TRY_AGAIN : t`This link can no longer be paid.`);
  }

  const buyer = email ?? link.email;
  const payer = await learnerSpeech(scope, await readSettings(scope.db), payment.language);
  const creating = (await stripeClient(scope)).checkout.sessions.create(
    {
      mode: "payment",
      line_items: [
        {
          quantity: 1,
          price_data: {
            currency: await currencyCode(scope),
            unit_amount: payment.amountCents,
            product_data: { name: speaking(payer, () => written(payment.description)) },
          },
        },
      ],
      // A converted price would come back in another currency than was asked.
      adaptive_pricing: { enabled: false },
      ...(buyer && { customer_email: buyer }),
      client_reference_id: payment.id,
      metadata: { paymentId: payment.id },
      expires_at: Math.floor((+payment.createdAt + HOUR_MS) / 1000),
      locale: stripeLocale(payment.language),
      success_url: statusUrl(scope, payment),
      cancel_url: returnUrl(scope, payment, `/paymentstatusfailed?purchase=${link.id}`),
    },
    { idempotencyKey: payment.id },
  );
  // Stripe would answer this key with the same failure for a day. A Checkout whose address nobody got cannot be paid.
  const session = await whileWaiting(scope, creating).catch(async (error: unknown) => {
    await giveUp(scope, payment);
    throw error;
  });
  const kept = await db.update(cardPayments).set({ stripeId: session.id }).where(own);
  if (!kept.rowCount || !session.url) throw conflict(TRY_AGAIN);
  await enqueue(scope, checkPaymentJob, payment.id, new Date(+now + FIRST_CHECK_MS));
  return session.url;
}

export const startCheckout = procedure({
  access: "anyone",
  route: "POST /purchases/{purchaseId}/checkout",
  summary: "Get the address at which to pay; a link has one live Checkout at a time",
  limit: classroomLimit("checkouts"),
})
  .input(checkoutInput)
  .output(z.object({ url: z.string() }))
  .handler(async ({ input, context }) => {
    const sale = await readSale(context, input.purchaseId);
    if (sale?.state !== "open") throw conflict(t`This link can no longer be paid.`);
    const stripe = await stripeClient(context);
    const [amountCents, live] = [await amountToCharge(context, sale, input), await livePayment(context, sale.link.id)];
    const isSuperseded = live && (live.stale || live.amountCents !== amountCents);
    if (live?.stripeId) {
      let session = await whileWaiting(
        context,
        unlessForgotten(context, live, stripe.checkout.sessions.retrieve(live.stripeId)),
      );
      if (session?.status === "open" && isSuperseded)
        session = await whileWaiting(context, stripe.checkout.sessions.expire(live.stripeId));
      if (session?.status === "open" && session.url) return { url: session.url };
      if (session) await settle(context, sessionReport(session));
      if (session?.status === "complete") return { url: statusUrl(context, live) };
    } else if (live && isSuperseded) await giveUp(context, live);
    return { url: await openCheckout(context, sale, amountCents) };
  });

export const getPaymentStatus = procedure({
  access: "anyone",
  route: "GET /payments/{id}",
  summary: "Read whether a card payment has been confirmed",
  passive: true,
})
  .input(byId)
  .output(paymentStatus)
  .handler(async ({ input, context }) => {
    const { state, amountCents, linkId } = cardPayments;
    const payment = found(
      await context.db
        .select({ state, amountCents, purchaseId: linkId, orderNumber: orders.number })
        .from(cardPayments)
        .leftJoin(orders, eq(orders.cardPaymentId, cardPayments.id))
        .where(eq(cardPayments.id, input.id)),
    );
    return {
      ...payment,
      state: payment.state === "open" || payment.state === "processing" ? "confirming" : payment.state,
    };
  });
