import { lockCandidate, visibleCandidate } from "~/features/candidates/server/access";
import { byId, DONE, done } from "~/platform/fields";
import { procedure } from "~/platform/server/procedure";
import { ERASURE_RULES } from "./erasure-rules";

export const eraseCandidate = procedure({
  access: ["admin"],
  route: "DELETE /candidates/{id}",
  summary: "Erase a candidate's personal data; anonymous stage events and the books stay",
  audit: "candidate.erased",
})
  .input(byId)
  .output(done)
  .handler(async ({ input, context }) => {
    const { id: candidateId, userId, email } = await lockCandidate(context, visibleCandidate(context.actor, input.id));
    context.about({ candidateId });
    for (const rule of ERASURE_RULES) {
      if ("erase" in rule) await rule.erase(context, { candidateId, userId, email });
    }
    return DONE;
  });
