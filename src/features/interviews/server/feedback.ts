import { isDeepStrictEqual } from "node:util";
import { and, eq } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { isActive } from "~/features/accounts/server/users";
import { lockCandidate } from "~/features/candidates/server/access";
import { recordStage } from "~/features/candidates/server/stage-history";
import { candidates } from "~/features/candidates/server/tables";
import { feedbackForm, feedbackInput, ratings } from "~/features/interviews/schemas";
import { byId, DONE, done } from "~/platform/fields";
import type { Actor, Scope } from "~/platform/server/context";
import { conflict, invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { visibleInterview } from "./access";
import { type Details, findDetails, presentInterview } from "./details";
import { mailDecision, mailHandover } from "./feedback-mail";
import { feedback, interviews } from "./tables";

function ownInterview(scope: Scope & { actor: Actor }, id: string): Promise<Details> {
  return findDetails(scope, and(visibleInterview(scope.actor, id), eq(interviews.interviewerId, scope.actor.id)));
}

function hrUsersOf({ db }: Scope, { organizationId }: Details): Promise<(typeof users.$inferSelect)[]> {
  return db
    .select()
    .from(users)
    .where(and(eq(users.organizationId, organizationId), eq(users.role, "hr"), isActive))
    .orderBy(users.name);
}

async function givenFeedback(
  { db }: Scope,
  { id, interviewerId }: Details,
): Promise<typeof feedback.$inferSelect | null> {
  const [given] = await db
    .select()
    .from(feedback)
    .where(and(eq(feedback.interviewId, id), eq(feedback.authorId, interviewerId)));
  return given ?? null;
}

export const getFeedback = procedure({
  access: ["employer"],
  route: "GET /interviews/{id}/feedback",
  summary: "Read one's own feedback, or what is needed to give it",
})
  .input(byId)
  .output(feedbackForm)
  .handler(async ({ input, context }) => {
    const details = await ownInterview(context, input.id);
    return {
      interview: presentInterview(details, context.actor, context.now),
      hrUsers: await hrUsersOf(context, details),
      given: await givenFeedback(context, details),
    };
  });

export const submitFeedback = procedure({
  access: ["employer"],
  route: "POST /interviews/{id}/feedback",
  summary: "Rate a booked interview and decide; the candidate hears the decision only",
  audit: "feedback.given",
})
  .input(feedbackInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { db, actor, now } = context;
    const details = await ownInterview(context, input.id);
    const { id: interviewId, candidateId } = details;
    await lockCandidate(context, eq(candidates.id, candidateId));
    context.about({ candidateId, targetId: interviewId });
    if (details.endedAt) throw conflict("This interview was canceled.");
    if (!details.startsAt) throw conflict("This interview has not been booked yet.");

    const decision = input.finalDecision;
    const accepted = decision === "Accepted";
    const hrUser = accepted ? (await hrUsersOf(context, details)).find(({ id }) => id === input.hrUserId) : undefined;
    if (accepted && input.hrUserId && !hrUser)
      throw invalid("hrUserId", "Please choose one of your company's HR users.");
    const verdict = {
      ratings: ratings.parse(input),
      comments: input.optionalComments || null,
      decision,
      handedToId: accepted ? (hrUser?.id ?? actor.id) : null,
    };
    const earlier = await givenFeedback(context, details);
    if (earlier && isDeepStrictEqual({ ...earlier, ...verdict }, earlier)) return DONE;
    if (earlier) throw conflict("You have already given feedback on this interview.");

    await db.insert(feedback).values({ interviewId, authorId: actor.id, submittedAt: now, ...verdict });
    await db.update(interviews).set({ status: "completed" }).where(eq(interviews.id, interviewId));
    await recordStage(context, candidateId, "interviewed", { causeId: interviewId });
    if (accepted) await recordStage(context, candidateId, "accepted", { causeId: interviewId });
    await mailDecision(context, details, decision);
    if (hrUser) await mailHandover(context, details, hrUser);
    return DONE;
  });
