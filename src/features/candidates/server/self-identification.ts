import { eq } from "drizzle-orm";
import * as z from "zod";
import { openAnswers } from "~/features/accounts/server/grants";
import { CHOOSE_OR_DECLINE, NO_ANSWERS, storedAnswer } from "~/features/candidates/demographics";
import type { DemographicAnswers, DemographicInput } from "~/features/candidates/schemas";
import { demographicAnswers } from "~/features/candidates/schemas";
import { labelled } from "~/features/school/field-kinds";
import { labelledAnswers } from "~/features/school/field-schemas";
import { readFields } from "~/features/school/server/fields";
import type { Lists } from "~/platform/choices";
import { DEMOGRAPHIC_LISTS } from "~/platform/choices";
import { byId } from "~/platform/fields";
import type { Scope } from "~/platform/server/context";
import { invalid, refusal } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { findCandidate } from "./access";
import { showAnswers } from "./field-answers";
import { candidates, demographics } from "./tables";

export const getAnswers = procedure({
  access: ["people.read"],
  sessionOnly: true,
  route: "GET /candidates/{id}/self-identification",
  summary: "Read a person's demographic answers, with the special permission to do so. Each read is logged",
})
  .input(byId)
  .output(z.object({ answers: demographicAnswers.nullable(), fields: labelledAnswers.describe("The sensitive ones.") }))
  .handler(async ({ input, context }) => {
    const { id: candidateId } = await findCandidate(context, input.id);
    if (!(await openAnswers(context, "self_identification.read", { candidateId })))
      throw refusal(403, "FORBIDDEN", "This takes the special permission to read self-identification.");
    const [answers = null] = await context.db
      .select()
      .from(demographics)
      .where(eq(demographics.candidateId, candidateId));
    const sensitive = (await readFields(context.db)).filter((field) => field.sensitive);
    return {
      answers,
      fields: labelled(sensitive, (await showAnswers(context.db, sensitive, [candidateId]))(candidateId)),
    };
  });

/** Staff could otherwise read somebody's answers by moving them to an address of their own. */
export async function sealAnswers({ db }: Scope, id: string): Promise<void> {
  await db.update(candidates).set({ answersSealed: true }).where(eq(candidates.id, id));
}

/** Those that are given, as they are stored. */
export function checkDemographics(lists: Lists, input: DemographicInput): Partial<DemographicAnswers> {
  const answers: Partial<DemographicAnswers> = {};
  for (const name of DEMOGRAPHIC_LISTS) {
    const given = input[name];
    if (!given?.length) continue;
    const stored = storedAnswer(lists, name, given);
    if (!stored) throw invalid(name, CHOOSE_OR_DECLINE);
    answers[name] = stored;
  }
  return answers;
}

/** A question that is left out keeps its answer. */
export async function saveDemographics(
  { db }: Scope,
  candidateId: string,
  answers: Partial<DemographicAnswers>,
): Promise<void> {
  if (Object.keys(answers).length === 0) return;
  await db
    .insert(demographics)
    .values({ candidateId, ...NO_ANSWERS, ...answers })
    .onConflictDoUpdate({ target: demographics.candidateId, set: answers });
}
