import { availabilityInput, consentInput } from "~/features/candidates/schemas";
import { DONE, done } from "~/platform/fields";
import { procedure } from "~/platform/server/procedure";
import { visibleCandidate, visibleCandidates } from "./access";
import { setConsents } from "./life/consents";
import { setListed } from "./life/listing";
import { lockCandidate } from "./locks";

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
    await setConsents(context, [{ ...input, candidateId: candidate.id, via: "account" }]);
    return DONE;
  });

export const setAvailability = procedure({
  access: ["hiring.manage"],
  route: "PUT /candidates/{id}/availability",
  summary: "Make a candidate available to employers, or take them off the list",
  audit: "candidate.availability_changed",
})
  .input(availabilityInput)
  .output(done)
  .handler(async ({ input: { id, available }, context }) => {
    await lockCandidate(context, visibleCandidate(context.actor, id));
    context.about({ candidateId: id });
    await setListed(context, [{ candidateId: id, listed: available }]);
    return DONE;
  });
