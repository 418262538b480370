import { randomUUID } from "node:crypto";
import { DEMO_ACCOUNTS } from "~/features/accounts/demo-accounts";
import { dayAt } from "~tests/support/classroom";
import { admin, type Caller, type Row, school } from "./cast";

const { id } = await school.recordOf(DEMO_ACCOUNTS.inTerm);
const account = { id, course: "FullStack" };
const path = `candidates/${id}/accounts/FullStack`;

const FINANCE: Caller[] = ["admin", "finance"];
const reading: Row = { allowed: [...FINANCE, "otherCampus"] };
const setup = (input?: Row["input"]): Row => ({ allowed: FINANCE, input });
const ofPerson = (input: Row["input"]): Row => ({ allowed: FINANCE, hidden: ["otherCampus"], input });

const TEMPLATE = () => ({ course: "Cyber", name: randomUUID(), count: 2 });
const FUND = () => ({ name: randomUUID(), budgetCents: 100_000 });
const CORRECTION = { direction: "more", amountCents: 1, note: "A book" };
const INVOICE = {
  sponsor: "Acme",
  dueOn: dayAt(30),
  lines: [{ candidateId: id, course: "FullStack", amountCents: 100 }],
};
const invoice = async () => ({ id: (await admin.ok("POST", "invoices", INVOICE)).id });
const { id: fundId } = await admin.ok("POST", "funds", FUND());

async function correction() {
  await admin.ok("POST", `${path}/corrections`, CORRECTION);
  return { entryId: (await admin.ok("GET", `candidates/${id}/accounts`)).items[0].entries.at(-1).id };
}

export const LEDGER_ROWS: Record<string, Row> = {
  "ledger.listAccounts": ofPerson(() => ({ id })),
  "ledger.listOwnAccounts": { allowed: ["student", "otherStudent"] },
  "ledger.setPaymentPlan": ofPerson(() => ({ ...account, count: 3 })),
  "ledger.awardScholarship": ofPerson(() => ({ ...account, fundId, amountCents: 1 })),
  "ledger.listLedger": reading,
  "ledger.exportLedger": reading,
  "ledger.listPlanTemplates": reading,
  "ledger.addPlanTemplate": setup(TEMPLATE),
  "ledger.deletePlanTemplate": setup(() => admin.ok("POST", "plan-templates", TEMPLATE())),
  "ledger.listFunds": reading,
  "ledger.saveFund": setup(FUND),
  "ledger.deleteFund": setup(() => admin.ok("POST", "funds", FUND())),
  "ledger.listInvoices": setup(),
  "ledger.listDebtors": setup(),
  "ledger.issueInvoice": setup(() => INVOICE),
  "ledger.recordInvoicePayment": setup(async () => ({ ...(await invoice()), amountCents: 1 })),
  "ledger.voidInvoice": setup(invoice),
  "ledger.downloadInvoice": setup(invoice),
  "ledger.takeBackEntry": ofPerson(correction),
  "ledger.correctAccount": ofPerson(() => ({ ...account, ...CORRECTION })),
};
