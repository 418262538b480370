import { or, sql } from "drizzle-orm";
import { COHORT, PROGRAM } from "~/features/school/server/table-rules";
import { readdressing, rowsOf, through } from "~/platform/server/person-rows";
import type { TableRule } from "~/platform/server/table-rules";
import { emptied, kept, NO_TRACE, rulesFor, shown, withheld } from "~/platform/server/table-rules";
import { paid } from "./history";
import { revokeLinks } from "./links";
import * as tables from "./tables";
import { cardPayments, orders, purchaseLinks, refunds } from "./tables";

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
        ...kept("id", "linkId", "stripeId", "state", "amountCents", "description", "createdAt"),
        ...emptied("name", "email", "phone", "language"),
      },
    },
    download: {
      file: "card-payments",
      // What somebody else paid for them has that person's details.
      rows: (person) => rowsOf(cardPayments, person),
      columns: {
        ...shown("state", "amountCents", "description", "name", "email", "phone", "language", "createdAt"),
        ...withheld("id", "linkId", "stripeId"),
      },
    },
    merge: null,
    followAddress: readdressing(cardPayments, cardPayments.name),
    activity: { of: [cardPayments.email, "email"], times: [cardPayments.createdAt] },
    history: null,
  },
  purchaseLinks: {
    beforeErasure: (scope, person) => revokeLinks(scope, rowsOf(purchaseLinks, person)),
    erase: {
      leaves: {
        ...kept("id", "candidateId", "programmeId", "cohortId", "priceCents", "scholarshipCents"),
        ...kept("expiresOn", "createdAt", "revokedAt"),
        email: null,
      },
    },
    download: {
      file: "payment-links",
      columns: {
        ...{ programmeId: PROGRAM, cohortId: COHORT },
        ...shown("email", "priceCents", "scholarshipCents", "expiresOn", "createdAt", "revokedAt"),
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
        ...kept("programmeId", "enrolmentId", "amountCents", "agreedCents", "currency", "paidAt"),
        ...emptied("name", "email", "phone", "note"),
      },
    },
    download: {
      file: "orders",
      columns: {
        programmeId: PROGRAM,
        ...shown("id", "number", "paymentReference", "method", "name", "email", "phone", "description", "note"),
        ...shown("enrolmentId", "amountCents", "agreedCents", "currency", "paidAt"),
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
    erase: { leaves: kept("id", "orderId", "refundReference", "state", "amountCents", "refundedAt") },
    download: {
      file: "refunds",
      columns: shown("id", "orderId", "refundReference", "state", "amountCents", "refundedAt"),
    },
    merge: null,
    ...NO_TRACE,
  },
});
