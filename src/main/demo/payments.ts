import { randomUUID } from "node:crypto";
import { orders, purchaseLinks, refunds } from "~/features/payments/server/tables";
import { enrolments, programmes } from "~/features/training/server/tables";
import type { Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import type { Draft } from "./draft";

/** No card was ever charged in a demo, so these came by transfer or from a sponsor. Some of the newest still owe. */
export async function addPayments({ db }: Scope, draft: Draft): Promise<void> {
  const onOffer = await db.select().from(programmes);
  const seats = draft.rowsOf(enrolments).toSorted((a, b) => Number(a.enrolledAt) - Number(b.enrolledAt));
  for (const [index, { candidateId, programmeId, cohortId, status, enrolledAt }] of seats.entries()) {
    const { name, priceCents } = onlyRow(onOffer.filter(({ id }) => id === programmeId));
    if (!status && index % 5 === 0) {
      draft.add(purchaseLinks, {
        candidateId,
        programmeId,
        cohortId,
        priceCents,
        scholarshipCents: index % 2 ? 100_000 : 0,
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
    if (status === "withdrawn") draft.add(refunds, { orderId, refundReference: randomUUID(), amountCents: 200_000 });
  }
}
