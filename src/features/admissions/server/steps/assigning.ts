import { eq, max } from "drizzle-orm";
import { signInLink } from "~/features/accounts/paths";
import type { Colleague } from "~/features/accounts/server/staff";
import { REVIEWS_PAGE } from "~/features/admissions/labels";
import type { CaseKey } from "~/features/admissions/server/case-key";
import { stepReviews } from "~/features/admissions/server/tables";
import type { Step } from "~/features/admissions/steps/plan-schemas";
import type { Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { insertReturning } from "~/platform/server/database/rows";
import { queueEnglishMail } from "~/platform/server/mail/outbox";
import { staffOfStep } from "./plans";

type Review = typeof stepReviews.$inferSelect;

export async function assignReviewer(scope: Scope, key: CaseKey, stepId: string, reviewer: Colleague): Promise<Review> {
  const { candidateId, programmeId } = key;
  const row = { candidateId, programmeId, stepId, reviewerId: reviewer.id, assignedAt: scope.now };
  const review = onlyRow(await insertReturning(scope.db, stepReviews, row));
  const url = signInLink(scope.services.config.publicUrl, `${REVIEWS_PAGE}/${review.id}`);
  await queueEnglishMail(scope, { to: reviewer.email, userId: reviewer.id }, () => ({
    subject: "An application is yours to review",
    blocks: [`Hello ${reviewer.first},`, { label: "Read and score it", url }],
  }));
  return review;
}

/** Whoever has gone longest without one is next. It adds to `reviews`. */
export async function assignInTurn(scope: Scope, key: CaseKey, step: Step, reviews: Review[]): Promise<void> {
  const own = reviews.filter(({ stepId }) => stepId === step.id);
  const lacking = step.reviewers - own.filter(({ withdrawnAt }) => !withdrawnAt).length;
  if (!step.inTurn || lacking <= 0) return;
  const waiting: [turn: number, Colleague][] = [];
  for (const one of await staffOfStep(scope, key, step)) {
    if (own.some(({ reviewerId }) => reviewerId === one.id)) continue;
    const [last] = await scope.db
      .select({ turn: max(stepReviews.position) })
      .from(stepReviews)
      .where(eq(stepReviews.reviewerId, one.id));
    waiting.push([last?.turn ?? 0, one]);
  }
  for (const [, one] of waiting.sort(([a], [b]) => a - b).slice(0, lacking))
    reviews.push(await assignReviewer(scope, key, step.id, one));
}
