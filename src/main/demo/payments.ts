import { randomUUID } from "node:crypto";
import { orders, purchaseLinks, refunds } from "~/features/payments/server/tables";
import { programmes } from "~/features/school/server/tables";
import type { Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import type { Draft } from "./draft";

/** No card was ever charged in a demo, so these came by transfer or from a sponsor. Some of the newest still owe. */
export async function addPayments({ db }: Scope, draft: Draft): Promise<void> {
  const onOffer = await db.select().from(programmes);
  const seats = draft.lives.seats.toSorted((a, b) => +a.at - +b.at);
  for (const [index, { candidateId, programmeId, cohortId, ending, at: enrolledAt }] of seats.entries()) {
    const { name, priceCents } = onlyRow(onOffer.filter(({ id }) => id === programmeId));
    if (!ending && index % 5 === 0) {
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
    if (ending?.status === "withdrawn")
      draft.add(refunds, { orderId, refundReference: randomUUID(), amountCents: 200_000 });
  }
}
