import { or, sql } from "drizzle-orm";
import { COHORT, PROGRAM } from "~/features/school/server/table-rules";
import { readdressing, rowsOf, through } from "~/platform/server/person-rows";
import type { TableRule } from "~/platform/server/table-rules";
import { ABOUT_THE_SCHOOL, emptied, kept, NO_TRACE, rulesFor, shown, withheld } from "~/platform/server/table-rules";
import { paid } from "./history";
import { closeAccounts, joinAccounts } from "./ledger/following";
import { revokeLinks } from "./revoking";
import * as tables from "./tables";
import { cardPayments, entries, funds, orders, paymentPlans, purchaseLinks, refunds } from "./tables";

export const PAYMENT_RULES: TableRule[] = rulesFor(tables, {
  // First, while their links and orders can still be found.
  cardPayments: {
    // Also those that were paid for them under another address.
    rows: (person) =>
      or(
        rowsOf(cardPayments, person),
        through(cardPayments.linkId, purchaseLinks)(person),
        sql`${cardPayments.id} in (select card_payment_id from ${orders} where ${rowsOf(orders, person)})`,
      ),
    erase: {
      leaves: {
        ...kept("id", "linkId", "stripeId", "state", "stale", "amountCents", "description", "createdAt"),
        ...emptied("name", "email", "phone", "language"),
      },
    },
    download: {
      file: "card-payments",
      // What somebody else paid for them has that person's details.
      rows: (person) => rowsOf(cardPayments, person),
      columns: {
        ...shown("state", "amountCents", "description", "name", "email", "phone", "language", "createdAt"),
        ...withheld("id", "linkId", "stripeId", "stale"),
      },
    },
    merge: null,
    followAddress: readdressing(cardPayments, cardPayments.name),
    activity: { of: [cardPayments.email, "email"], times: [cardPayments.createdAt] },
    history: null,
  },
  paymentPlans: {
    rows: through(paymentPlans.linkId, purchaseLinks),
    erase: "delete",
    download: {
      file: "payment-plans",
      columns: {
        ...shown("instalments", "hasDeposit", "acceptsSeat"),
        ...withheld("linkId", "remindedOn", "seatEvery"),
      },
    },
    merge: null,
    ...NO_TRACE,
  },
  entries: {
    beforeErasure: closeAccounts,
    erase: {
      leaves: {
        ...kept("id", "candidateId", "programmeId", "kind", "owedCents", "cashCents", "on", "bookedOn"),
        ...kept("cause", "reverses", "orderId", "fundId", "invoiceId"),
        ...emptied("email", "note"),
      },
    },
    download: {
      file: "account-entries",
      columns: {
        ...{ programmeId: PROGRAM, note: "confidential", fundId: { as: "fund", name: funds.name } },
        ...shown("id", "kind", "owedCents", "cashCents", "on", "bookedOn", "reverses", "orderId"),
        ...withheld("candidateId", "email", "cause", "invoiceId"),
      },
    },
    merge: { by: entries.candidateId, settle: joinAccounts },
    followAddress: readdressing(entries),
    ...NO_TRACE,
  },
  ...{ funds: ABOUT_THE_SCHOOL, invoices: ABOUT_THE_SCHOOL, planTemplates: ABOUT_THE_SCHOOL },
  earlyReports: { aboutNobody: "short-lived, and holds only Stripe's ids and amounts" },
  purchaseLinks: {
    beforeErasure: (scope, person) => revokeLinks(scope, rowsOf(purchaseLinks, person)),
    erase: {
      leaves: {
        ...kept("id", "candidateId", "programmeId", "cohortId", "priceCents", "scholarshipCents"),
        ...kept("expiresOn", "createdAt", "revokedAt", "creditCents", "forPlan", "round"),
        email: null,
      },
    },
    download: {
      file: "payment-links",
      columns: {
        ...{ programmeId: PROGRAM, cohortId: COHORT },
        ...shown(
          "email",
          "priceCents",
          "scholarshipCents",
          "creditCents",
          "forPlan",
          "round",
          "expiresOn",
          "createdAt",
          "revokedAt",
        ),
        ...withheld("id", "candidateId"),
      },
    },
    merge: { by: purchaseLinks.candidateId },
    followAddress: readdressing(purchaseLinks),
    activity: {
      of: [purchaseLinks.candidateId, "candidateId"],
      alsoOf: [purchaseLinks.email, "email"],
      times: [purchaseLinks.createdAt],
    },
    history: null,
  },
  orders: {
    erase: {
      leaves: {
        ...kept("id", "number", "paymentReference", "method", "cardPaymentId", "linkId", "candidateId", "description"),
        ...kept("programmeId", "enrolmentId", "amountCents", "agreedCents", "currency", "paidAt", "isTest", "voidedAt"),
        ...kept("scholarshipCents"),
        ...emptied("name", "email", "phone", "note"),
      },
    },
    download: {
      file: "orders",
      columns: {
        programmeId: PROGRAM,
        ...shown("id", "number", "paymentReference", "method", "name", "email", "phone", "description", "note"),
        ...shown("enrolmentId", "amountCents", "agreedCents", "currency", "paidAt", "isTest", "voidedAt"),
        ...shown("scholarshipCents"),
        ...withheld("cardPaymentId", "linkId", "candidateId"),
      },
    },
    merge: { by: orders.candidateId, label: "Payments" },
    followAddress: readdressing(orders, orders.name),
    activity: { of: [orders.candidateId, "candidateId"], alsoOf: [orders.email, "email"], times: [orders.paidAt] },
    history: paid,
  },
  refunds: {
    rows: through(refunds.orderId, orders),
    erase: { leaves: kept("id", "orderId", "refundReference", "state", "amountCents", "refundedAt", "isDispute") },
    download: {
      file: "refunds",
      columns: shown("id", "orderId", "refundReference", "state", "amountCents", "refundedAt", "isDispute"),
    },
    merge: null,
    ...NO_TRACE,
  },
});
