import type { SQL } from "drizzle-orm";
import { and, eq, isNull } from "drizzle-orm";
import { idsOf } from "~/platform/grouping";
import type { Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { enqueueEach } from "~/platform/server/jobs/job";
import { checkPaymentJob } from "./reconciliation";
import { cardPayments, purchaseLinks } from "./tables";
/** For links that no longer ask for what those Checkouts would take. */
export async function closeCheckouts(scope: Scope, linkIds: string[]): Promise<void> {
  const live = and(isAnyOf(cardPayments.linkId, linkIds), eq(cardPayments.state, "open"));
  await enqueueEach(
    scope,
    checkPaymentJob,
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
