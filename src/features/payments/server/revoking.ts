import type { SQL } from "drizzle-orm";
import { and, eq, isNull } from "drizzle-orm";
import { idsOf } from "~/platform/grouping";
import type { Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import type { Job } from "~/platform/server/jobs/job";
import { enqueueEach } from "~/platform/server/jobs/job";

import { cardPayments, purchaseLinks } from "./tables";

/** Named here, since the job's own work leads back to this file. @english */
export const PAYMENT_CHECK: Omit<Job, "run"> = {
  name: "check-payment",
  label: "Asking Stripe about payments",
  slow: true,
  lane: "stripe",
};

/** For links that no longer ask for what those Checkouts would take. */
export async function closeCheckouts(scope: Scope, linkIds: string[]): Promise<void> {
  const live = and(isAnyOf(cardPayments.linkId, linkIds), eq(cardPayments.state, "open"));
  await enqueueEach(
    scope,
    PAYMENT_CHECK,
    idsOf(await scope.db.update(cardPayments).set({ stale: true }).where(live).returning()),
  );
}

export async function revokeLinks(scope: Scope, which: SQL | undefined): Promise<void> {
  const revoked = await scope.db
    .update(purchaseLinks)
    .set({ revokedAt: scope.now })
    .where(and(which, isNull(purchaseLinks.revokedAt)))
    .returning();
  await closeCheckouts(scope, idsOf(revoked));
}
