import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import { DEMO_ACCOUNTS } from "~/features/accounts/demo-accounts";
import { candidates } from "~/features/candidates/server/tables";
import { openLedger } from "~/features/payments/server/ledger/opening";
import { orders, purchaseLinks, refunds } from "~/features/payments/server/tables";
import { programmes } from "~/features/school/server/tables";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import type { Client } from "./clients";
import { demoClients } from "./clients";
import type { Draft } from "./draft";

/** No card was ever charged in a demo, so these came by transfer or from a sponsor. Some of the newest still owe. */
export async function addPayments({ db }: Scope, draft: Draft): Promise<void> {
  const onOffer = await db.select().from(programmes);
  const inTerm = draft.records.find(({ email }) => email === DEMO_ACCOUNTS.inTerm)?.id;
  const seats = draft.lives.seats.toSorted((a, b) => +a.at - +b.at);
  for (const [index, { candidateId, programmeId, cohortId, ending, at: enrolledAt }] of seats.entries()) {
    const { name, priceCents } = onlyRow(onOffer.filter(({ id }) => id === programmeId));
    if (candidateId === inTerm) continue;
    if (!ending && index % 5 === 0) {
      draft.add(purchaseLinks, {
        candidateId,
        programmeId,
        cohortId,
        priceCents,
        scholarshipCents: index % 2 ? 100_000 : 0,
        creditCents: 0,
        createdAt: enrolledAt,
      });
      continue;
    }
    const how =
      index % 3 === 0 ? ({ method: "sponsor", note: "Tern Logistics" } as const) : ({ method: "transfer" } as const);
    const sale = {
      candidateId,
      programmeId,
      description: name,
      amountCents: priceCents,
      currency: "usd",
      paidAt: enrolledAt,
    };
    const orderId = draft.create(orders, { ...sale, ...how, paymentReference: randomUUID() });
    if (ending?.status === "withdrawn")
      draft.add(refunds, { orderId, refundReference: randomUUID(), amountCents: 200_000, refundedAt: ending.at });
  }
}

/** Once the orders are saved: plans at several stages, two funds, and a sponsor's invoices. */
export async function addLedger(scope: TransactionScope, draft: Draft): Promise<void> {
  await openLedger(scope);
  const clientOf = await demoClients(scope);
  const finance = (day: number): Client => clientOf(DEMO_ACCOUNTS.finance, day);
  const { ledger } = finance(0);
  const { id: templateId } = await ledger.addPlanTemplate({
    course: "FullStack",
    name: "Deposit and four months",
    depositCents: 50_000,
    count: 4,
  });
  await ledger.addPlanTemplate({ course: "Cyber", name: "Every two weeks", count: 8, every: "fortnight" });
  const { id: fundId } = await ledger.saveFund({ name: "First Rung Fund", budgetCents: 2_500_000 });
  await ledger.saveFund({ name: "Veterans' Fund", budgetCents: 1_000_000 });

  const [student] = await scope.db.select().from(candidates).where(eq(candidates.email, DEMO_ACCOUNTS.inTerm));
  const debtors = (await ledger.listDebtors()).items.filter(({ id }) => id !== student?.id);
  if (student) {
    const account = { id: student.id, course: "FullStack" };
    await ledger.awardScholarship({ ...account, fundId, amountCents: 100_000 });
    await ledger.setPaymentPlan({ ...account, templateId, depositOn: draft.date(-30), firstOn: draft.date(6) });
    await finance(0).payments.recordPayment({
      email: DEMO_ACCOUNTS.inTerm,
      course: "FullStack",
      amountCents: 50_000,
      method: "transfer",
      paidOn: draft.date(-20),
    });
  }
  const [late, ...billed] = debtors.slice(0, 3);
  if (late) await ledger.setPaymentPlan({ ...late, count: 5, firstOn: draft.date(-40) });
  const lines = billed.map(({ id, course }) => ({ candidateId: id, course, amountCents: 150_000 }));
  const { id } = await ledger.issueInvoice({
    sponsor: "Springfield Workforce Board",
    address: "1 Example Plaza\nSpringfield",
    reference: "PO 2211",
    dueOn: draft.date(30),
    lines,
  });
  await ledger.recordInvoicePayment({ id, amountCents: 100_000, note: "Check 1042" });
}
