import { eq } from "drizzle-orm";
import type { Audience } from "~/features/candidates/labels";
import { availabilityInput, consentInput } from "~/features/candidates/schemas";
import { DONE, done } from "~/platform/fields";
import type { Scope } from "~/platform/server/context";
import { procedure } from "~/platform/server/procedure";
import { lockCandidate, visibleCandidate, visibleCandidates } from "./access";
import { recordStage } from "./stage-history";
import { candidates, consents } from "./tables";

const CURRENT_CONSENT = {
  employers: "sharedWithEmployers",
  university: "sharedWithUniversity",
} as const satisfies Record<Audience, string>;

export async function recordConsent(
  { db, now }: Scope,
  consent: Omit<typeof consents.$inferInsert, "at">,
): Promise<void> {
  await db.insert(consents).values({ ...consent, at: now });
  await db
    .update(candidates)
    .set({ [CURRENT_CONSENT[consent.audience]]: consent.granted })
    .where(eq(candidates.id, consent.candidateId));
}

export const setConsent = procedure({
  access: ["student"],
  route: "PUT /me/consents/{audience}",
  summary: "Give or withdraw consent to being shown",
  audit: "consent.changed",
})
  .input(consentInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const candidate = await lockCandidate(context, visibleCandidates(context.actor));
    context.about({ candidateId: candidate.id });
    if (candidate[CURRENT_CONSENT[input.audience]] !== input.granted) {
      await recordConsent(context, { ...input, candidateId: candidate.id, via: "account" });
    }
    return DONE;
  });

export const setAvailability = procedure({
  access: ["admin"],
  route: "PUT /candidates/{id}/availability",
  summary: "Make a candidate available to employers, or take them off the list",
  audit: "candidate.availability_changed",
})
  .input(availabilityInput)
  .output(done)
  .handler(async ({ input: { id, available }, context }) => {
    const candidate = await lockCandidate(context, visibleCandidate(context.actor, id));
    context.about({ candidateId: id });
    if (candidate.available !== available) {
      await context.db.update(candidates).set({ available }).where(eq(candidates.id, id));
      await recordStage(context, id, available ? "available" : "unavailable");
    }
    return DONE;
  });
