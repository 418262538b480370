import { desc, eq } from "drizzle-orm";
import { publishInput } from "~/features/assessments/admin-schemas";
import { countedQuestions } from "~/features/assessments/marking";
import type { PlaceOfTexts } from "~/features/school/server/text-versions";
import { byId, DONE, done } from "~/platform/fields";
import { idsOf } from "~/platform/grouping";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import type { Database } from "~/platform/server/database/connection";
import { conflict, found } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { hashToken } from "~/platform/server/tokens";
import { textsAt } from "~/platform/words";
import { assessmentDrafts, assessments, assessmentVersions, attempts, programmeAssessments } from "./tables";
import type { Version } from "./versions";
import { readVersion } from "./versions";
export type Content = Pick<Version, "questions" | "passMark" | "timeLimitMinutes" | "countsCode">;

export const MOST_QUESTIONS = 200;

/** An assessment as it is being edited. */
export interface Workpiece {
  title: string;
  content: Content;
  hasDraft: boolean;
  /** None until it is first published. */
  latest: Version | undefined;
}

export async function readWorkpiece(db: Database, assessmentId: string): Promise<Workpiece> {
  const { title } = found(await db.select().from(assessments).where(eq(assessments.id, assessmentId)));
  const [draft] = await db.select().from(assessmentDrafts).where(eq(assessmentDrafts.assessmentId, assessmentId));
  const { id, number } = assessmentVersions;
  const [last] = await db
    .select({ id })
    .from(assessmentVersions)
    .where(eq(assessmentVersions.assessmentId, assessmentId))
    .orderBy(desc(number))
    .limit(1);
  const latest = last && (await readVersion(db, last.id));
  const { questions, passMark, timeLimitMinutes, countsCode } = found([draft ?? latest ?? []].flat());
  return {
    title,
    content: { questions, passMark, timeLimitMinutes, countsCode },
    hasDraft: draft !== undefined,
    latest,
  };
}

async function lockWorkpiece({ db }: TransactionScope, id: string): Promise<Workpiece> {
  await db.select().from(assessments).where(eq(assessments.id, id)).for("no key update");
  return readWorkpiece(db, id);
}

const fingerprint = (of: Content | undefined): string =>
  JSON.stringify(
    of && [of.passMark, of.timeLimitMinutes, of.countsCode, of.questions.map(({ id, page }) => [id, page])],
  );

/** Changes with every edit, so that nobody publishes what they have not seen. */
export const revisionOf = (content: Content): string => hashToken(fingerprint(content));

async function addVersion(
  { db, now }: TransactionScope,
  assessmentId: string,
  content: Content,
  latest: Version | undefined,
): Promise<void> {
  const outOf = countedQuestions(content).length;
  if (content.passMark === 0) throw conflict("Please set the pass mark first.", "passMark");
  if (content.passMark > outOf)
    throw conflict(`Nobody could pass: the pass mark would be ${content.passMark} of ${outOf}.`, "passMark");
  await db.delete(assessmentDrafts).where(eq(assessmentDrafts.assessmentId, assessmentId));
  if (fingerprint(content) !== fingerprint(latest))
    await db
      .insert(assessmentVersions)
      .values({ assessmentId, number: (latest?.number ?? 0) + 1, ...content, createdAt: now });
}

/** Changes the draft, or else publishes the change at once. Pages are renumbered, so that none is empty. */
export async function revise(
  scope: TransactionScope,
  { id: assessmentId, draft }: { id: string; draft: boolean },
  change: (content: Content) => Promise<Partial<Content>> | Partial<Content>,
): Promise<typeof DONE> {
  const { content: before, hasDraft, latest } = await lockWorkpiece(scope, assessmentId);
  if (hasDraft && !draft)
    throw conflict(
      "This assessment has changes that are not published. Send `draft`, or publish or discard them first.",
    );
  const changed = { ...before, ...(await change(before)) };
  if (changed.questions.length > Math.max(MOST_QUESTIONS, before.questions.length))
    throw conflict(`An assessment can have at most ${MOST_QUESTIONS} questions.`);
  const pages = [...new Set(changed.questions.map(({ page }) => page))].sort((a, b) => a - b);
  const questions = changed.questions
    .map((question) => ({ ...question, page: pages.indexOf(question.page) + 1 }))
    .sort((a, b) => a.page - b.page);
  const content = { ...changed, questions };
  if (!draft || fingerprint(content) === fingerprint(latest)) await addVersion(scope, assessmentId, content, latest);
  else
    await scope.db
      .insert(assessmentDrafts)
      .values({ assessmentId, ...content })
      .onConflictDoUpdate({ target: assessmentDrafts.assessmentId, set: content });
  return DONE;
}

export const publishAssessment = procedure({
  access: ["admissions.setup"],
  route: "POST /assessment-bank/{id}/publication",
  summary: "Give the draft to every new attempt",
  audit: "assessment.published",
})
  .input(publishInput)
  .output(done)
  .handler(async ({ input: { id, revision }, context }) => {
    const { content, latest } = await lockWorkpiece(context, id);
    if (revision && revision !== revisionOf(content))
      throw conflict("Somebody has changed the draft since you read it. Please look at it again.");
    if (content.questions.length === 0) throw conflict("Please add a question first.");
    await addVersion(context, id, content, latest);
    context.about({ targetId: id });
    return DONE;
  });

export const discardAssessmentDraft = procedure({
  access: ["admissions.setup"],
  route: "DELETE /assessment-bank/{id}/draft",
  summary: "Drop the changes that are not published",
  audit: "assessment.draft_discarded",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    if (!(await lockWorkpiece(context, id)).latest)
      throw conflict("This assessment was never published. Delete it instead.");
    await context.db.delete(assessmentDrafts).where(eq(assessmentDrafts.assessmentId, id));
    context.about({ targetId: id });
    return DONE;
  });

/** Why it has to stay, if it does. */
export async function removeAssessment(scope: TransactionScope, id: string): Promise<string | undefined> {
  const { db } = scope;
  found(await db.select().from(assessments).where(eq(assessments.id, id)).for("update"));
  if (await db.$count(programmeAssessments, eq(programmeAssessments.assessmentId, id)))
    return "A program uses this assessment. Choose another for it, or none.";
  const own = eq(assessmentVersions.assessmentId, id);
  const versions = await db.select({ id: assessmentVersions.id }).from(assessmentVersions).where(own).for("update");
  if (await db.$count(attempts, isAnyOf(attempts.versionId, idsOf(versions))))
    return "People have taken this assessment, and it is part of their history.";
  await db.delete(assessmentDrafts).where(eq(assessmentDrafts.assessmentId, id));
  await db.delete(assessmentVersions).where(own);
  await db.delete(assessments).where(eq(assessments.id, id));
  return undefined;
}

export const deleteAssessment = procedure({
  access: ["admissions.setup"],
  route: "DELETE /assessment-bank/{id}",
  summary: "Delete an assessment that no program uses and nobody has taken",
  audit: "assessment.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    const refused = await removeAssessment(context, id);
    if (refused) throw conflict(refused);
    context.about({ targetId: id });
    return DONE;
  });

export async function textsOfAssessments({ db }: Scope): Promise<PlaceOfTexts[]> {
  const places: PlaceOfTexts[] = [];
  for (const { id } of await db.select().from(assessments)) {
    const { title, content } = await readWorkpiece(db, id);
    places.push({ name: `Assessment: ${title}`, texts: [title, ...textsAt(content.questions, ["prompt", "text"])] });
  }
  return places;
}
