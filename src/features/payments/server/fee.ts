import { and, eq, isNull, sql } from "drizzle-orm";
import * as z from "zod";
import { feeInput, feeOffer, feePurposeInput } from "~/features/payments/schemas";
import { DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import { lockForEdit, mergeEdit } from "~/platform/server/edits";
import { conflict, found } from "~/platform/server/errors";
import { enqueue } from "~/platform/server/jobs/job";
import { procedure } from "~/platform/server/procedure";
import { readSettings, saveSettings } from "~/platform/server/settings";
import { learnersLanguage } from "~/platform/speech";
import { FIRST_CHECK_MS } from "./checkout";
import { currencyCode } from "./currency";
import { checkPaymentJob, unlessForgotten } from "./reconciliation";
import { intentReport, settle } from "./settlement";
import { stripeClient, whileWaiting } from "./stripe";
import { cardPayments } from "./tables";

export const getFee = procedure({
  access: "anyone",
  route: "GET /fee",
  summary: "Read what the fixed fee is for, and whether cards are taken",
})
  .output(feeOffer)
  .handler(async ({ context: { db, services } }) => {
    const { feePurpose, feeCents } = await readSettings(db);
    return {
      purpose: feePurpose,
      amountCents: feeCents,
      publishableKey: services.config.stripe?.publishableKey ?? null,
    };
  });

export const setFeePurpose = procedure({
  access: ["payments.setup"],
  route: "PUT /fee",
  summary: "Name and price the fee, or switch it off",
  audit: "fee.named",
})
  .input(feePurposeInput)
  .output(done)
  .handler(async ({ input, context }) => {
    await lockForEdit(context, "settings");
    const { feePurpose, feeCents } = await readSettings(context.db);
    const { purpose, amountCents = feeCents } = mergeEdit(input, { purpose: feePurpose, amountCents: feeCents });
    await saveSettings(context.db, { feePurpose: purpose, feeCents: amountCents });
    return DONE;
  });

export const startFeePayment = procedure({
  access: "anyone",
  route: "POST /fee-payments",
  summary: "Get the secret with which the browser pays the fee at Stripe; null once it needs no more paying",
  // Also what slows down somebody who is trying out stolen cards.
  limit: { name: "fee-payments", max: 250, minutes: 60 },
})
  .input(feeInput)
  .output(z.object({ clientSecret: z.string().nullable() }))
  .handler(async ({ input: { requestId: id, shownCents: shown, ...payer }, context }) => {
    const { db, now } = context;
    const { paymentIntents } = await stripeClient(context);
    const { feePurpose: description, feeCents } = await readSettings(db);
    if (feeCents === 0) throw conflict(t`The school no longer takes this fee.`);
    if (shown !== undefined && shown !== feeCents) throw conflict(t`The fee has changed. Please load the page again.`);
    const own = and(eq(cardPayments.id, id), isNull(cardPayments.linkId));
    await db
      .insert(cardPayments)
      .values({ id, ...payer, amountCents: feeCents, description, language: learnersLanguage(), createdAt: now })
      .onConflictDoUpdate({
        target: cardPayments.id,
        set: payer,
        setWhere: sql`${own} and ${cardPayments.state} = 'open'`,
      });
    const payment = found(await db.select().from(cardPayments).where(own));
    const request = {
      amount: payment.amountCents,
      currency: await currencyCode(context),
      description: payment.description,
      metadata: { paymentId: id },
    };
    const intent = await whileWaiting(
      context,
      payment.stripeId
        ? unlessForgotten(context, payment, paymentIntents.retrieve(payment.stripeId))
        : paymentIntents.create({ ...request, automatic_payment_methods: { enabled: true } }, { idempotencyKey: id }),
    );
    if (!intent) throw conflict(t`The fee has changed. Please load the page again.`);
    await db.update(cardPayments).set({ stripeId: intent.id }).where(own);
    await enqueue(context, checkPaymentJob, id, new Date(+now + FIRST_CHECK_MS));
    const report = intentReport(intent);
    await settle(context, report);
    return { clientSecret: report.state === "open" ? intent.client_secret : null };
  });
