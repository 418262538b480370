import { z } from "zod";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import {
  byId,
  calendarDate,
  id,
  oneOf,
  optionalText,
  paragraphs,
  requiredText,
  wholeNumber,
  writtenText,
} from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { cents } from "~/platform/money-fields";
import { ENTRY_KINDS, INTERVALS, MAX_INSTALMENTS } from "./labels";
import { planStanding } from "./schemas";

const course = requiredText("Please choose a program.");

const requestId = id.optional().describe("Made up by the sender. Sending the same one again adds nothing.");

const day = calendarDate("Please enter a valid date.");

const amount = cents.min(1, "Please enter an amount above nothing.");

export const byAccount = byId.extend({ course });

const statementLine = z.object({
  id: z.int(),
  on: z.string(),
  kind: oneOf(ENTRY_KINDS),
  undoes: z.boolean().describe("It takes back an earlier entry of its kind."),
  about: z.string().nullable().describe("The order's or invoice's number, or the fund's name."),
  note: z.string().nullable().describe("For staff only."),
  owedCents: z.int(),
  balanceCents: z.int(),
  canTakeBack: z.boolean(),
});

export const statement = z.object({
  course: z.string(),
  courseName: writtenText,
  balanceCents: z.int().describe("Below nothing where they have paid too much."),
  promisedCents: z.int().describe("A scholarship in an open link, which comes off the balance with the next payment."),
  closed: z.boolean(),
  entries: z.array(statementLine),
  plan: planStanding.extend({ linkId: id, acceptsSeat: z.boolean() }).nullable(),
});

export type Statement = z.output<typeof statement>;

export const correctionInput = byAccount.extend({
  requestId,
  direction: z.enum(["less", "more"]).describe("Whether they then owe less or more."),
  amountCents: amount,
  note: requiredText("Please say why.", 200),
});

export const awardInput = byAccount.extend({ requestId, fundId: z.uuid("Please choose a fund."), amountCents: amount });

export const byEntry = z.object({ entryId: z.int().min(1) });

export const ledgerQuery = listQuery.extend({
  from: day.optional().describe("By the day on which it was entered."),
  to: day.optional(),
  kind: oneOf(ENTRY_KINDS).optional(),
});

const ledgerLine = statementLine.omit({ id: true, balanceCents: true, canTakeBack: true }).extend({
  id: z.string(),
  bookedOn: z.string(),
  candidateId: id.nullable(),
  name: z.string().nullable(),
  courseName: z.string().nullable(),
  method: z.string().nullable(),
  cashCents: z.int(),
  debit: z.string(),
  credit: z.string(),
  amountCents: z.int(),
});

export type LedgerLine = z.output<typeof ledgerLine>;

export const ledgerList = z.object({
  items: z.array(ledgerLine),
  total: z.int(),
  more: z.boolean().optional(),
  totals: z.partialRecord(oneOf(ENTRY_KINDS), z.int()),
});

export type LedgerList = z.output<typeof ledgerList>;

const terms = {
  depositCents: cents.default(0),
  count: wholeNumber("installments", 1, MAX_INSTALMENTS),
  every: oneOf(INTERVALS).default("month"),
  acceptsSeat: z.boolean().default(false).describe("An offered seat is accepted by paying the deposit."),
};

const needsDeposit = { path: ["depositCents"], error: "To accept a seat by it, there has to be a deposit." };

export const planTemplateInput = z
  .object({ course, name: requiredText("Please name the plan.", 60), ...terms })
  .refine(({ acceptsSeat, depositCents }) => !acceptsSeat || depositCents > 0, needsDeposit);

export const planTemplate = z.object({
  id,
  course: z.string(),
  courseName: z.string(),
  name: z.string(),
  depositCents: z.int(),
  count: z.int(),
  every: oneOf(INTERVALS),
  acceptsSeat: z.boolean(),
});

export type PlanTemplate = z.output<typeof planTemplate>;

export const paymentPlanInput = byAccount.extend({
  templateId: id.optional().describe("Without it or `instalments`, the terms below make the schedule."),
  ...terms,
  count: terms.count.optional(),
  depositOn: day.optional().describe("Without it, today."),
  firstOn: day.optional().describe("Without it, the cohort's first day, or a month from today."),
  instalments: z
    .array(z.object({ dueOn: day, amountCents: amount }))
    .min(1)
    .max(MAX_INSTALMENTS)
    .optional()
    .describe("They must add up to the balance."),
});

export const fundInput = z.object({
  ...EDIT_FIELDS,
  id: id.optional().describe("Of the fund to change."),
  name: requiredText("Please name the fund.", 80),
  budgetCents: cents,
});

export const fund = z.object({ id, name: z.string(), budgetCents: z.int(), leftCents: z.int(), people: z.int() });

export type Fund = z.output<typeof fund>;

export const invoiceInput = z.object({
  requestId,
  sponsor: requiredText("Please name the sponsor.", 120),
  address: paragraphs(400),
  reference: optionalText(80).describe("Such as their purchase order."),
  dueOn: day,
  lines: z
    .array(z.object({ candidateId: id, course, amountCents: cents.optional() }))
    .max(2000, "Send at most 2,000 lines.")
    .describe("One without an amount is left out."),
});

export const invoice = z.object({
  id,
  number: z.int(),
  sponsor: z.string(),
  address: z.string().nullable(),
  reference: z.string().nullable(),
  issuedOn: z.string(),
  dueOn: z.string(),
  isVoid: z.boolean(),
  totalCents: z.int(),
  leftCents: z.int(),
  daysOverdue: z.int(),
  lines: z.array(
    z.object({
      id: z.int(),
      candidateId: id.nullable(),
      name: z.string(),
      courseName: z.string(),
      amountCents: z.int(),
    }),
  ),
  payments: z.array(z.object({ id: z.int(), on: z.string(), amountCents: z.int(), note: z.string().nullable() })),
});

export type Invoice = z.output<typeof invoice>;

export const invoicePaymentInput = byId.extend({
  requestId,
  amountCents: amount,
  paidOn: day.optional(),
  note: optionalText(200),
});

export const debtor = z.object({ id, name: z.string(), course: z.string(), cohort: z.string(), balanceCents: z.int() });

export type Debtor = z.output<typeof debtor>;
