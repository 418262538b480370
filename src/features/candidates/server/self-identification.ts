import { eq } from "drizzle-orm";
import * as z from "zod";
import { openAnswers } from "~/features/accounts/server/grants";
import { demographicAnswers } from "~/features/candidates/schemas";
import { byId } from "~/platform/fields";
import type { Scope } from "~/platform/server/context";
import { refusal } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { findCandidate } from "./access";
import { candidates, demographics } from "./tables";

export const getAnswers = procedure({
  access: ["admin"],
  sessionOnly: true,
  route: "GET /candidates/{id}/self-identification",
  summary: "Read a person's demographic answers, with the grant to do so. Each read is logged",
})
  .input(byId)
  .output(z.object({ answers: demographicAnswers.nullable() }))
  .handler(async ({ input, context }) => {
    const { id: candidateId } = await findCandidate(context, input.id);
    if (!(await openAnswers(context, "self_identification.read", { candidateId })))
      throw refusal(403, "FORBIDDEN", "This takes the grant to read self-identification.");
    const [answers = null] = await context.db
      .select()
      .from(demographics)
      .where(eq(demographics.candidateId, candidateId));
    return { answers };
  });

/** Staff could otherwise read somebody's answers by moving them to an address of their own. */
export async function sealAnswers({ db }: Scope, id: string): Promise<void> {
  await db.update(candidates).set({ answersSealed: true }).where(eq(candidates.id, id));
}
