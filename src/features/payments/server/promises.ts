import { and, eq, gt, isNull } from "drizzle-orm";
import type { Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { schoolToday } from "~/platform/server/settings";
import type { Account } from "./account";
import { linkState } from "./link-state";
import { purchaseLinks } from "./tables";

/** A link's scholarship is entered with the next payment. Until then the balance is more than the link asks, by this. */
export async function readPromises(
  scope: Scope,
  candidateIds: string[],
): Promise<(account: Pick<Account, "candidateId" | "programmeId">, enteredCents: number) => number> {
  const links = await scope.db
    .select()
    .from(purchaseLinks)
    .where(
      and(
        isAnyOf(purchaseLinks.candidateId, candidateIds),
        gt(purchaseLinks.scholarshipCents, 0),
        eq(purchaseLinks.forPlan, false),
        isNull(purchaseLinks.round),
        eq(linkState(await schoolToday(scope)), "open"),
      ),
    )
    .orderBy(purchaseLinks.createdAt);
  const newest = new Map(links.map((link) => [`${link.candidateId} ${link.programmeId}`, link.scholarshipCents]));
  return ({ candidateId, programmeId }, enteredCents) =>
    Math.max(0, (newest.get(`${candidateId} ${programmeId}`) ?? 0) - enteredCents);
}
