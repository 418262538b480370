import { and, desc, eq, inArray, isNull } from "drizzle-orm";
import type { Audience } from "~/features/candidates/labels";
import { availabilityInput, consentInput } from "~/features/candidates/schemas";
import type { StageEvent } from "~/features/candidates/stages";
import { DONE, done } from "~/platform/fields";
import type { Scope } from "~/platform/server/context";
import { insertRow, updateRow } from "~/platform/server/database/rows";
import { procedure } from "~/platform/server/procedure";
import { type Candidate, lockCandidate, visibleCandidate, visibleCandidates } from "./access";
import { type Cause, recordStage, undoStages } from "./stage-history";
import { candidates, consents, stageEvents } from "./tables";

export const CURRENT_CONSENT = {
  employers: "sharedWithEmployers",
  university: "sharedWithUniversity",
} as const satisfies Record<Audience, string>;

type Consent = Omit<typeof consents.$inferInsert, "at">;

type CurrentConsents = Pick<Candidate, (typeof CURRENT_CONSENT)[Audience]>;

/** Adds the dated row. Returns the change to the record, for a caller that is about to write it anyway. */
export async function noteConsent({ db, now }: Scope, consent: Consent): Promise<Partial<CurrentConsents>> {
  await insertRow(db, consents, { ...consent, at: now });
  return { [CURRENT_CONSENT[consent.audience]]: consent.granted };
}

export async function recordConsent(scope: Scope, consent: Consent): Promise<void> {
  await updateRow(scope.db, candidates, consent.candidateId, await noteConsent(scope, consent));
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

/** `candidate` must be locked. */
export async function changeAvailability(
  scope: Scope,
  candidate: Candidate,
  available: boolean,
  cause?: Cause,
): Promise<void> {
  if (candidate.available === available) return;
  await scope.db.update(candidates).set({ available }).where(eq(candidates.id, candidate.id));
  await recordStage(scope, candidate.id, available ? "available" : "unavailable", cause);
}

const LISTING_EVENTS: StageEvent[] = ["available", "unavailable"];

/** Takes back what one cause did to a person's availability, unless an admin has decided on it since. */
export async function undoAvailability(scope: Scope, candidateId: string, causeId: string): Promise<void> {
  const [latest] = await scope.db
    .select()
    .from(stageEvents)
    .where(
      and(
        eq(stageEvents.candidateId, candidateId),
        inArray(stageEvents.stage, LISTING_EVENTS),
        isNull(stageEvents.undoneAt),
      ),
    )
    .orderBy(desc(stageEvents.id))
    .limit(1);
  if (latest?.causeId !== causeId) return;
  await scope.db
    .update(candidates)
    .set({ available: latest.stage === "unavailable" })
    .where(eq(candidates.id, candidateId));
  await undoStages(scope, candidateId, causeId, LISTING_EVENTS);
}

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
    await changeAvailability(context, candidate, available);
    return DONE;
  });
