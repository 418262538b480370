import * as z from "zod";
import { phoneNumber } from "~/platform/contact-fields";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { calendarDate, emailAddress, id, oneOf, optionalText, requiredText, writtenText } from "~/platform/fields";
import { listQuery, syncedListQuery } from "~/platform/lists";
import { msg } from "~/platform/macros";
import { cents } from "~/platform/money-fields";
import { AGES, LINK_STATES, METHODS, OFFLINE_METHODS, REFUND_STATES } from "./labels";

const course = requiredText("Please choose a program.");

const requestId = id.optional().describe("Made up by the sender. Sending the same one again adds nothing.");

const optionalDate = calendarDate("Please enter a valid date, or leave it empty.").optional();

const careful = z
  .boolean()
  .default(false)
  .describe("Answer 409 to what looks like a slip, such as paying more than the price.");

export const linkInput = z.object({
  requestId,
  careful,
  email: emailAddress(),
  course,
  cohortId: id.optional(),
  scholarshipCents: cents.default(0),
  expiresOn: optionalDate.describe("The last day on which it can be paid."),
  mail: z.boolean().default(false),
});

export const madeLink = z.object({ id, url: z.string() });

export type MadeLink = z.output<typeof madeLink>;

export const linkQuery = listQuery.extend({ state: oneOf(LINK_STATES).optional() });

export const purchaseLink = madeLink.extend({
  email: z.string().nullable(),
  name: z.string().nullable(),
  candidateId: id.nullable(),
  courseName: writtenText,
  cohort: z.string().nullable(),
  amountCents: z.int().describe("For the link of a plan, all that is left of it."),
  expiresOn: z.string().nullable(),
  state: oneOf(LINK_STATES),
  forPlan: z.boolean(),
});

export type PurchaseLink = z.output<typeof purchaseLink>;

export const duePayment = purchaseLink.pick({
  id: true,
  url: true,
  courseName: true,
  amountCents: true,
  expiresOn: true,
});

export type DuePayment = z.output<typeof duePayment>;

export const byPurchase = z.object({ purchaseId: z.string().max(100) });

export const checkoutInput = byPurchase.extend({
  amountCents: cents.optional().describe("For a plan: what is due, or more. Other links take no notice of it."),
  seen: z.int().optional().describe("For a plan: the balance that the payer was shown. Any other is then refused."),
});

export const planStanding = z.object({
  instalments: z.array(z.object({ dueOn: z.string(), amountCents: z.int(), leftCents: z.int(), overdue: z.boolean() })),
  hasDeposit: z.boolean().describe("The first is a deposit."),
  balanceCents: z.int(),
  toPayCents: z.int().describe("What has fallen due, or else the next instalment."),
});

export type PlanStanding = z.output<typeof planStanding>;

/** It names nobody, since a link can be passed on to whoever pays. */
export const purchase = z.discriminatedUnion("state", [
  z.object({ state: z.literal("expired") }),
  z.object({
    state: z.enum(["open", "confirming", "review", "paid", "refunded"]),
    courseName: writtenText,
    summary: writtenText,
    weeks: z.int(),
    cohort: z.object({ name: writtenText, startsOn: z.string() }).nullable(),
    priceCents: z.int(),
    scholarshipCents: z.int(),
    creditCents: z.int().describe("What had been paid or covered already."),
    plan: planStanding.nullable(),
    orderNumber: z.int().nullable(),
    takesCards: z.boolean(),
    instructions: writtenText.describe("How to pay without a card. Empty if the school has not said."),
  }),
]);

export type Purchase = z.output<typeof purchase>;

export const paymentStatus = z.object({
  state: z.enum(["confirming", "paid", "failed", "review"]),
  orderNumber: z.int().nullable(),
  amountCents: z.int(),
  purchaseId: id.nullable(),
});

export type PaymentStatus = z.output<typeof paymentStatus>;

export const paymentInstructions = z.object({ instructions: optionalText(1000).default("") });

export const feeOffer = z.object({ purpose: writtenText, amountCents: z.int(), publishableKey: z.string().nullable() });

