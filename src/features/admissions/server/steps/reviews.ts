import type { SQL } from "drizzle-orm";
import { and, asc, desc, eq, isNotNull, isNull } from "drizzle-orm";
import { UNDECIDED } from "~/features/admissions/case-rules";
import { visibleCases } from "~/features/admissions/server/access";
import { asShown } from "~/features/admissions/server/blind";
import { rowsOfCase } from "~/features/admissions/server/case-key";
import { applicationAsSent } from "~/features/admissions/server/given-answers";
import { lockCase } from "~/features/admissions/server/status-link";
import { admissionCases, stepReviews, stepVisits } from "~/features/admissions/server/tables";
import type { ReviewSheet, ReviewTask } from "~/features/admissions/steps/case-schemas";
import {
  assignmentInput,
  reviewQuery,
  reviewSheet,
  reviewTask,
  scoresInput,
} from "~/features/admissions/steps/case-schemas";
import { attempts } from "~/features/assessments/server/tables";
import { readVersion } from "~/features/assessments/server/versions";
import { lockCandidates } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { programmes } from "~/features/school/server/tables";
import { isSamePart } from "~/platform/edits";
import { byId, DONE, done, id } from "~/platform/fields";
import { idsOf } from "~/platform/grouping";
import { listOf } from "~/platform/lists";
import { fullName } from "~/platform/names";
import type { Actor, ActorScope, Scope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { fetchPage } from "~/platform/server/database/listing";
import { updateRow } from "~/platform/server/database/rows";
import { conflict, found, invalid, notFound } from "~/platform/server/errors";
import { DOWNLOAD_ROUTE, download, downloadFile } from "~/platform/server/files/download";
import type { Job } from "~/platform/server/jobs/job";
import { procedure } from "~/platform/server/procedure";
import type { Settings } from "~/platform/server/settings";
import { readSettings } from "~/platform/server/settings";
import { assignReviewer } from "./assigning";
import { lockVisibleCase, noteStep, reviewsAsShown } from "./case-steps";
import { readPlan, staffFor } from "./plans";
import { workOf } from "./work";

const isOwnReview = (actor: Actor): SQL | undefined =>
  and(eq(stepReviews.reviewerId, actor.id), isNull(stepReviews.withdrawnAt), visibleCases(actor));

function selectReviews({ db }: Scope, which: SQL | undefined) {
  const { first, last, email, photoFileId } = candidates;
  return db
    .select({
      review: stepReviews,
      standing: admissionCases,
      person: { first, last, email, photoFileId },
      courseName: programmes.name,
    })
    .from(stepReviews)
    .innerJoin(admissionCases, rowsOfCase(admissionCases, stepReviews))
    .innerJoin(candidates, eq(candidates.id, stepReviews.candidateId))
    .innerJoin(programmes, eq(programmes.id, stepReviews.programmeId))
    .where(which)
    .$dynamic();
}

type Row = Awaited<ReturnType<typeof selectReviews>>[number];

const findOwn = async (scope: ActorScope, id: string): Promise<Row> =>
  found(await selectReviews(scope, and(eq(stepReviews.id, id), isOwnReview(scope.actor))));

function taskOf(settings: Settings, { review, standing, person, courseName }: Row): ReviewTask {
  return { ...review, courseName, name: fullName(asShown(settings, { ...standing, ...person })) };
}

export const listOwnReviews = procedure({
  access: ["admissions.review"],
  route: "GET /me/reviews",
  summary: "List the applications that one has to score, the oldest first, or those that one has scored",
})
  .input(reviewQuery)
  .output(listOf(reviewTask))
  .handler(async ({ input, context }) => {
    const { scoredAt, position } = stepReviews;
    const which = and(isOwnReview(context.actor), (input.scored ? isNotNull : isNull)(scoredAt));
    const page = await fetchPage(
      context.db,
      () => selectReviews(context, which),
      [input.scored ? desc(scoredAt) : asc(position)],
      input,
    );
    const settings = await readSettings(context.db);
    return { ...page, items: page.items.map((row) => taskOf(settings, row)) };
  });

/** A reviewer reads an application only while it is being decided on. */
async function sheetOf(scope: ActorScope, row: Row): Promise<ReviewSheet> {
  const { review, standing, person } = row;
  const settings = await readSettings(scope.db);
  const { nameless, photoUrl } = asShown(settings, { ...standing, ...person });
  const isThisTry = +review.assignedAt > +(standing.triedFrom ?? 0);
  const [isOpen, filesAt] = [isThisTry && UNDECIDED.includes(standing.state), `/api/v1/me/reviews/${review.id}/files`];
  const [attempt] =
    isOpen && standing.attemptId
      ? await scope.db.select().from(attempts).where(eq(attempts.id, standing.attemptId))
      : [];
  return {
    ...taskOf(settings, row),
    photoUrl: isOpen && photoUrl ? `${filesAt}/${person.photoFileId}` : null,
    application: isOpen ? await applicationAsSent(scope, { ...standing, nameless }, filesAt) : null,
    score:
      typeof attempt?.score === "number"
        ? `${attempt.score} of ${(await readVersion(scope.db, attempt.versionId)).outOf}`
        : null,
    rubric: (await readPlan(scope, standing.programmeId)).rubric,
    reviews: await reviewsAsShown(
      scope,
      standing,
      isThisTry ? await workOf(scope, standing) : { visits: [], reviews: [review] },
      review.stepId,
    ),
  };
}

export const getReview = procedure({
  access: ["admissions.review"],
  route: "GET /me/reviews/{id}",
  summary: "Read an application that one is to score, with the rubric",
  audit: "application.viewed",
})
  .input(byId)
  .output(reviewSheet)
  .handler(async ({ input, context }) => {
    const row = await findOwn(context, input.id);
    context.about({ candidateId: row.review.candidateId });
    return sheetOf(context, row);
  });

export const downloadReviewFile = procedure({
  access: ["admissions.review"],
  route: "GET /me/reviews/{id}/files/{fileId}",
  summary: "Download a file of an application that one is to score",
  audit: "resume.read",
  ...DOWNLOAD_ROUTE,
})
  .input(byId.extend({ fileId: id }))
  .output(download)
  .handler(async ({ input, context }) => {
    const row = await findOwn(context, input.id);
    context.about({ candidateId: row.review.candidateId });
    const { photoUrl, application } = await sheetOf(context, row);
    const attached =
      application?.fields.flatMap(({ type, answer }) => (type === "file" ? Object(answer).url : [])) ?? [];
    if (![photoUrl, application?.resume?.url, ...attached].some((url) => url?.endsWith(`/${input.fileId}`)))
      throw notFound();
    return downloadFile(context, input.fileId);
  });

export const scoreApplication = procedure({
  access: ["admissions.review"],
  route: "PUT /me/reviews/{id}",
  summary: "Score an application on its program's rubric. Others' scores then show, so it cannot be changed",
  audit: "application.scored",
})
  .input(scoresInput)
  .output(done)
  .handler(async ({ input: { id, scores: given, comment = null }, context }) => {
    const locked = await lockCase(context, async () => (await findOwn(context, id)).standing);
    const { review } = await findOwn(context, id);
    context.about({ candidateId: review.candidateId, targetId: id });
    const scores = (await readPlan(context, review.programmeId)).rubric.map(({ id: criterionId, name }) => {
      const { score } = given.find((one) => one.criterionId === criterionId) ?? {};
      if (!score) throw conflict(`“${name}” has no score. The rubric may have changed since you opened it.`);
      return { name, score };
    });
    if (review.scoredAt && isSamePart([review.scores, review.comment], [scores, comment])) return DONE;
    if (review.scoredAt) throw conflict("You have already scored this application, and that stands.");
    await updateRow(context.db, stepReviews, id, { scores, comment, scoredAt: context.now });
    await noteStep(context, locked);
    return DONE;
  });

export const addReviewer = procedure({
  access: ["admissions.decide"],
  route: "POST /admission-cases/{id}/steps/{stepId}/reviewers",
  summary: "Give an application to a reviewer",
  audit: "reviewer.assigned",
})
  .input(assignmentInput)
  .output(done)
  .handler(async ({ input: { id, stepId, reviewerId }, context }) => {
    const { standing } = await lockVisibleCase(context, id);
    context.about({ candidateId: standing.candidateId, targetId: id });
    const step = (await readPlan(context, standing.programmeId)).steps.find((one) => one.id === standing.stepId);
    if (step?.id !== stepId || step.kind !== "review") throw conflict("They are not in that review now.");
    const [reviewer] = await staffFor(context, standing, [reviewerId]);
    if (!reviewer) throw invalid("reviewerId", "Please choose somebody who may score this application.");
    const { reviews } = await workOf(context, standing);
    if (!reviews.some((one) => one.stepId === stepId && one.reviewerId === reviewerId && !one.withdrawnAt))
      await assignReviewer(context, standing, stepId, reviewer);
    return DONE;
  });

export const removeReviewer = procedure({
  access: ["admissions.decide"],
  route: "DELETE /admission-reviews/{id}",
  summary: "Take an application from a reviewer who has not scored it. Where they go in turn, the next one gets it",
  audit: "reviewer.removed",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    const read = async (): Promise<Row> =>
      found(await selectReviews(context, and(eq(stepReviews.id, id), visibleCases(context.actor))));
    const locked = await lockCase(context, async () => (await read()).standing);
    context.about({ candidateId: locked.candidate.id, targetId: id });
    if ((await read()).review.scoredAt) throw conflict("They have scored it meanwhile.");
    await updateRow(context.db, stepReviews, id, { withdrawnAt: context.now });
    await noteStep(context, locked);
    return DONE;
  });

/** Takes reviews from those who have left or may no longer score them, and fills places that had nobody to take them. */
export async function tendReviews(outer: Scope): Promise<void> {
  const inReview = await outer.db
    .select({ id: admissionCases.id, candidateId: admissionCases.candidateId })
    .from(admissionCases)
    .innerJoin(stepVisits, and(rowsOfCase(stepVisits, admissionCases), eq(stepVisits.stepId, admissionCases.stepId)))
    .where(and(eq(stepVisits.kind, "review"), isNull(stepVisits.passedAt)));
  for (const { id, candidateId } of inReview)
    await inTransaction(outer, async (scope) => {
      const [candidate] = await lockCandidates(scope, eq(candidates.id, candidateId));
      const [standing] = await scope.db.select().from(admissionCases).where(eq(admissionCases.id, id));
      if (!candidate || standing?.candidateId !== candidateId) return;
      const able: (string | null)[] = idsOf(await staffFor(scope, standing));
      for (const review of (await workOf(scope, standing)).reviews)
        if (!review.scoredAt && !review.withdrawnAt && !able.includes(review.reviewerId))
          await updateRow(scope.db, stepReviews, review.id, { withdrawnAt: scope.now });
      await noteStep(scope, { candidate, standing });
    });
}

export const tendReviewsJob: Job = { name: "tend-reviews", label: "Passing on a leaver's reviews", run: tendReviews };
