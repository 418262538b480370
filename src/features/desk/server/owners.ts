import { holdOffLeavings } from "~/features/accounts/server/deactivation";
import { visibleCandidate } from "~/features/candidates/server/access";
import { lockCandidate } from "~/features/candidates/server/locks";
import { editRecords } from "~/features/candidates/server/record";
import { ownerInput } from "~/features/desk/schemas";
import { DONE, done } from "~/platform/fields";
import { mergeEdit } from "~/platform/server/edits";
import { procedure } from "~/platform/server/procedure";
import { chooseColleague } from "./access";

export const setOwner = procedure({
  access: ["people.edit"],
  route: "PUT /candidates/{id}/owner",
  summary: "Say which member of staff looks after a person",
  audit: "candidate.owner_set",
})
  .input(ownerInput)
  .output(done)
  .handler(async ({ input, context }) => {
    await holdOffLeavings(context);
    const candidate = await lockCandidate(context, visibleCandidate(context.actor, input.id));
    const { id, userId } = candidate;
    context.about({ candidateId: id });
    const { ownerId = null } = mergeEdit(input, candidate);
    if (ownerId) await chooseColleague(context, ownerId, { candidateId: id }, "ownerId");
    await editRecords(context, [{ id, userId, ownerId }]);
    return DONE;
  });