export type FeeOffer = z.output<typeof feeOffer>;

export const feeInput = z.object({
  shownCents: z.int().optional().describe("As the payer was shown it. Any other price is then refused."),
  requestId: id.describe("Made up by the sender, and kept through retries. It becomes the payment's id."),
  name: requiredText(msg`Please enter your name.`),
  email: emailAddress(),
  phone: phoneNumber(),
});

const TOO_SMALL = "Cards cannot pay less than 0.50.";

export const feePurposeInput = z.object({
  ...EDIT_FIELDS,
  purpose: requiredText("Please say what it is for."),
  amountCents: cents
    .refine((amount) => amount === 0 || amount >= 50, TOO_SMALL)
    .optional()
    .describe("0 switches it off."),
});

export const orderQuery = syncedListQuery.extend({
  candidateId: id.optional(),
  course: optionalText(),
  method: oneOf(METHODS).optional(),
  from: optionalDate,
  to: optionalDate,
});

export type OrderQuery = z.output<typeof orderQuery>;

export const receipt = z.object({
  id,
  number: z.int(),
  paidAt: z.date(),
  description: writtenText,
  method: oneOf(METHODS),
  amountCents: z.int(),
  /** Refunds that are through or on their way. */
  refundedCents: z.int(),
  refunds: z.array(
    z.object({ id, amountCents: z.int(), state: oneOf(REFUND_STATES), refundedAt: z.date(), isDispute: z.boolean() }),
  ),
  isTest: z.boolean().describe("Paid in Stripe's test mode, in which no money moves."),
});

export type Receipt = z.output<typeof receipt>;

export const namedReceipt = receipt.extend({ name: z.string().nullable(), email: z.string().nullable() });
export type NamedReceipt = z.output<typeof namedReceipt>;

export const order = namedReceipt.extend({
  candidateId: id.nullable(),
  phone: z.string().nullable(),
  reference: z.string().nullable(),
  /** Whether the person is now enrolled in what this paid for. */
  enrolled: z.boolean(),
});

export type Order = z.output<typeof order>;

export const orderTotals = z.object({ paidCents: z.int(), refundedCents: z.int() });

export type OrderTotals = z.output<typeof orderTotals>;

export const offlineInput = z.object({
  requestId,
  careful,
  email: emailAddress(),
  course,
  cohortId: id.optional(),
  amountCents: cents,
  scholarshipCents: cents.optional().describe("Without it, that of their open link or of an earlier payment holds."),
  method: oneOf(OFFLINE_METHODS, "Please choose how it was paid."),
  reference: optionalText(200),
  paidOn: optionalDate,
});

export const refundInput = z.object({
  id,
  requestId,
  amountCents: cents,
  withdraw: z.boolean().default(false),
  owedAgain: z
    .boolean()
    .default(false)
    .describe("They are to pay it again. Without this, a part that goes back comes off the price."),
});

export const instructionsEdit = paymentInstructions.extend(EDIT_FIELDS);

const overduePayment = z.object({
  id: id.describe("The enrollment's, or without a seat the plan's."),
  candidateId: id,
  name: z.string(),
  cohort: z.string().describe("Without a seat, the program."),
  since: z.string().describe("The oldest day that has been missed. Without a plan, the cohort's first."),
  days: z.int(),
  balanceCents: z.int(),
  promisedCents: z.int().describe("A scholarship in an open link, which comes off the balance with the next payment."),
  overdueCents: z.int(),
  byAge: z.record(oneOf(AGES), z.int()),
});

export type OverduePayment = z.output<typeof overduePayment>;

export const feeForm = feePurposeInput.extend({ amountCents: feePurposeInput.shape.amountCents.default(0) });

export const overdueQuery = listQuery.extend({ age: oneOf(AGES).optional().describe("Of their oldest debt.") });

export const overdueList = z.object({
  items: z.array(overduePayment),
  total: z.int(),
  more: z.boolean().optional(),
  byAge: overduePayment.shape.byAge,
});

export type OverdueList = z.output<typeof overdueList>;
