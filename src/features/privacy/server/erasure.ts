import { and, eq } from "drizzle-orm";
import { lockCandidate, visibleCandidate } from "~/features/candidates/server/access";
import { byId, DONE, done } from "~/platform/fields";
import type { Scope } from "~/platform/server/context";
import { procedure } from "~/platform/server/procedure";
import { ERASURE_RULES } from "./erasure-rules";
import { refuseIfHeld } from "./legal-holds";
import { mailErased } from "./mail";
import { type Person, personOf } from "./person";
import { erasureRequests } from "./tables";

/** Every erasure goes through here, with the person's record locked. Whoever asked for it is told. */
export async function erasePerson(scope: Scope, person: Person): Promise<void> {
  await refuseIfHeld(scope, person.candidateId);
  const { rowCount: asked } = await scope.db
    .update(erasureRequests)
    .set({ state: "erased", closedAt: scope.now })
    .where(and(eq(erasureRequests.email, person.email), eq(erasureRequests.state, "open")));
  for (const rule of ERASURE_RULES) {
    if ("erase" in rule) await rule.erase(scope, person);
  }
  if (asked) await mailErased(scope, person.email);
}

export const eraseCandidate = procedure({
  access: ["admin"],
  route: "DELETE /candidates/{id}",
  summary: "Erase a candidate's personal data; anonymous stage events and the books stay. 409 under a legal hold",
  audit: "candidate.erased",
})
  .input(byId)
  .output(done)
  .handler(async ({ input, context }) => {
    const candidate = await lockCandidate(context, visibleCandidate(context.actor, input.id));
    context.about({ candidateId: candidate.id });
    await erasePerson(context, personOf(candidate));
    return DONE;
  });
