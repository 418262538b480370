import { and, eq, inArray, isNull } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { UNDECIDED, UNDERWAY } from "~/features/admissions/case-rules";
import { CASE_STATES } from "~/features/admissions/labels";
import { findVisibleCase } from "~/features/admissions/server/access";
import { seatIfDue } from "~/features/admissions/server/automatic-seats";
import type { Case } from "~/features/admissions/server/case-key";
import { liveOffer, offersOf } from "~/features/admissions/server/offers/offers";
import type { LockedCase } from "~/features/admissions/server/status-link";
import { lockCase, tellApplicant } from "~/features/admissions/server/status-link";
import { admissionCases, findings, stepVisits } from "~/features/admissions/server/tables";
import type { CaseReview, CaseStep } from "~/features/admissions/steps/case-schemas";
import { byStep, caseSteps, overruleInput, skipInput } from "~/features/admissions/steps/case-schemas";
import { isBuiltInStep } from "~/features/admissions/steps/kinds";
import { titleOf } from "~/features/admissions/steps/plan";
import { documentFor } from "~/features/admissions/steps/waits";
import { noteChange } from "~/features/candidates/server/life/changes";
import { byId, DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import type { ActorScope, Scope, TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { upsertRow } from "~/platform/server/database/rows";
import { conflict } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { markTold } from "./nudges";
import { readPlan, staffFor } from "./plans";
import { explanationsOf, findingsOf } from "./rules";
import type { StoredWork } from "./work";
import { newVisit, progressOf, reopenStep, visitTo, workOf } from "./work";
// A case's steps as staff see them, and what they do about one as a whole.

export function refuseUnlessUnderway({ state }: Case): void {
  if (!UNDERWAY.includes(state)) throw conflict(`Meanwhile they have moved to "${CASE_STATES[state]}".`);
}

/** How a verb ends that may have finished somebody's last step. */
export async function noteStep(scope: TransactionScope, { candidate, standing }: LockedCase): Promise<void> {
  await noteChange(scope, "admission", [candidate.id]);
  await seatIfDue(scope, { candidate, programmeId: standing.programmeId });
}

async function namesOfStaff({ db }: Scope, ids: (string | null)[]): Promise<(id: string | null) => string | null> {
  const named = await db
    .select()
    .from(users)
    .where(
      isAnyOf(
        users.id,
        ids.flatMap((id) => id ?? []),
      ),
    );
  return (id) => named.find((user) => user.id === id)?.name ?? null;
}

/** The one rule for who sees scores: whoever has given their own, and everybody once the review is over. */
export async function reviewsAsShown(
  scope: ActorScope,
  standing: Case,
  work: Pick<StoredWork, "visits" | "reviews">,
  stepId: string,
): Promise<CaseReview[]> {
  const reviews = work.reviews.filter((review) => review.stepId === stepId && !review.withdrawnAt);
  const own = reviews.find(({ reviewerId }) => reviewerId === scope.actor.id);
  const isOver = Boolean(visitTo(work.visits, stepId)?.passedAt) || !UNDECIDED.includes(standing.state);
  const maySee = own ? own.scoredAt : isOver;
  const nameOf = await namesOfStaff(
    scope,
    reviews.map(({ reviewerId }) => reviewerId),
  );
  return reviews.map((review) => ({
    ...{ ...review, reviewer: nameOf(review.reviewerId), own: review === own },
    ...(!maySee && { scores: null, comment: null }),
  }));
}

async function stepsAsShown(scope: ActorScope, standing: Case): Promise<CaseStep[]> {
  const [{ steps }, work] = [await readPlan(scope, standing.programmeId), await workOf(scope, standing)];
  const progress = progressOf(standing, steps, work.visits);
  const shown: CaseStep[] = [];
  for (const step of steps.every(isBuiltInStep) ? [] : steps) {
    const { id, kind } = step;
    const { passedAt = null, reason = null } = visitTo(work.visits, id) ?? {};
    const reviews = kind === "review" ? await reviewsAsShown(scope, standing, work, id) : [];
    const isAssigning = kind === "review" && id === standing.stepId;
    const busy = work.reviews.flatMap((review) =>
      review.stepId === id && !review.withdrawnAt ? review.reviewerId : [],
    );
    shown.push({
      ...{ id, kind, title: titleOf(step), progress: progress.get(id) ?? "ahead", passedAt, reason, reviews },
      documents: step.documents.map(({ id: itemId, label }) => ({
        ...(documentFor(work.documents, id, itemId) ?? { id: null, state: "missing" as const, reason: null }),
        label,
      })),
      reviewersLacking: isAssigning ? Math.max(0, step.reviewers - reviews.length) : 0,
      assignable: isAssigning ? (await staffFor(scope, standing)).filter((one) => !busy.includes(one.id)) : [],
    });
  }
  return shown;
}

export const getCaseSteps = procedure({
  access: ["admissions.read"],
  route: "GET /admission-cases/{id}/steps",
  summary: "Read a case's steps, the rules that it does not meet, and its offer of a seat",
})
  .input(byId)
  .output(caseSteps)
  .handler(async ({ input, context }) => {
    const standing = await findVisibleCase(context, eq(admissionCases.id, input.id));
    const unmet = await findingsOf(context, standing);
    const nameOf = await namesOfStaff(
      context,
      unmet.map(({ overruledBy }) => overruledBy),
    );
    const offer = (await liveOffer(context, standing)) ?? (await offersOf(context, standing))[0];
    return {
      steps: await stepsAsShown(context, standing),
      findings: unmet.map((one) => ({
        ...one,
        overruled: one.overruledAt && { by: nameOf(one.overruledBy), reason: one.reason },
      })),
      signed: (await offersOf(context, standing)).flatMap(({ id, signedName: name, acceptedAt: at }) =>
        name && at ? { id, name, at } : [],
      ),
      offer: offer ? { ...offer, open: !offer.endedAt && !offer.acceptedAt } : null,
    };
  });

export function lockVisibleCase(scope: TransactionScope & ActorScope, id: string): Promise<LockedCase> {
  return lockCase(scope, () => findVisibleCase(scope, eq(admissionCases.id, id)));
}

export const skipStep = procedure({
  access: ["admissions.decide"],
  route: "PUT /admission-cases/{id}/steps/{stepId}/skip",
  summary: "Excuse somebody from a step, with a reason",
  audit: "admission_step.skipped",
})
  .input(skipInput)
  .output(done)
  .handler(async ({ input: { id, stepId, reason }, context }) => {
    const locked = await lockVisibleCase(context, id);
    const { standing } = locked;
    context.about({ candidateId: standing.candidateId, targetId: id });
    const step = (await readPlan(context, standing.programmeId)).steps.find((one) => one.id === stepId);
    if (!step) throw conflict("The program no longer has this step.");
    if (isBuiltInStep(step))
      throw conflict("The form and the assessment cannot be skipped. You can admit somebody without them.");
    const known = visitTo((await workOf(context, standing)).visits, stepId);
    if (known?.passedAt) return DONE;
    refuseUnlessUnderway(standing);
    const skipped = { passedAt: context.now, how: "skipped" as const, skippedBy: context.actor.id, reason };
    await upsertRow(context.db, stepVisits, [stepVisits.id], {
      ...(known ?? newVisit(context, standing, step)),
      ...skipped,
    });
    await noteStep(context, locked);
    return DONE;
  });

export const unskipStep = procedure({
  access: ["admissions.decide"],
  route: "DELETE /admission-cases/{id}/steps/{stepId}/skip",
  summary: "Ask somebody for a step after all",
  audit: "admission_step.asked_again",
})
  .input(byStep)
  .output(done)
  .handler(async ({ input: { id, stepId }, context }) => {
    const { standing } = await lockVisibleCase(context, id);
    context.about({ candidateId: standing.candidateId, targetId: id });
    refuseUnlessUnderway(standing);
    await reopenStep(context, standing, stepId, "skipped");
    await noteChange(context, "admission", [standing.candidateId]);
    return DONE;
  });

export const overruleFinding = procedure({
  access: ["admissions.decide"],
  route: "POST /eligibility-findings/{id}/overruling",
  summary: "Let an application go on although it does not meet a rule, with a reason",
  audit: "eligibility.overruled",
})
  .input(overruleInput)
  .output(done)
  .handler(async ({ input: { id, reason }, context }) => {
    const { db, now, actor } = context;
    const ofFinding = inArray(
      admissionCases.applicationId,
      db.select({ id: findings.applicationId }).from(findings).where(eq(findings.id, id)),
    );
    const locked = await lockCase(context, () => findVisibleCase(context, ofFinding));
    context.about({ candidateId: locked.candidate.id, targetId: id });
    const isStopped = async (): Promise<boolean> =>
      explanationsOf(await findingsOf(context, locked.standing)).length > 0;
    const wasStopped = await isStopped();
    await db
      .update(findings)
      .set({ overruledAt: now, overruledBy: actor.id, reason })
      .where(and(eq(findings.id, id), isNull(findings.overruledAt)));
    await noteStep(context, locked);
    const after = await findVisibleCase(context, ofFinding);
    if (!wasStopped || (await isStopped()) || !UNDERWAY.includes(after.state)) return DONE;
    await markTold(context, after, after.since);
    await tellApplicant(context, after, ({ school, program }) => ({
      subject: t`Your application to ${school} goes ahead`,
      says: [t`We have looked at your application to ${program} again, and are glad to say that it can go on.`],
      button: t`See where your application stands`,
    }));
    return DONE;
  });

export const mailStatusLink = procedure({
  access: ["admissions.decide"],
  route: "POST /admission-cases/{id}/link",
  summary: "Mail an applicant a link to their own page",
  limit: { name: "status-mails", max: 200, minutes: 60 },
  audit: "application_link.mailed",
})
  .input(byId)
  .output(done)
  .handler(async ({ input, context }) => {
    const { standing } = await lockVisibleCase(context, input.id);
    context.about({ candidateId: standing.candidateId });
    await tellApplicant(context, standing, ({ school, program }) => ({
      subject: t`About your application to ${school}`,
      says: [t`Here is the link to the page of your application to ${program}.`],
      button: t`See where your application stands`,
    }));
    return DONE;
  });
