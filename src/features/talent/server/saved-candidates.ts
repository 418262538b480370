import { and, eq } from "drizzle-orm";
import { findCandidate } from "~/features/candidates/server/access";
import { saveInput } from "~/features/talent/schemas";
import { DONE, done } from "~/platform/fields";
import { procedure } from "~/platform/server/procedure";
import { savedCandidates } from "./tables";

export const setSaved = procedure({
  access: ["employer"],
  route: "PUT /candidates/{id}/saved",
  summary: "Save a candidate, or stop saving them",
})
  .input(saveInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { db, actor, now } = context;
    const { id: candidateId } = await findCandidate(context, input.id);
    if (input.saved) {
      await db.insert(savedCandidates).values({ userId: actor.id, candidateId, savedAt: now }).onConflictDoNothing();
    } else {
      await db
        .delete(savedCandidates)
        .where(and(eq(savedCandidates.userId, actor.id), eq(savedCandidates.candidateId, candidateId)));
    }
    return DONE;
  });
