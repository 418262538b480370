import { isDeepStrictEqual } from "node:util";
import { and, desc, eq, getTableColumns, type SQL } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { users } from "~/features/accounts/server/tables";
import { lockCandidate } from "~/features/candidates/server/access";
import { recordStage } from "~/features/candidates/server/stage-history";
import { candidates } from "~/features/candidates/server/tables";
import {
  decisionInput,
  draftInput,
  feedbackForm,
  feedbackInput,
  type GivenFeedback,
  ratings,
} from "~/features/interviews/feedback/schemas";
import { byId, DONE, done } from "~/platform/fields";
import type { Actor, ActorScope } from "~/platform/server/context";
import { conflict, invalid, notFound } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { visibleInterview } from "./access";
import { changeInterview } from "./changes";
import { type Details, findDetails, lockDetails, panelOf, presentInterview } from "./details";
import { mailNoShow } from "./feedback-mail";
import { feedback, feedbackDrafts } from "./tables";
import { actOn, callOffNextRound, hrUsersOf, nextRoundDays, outcomeOf } from "./verdict";

const PANELISTS = ["employer", "hr"] as const;

async function ownInterview(scope: ActorScope, id: string, read = findDetails): Promise<Details> {
  const details = await read(scope, visibleInterview(scope.actor, id));
  if (!panelOf(details).some((person) => person.id === scope.actor.id)) throw notFound();
  return details;
}

async function lockOwnInterview(scope: ActorScope, id: string): Promise<Details> {
  await lockCandidate(scope, eq(candidates.id, (await ownInterview(scope, id)).candidateId));
  const details = await ownInterview(scope, id, lockDetails);
  if (details.endedAt) throw conflict("This interview was canceled.");
  if (!details.startsAt) throw conflict("This interview has not been booked yet.");
  return details;
}

async function lockLedInterview(scope: ActorScope, id: string): Promise<Details> {
  const details = await lockOwnInterview(scope, id);
  if (details.interviewerId !== scope.actor.id) throw conflict(`That is for ${details.interviewer.name} to decide.`);
  return details;
}

const ownRow = (table: typeof feedback | typeof feedbackDrafts, { id }: Details, actor: Actor): SQL | undefined =>
  and(eq(table.interviewId, id), eq(table.authorId, actor.id));

type Given = GivenFeedback & typeof feedback.$inferSelect;

async function readFeedback(
  { db, actor }: ActorScope,
  details: Details,
): Promise<{ own: Given | null; advice: Given | undefined; others: Given[] }> {
  const handler = alias(users, "handler");
  const rows = await db
    .select({ ...getTableColumns(feedback), author: users.name, handedTo: handler.name })
    .from(feedback)
    .innerJoin(users, eq(users.id, feedback.authorId))
    .leftJoin(handler, eq(handler.id, feedback.handedToId))
    .where(eq(feedback.interviewId, details.id))
    .orderBy(desc(feedback.deciding), feedback.submittedAt);
  const own = rows.find(({ authorId }) => authorId === actor.id);
  // A colleague who has since been made the lead has yet to decide.
  const promoted = details.interviewerId === actor.id && !own?.deciding;
  return {
    own: promoted ? null : (own ?? null),
    advice: promoted ? own : undefined,
    others: rows.filter((row) => row !== own),
  };
}

const hasBegun = ({ startsAt }: Details, now: Date): boolean => startsAt !== null && startsAt <= now;

export const getFeedback = procedure({
  access: PANELISTS,
  route: "GET /interviews/{id}/feedback",
  summary: "Read one's own feedback or draft, and the panel's",
})
  .input(byId)
  .output(feedbackForm)
  .handler(async ({ input, context }) => {
    const { db, actor, now } = context;
    const details = await ownInterview(context, input.id);
    const leads = details.interviewerId === actor.id;
    const { own, advice, others } = await readFeedback(context, details);
    const [draft] = await db
      .select()
      .from(feedbackDrafts)
      .where(ownRow(feedbackDrafts, details, actor));
    return {
      interview: presentInterview(details, actor, now),
      leads,
      begun: hasBegun(details, now),
      nextRound: nextRoundDays(details, now),
      hrUsers: await hrUsersOf(context, details),
      draft: draft?.answers ?? { ...advice?.ratings, optionalComments: advice?.comments ?? undefined },
      given: own,
      others: leads || own ? others : [],
    };
  });

export const saveFeedbackDraft = procedure({
  access: PANELISTS,
  route: "PUT /interviews/{id}/feedback/draft",
  summary: "Keep unfinished feedback, which only its author can read",
  // The page retries by itself, which must not keep an idle session alive.
  passive: true,
})
  .input(draftInput)
  .output(done)
  .handler(async ({ input: { id, draft: answers }, context }) => {
    const details = await ownInterview(context, id);
    if ((await readFeedback(context, details)).own) return DONE;
    await context.db
      .insert(feedbackDrafts)
      .values({ interviewId: id, authorId: context.actor.id, answers })
      .onConflictDoUpdate({ target: [feedbackDrafts.interviewId, feedbackDrafts.authorId], set: { answers } });
    return DONE;
  });

export const submitFeedback = procedure({
  access: PANELISTS,
  route: "POST /interviews/{id}/feedback",
  summary: "Rate a booked interview and decide; the candidate hears the lead interviewer's decision only",
  audit: "feedback.given",
})
  .input(feedbackInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { db, actor, now } = context;
    const details = await lockOwnInterview(context, input.id);
    const { id: interviewId, candidateId } = details;
    context.about({ candidateId, targetId: interviewId });
    const deciding = details.interviewerId === actor.id;
    if (!deciding && details.status === "no_show") throw conflict("This interview is on record as a no-show.");
    const outcome = deciding
      ? await outcomeOf(context, details, input)
      : { decision: input.finalDecision, handedToId: null, newMeeting: null };
    const given = { ...outcome, deciding, ratings: ratings.parse(input), comments: input.optionalComments || null };
    const { own } = await readFeedback(context, details);
    if (own && isDeepStrictEqual({ ...own, ...given }, own)) return DONE;
    if (own) throw conflict("You have already given feedback on this interview.");

    for (const table of [feedback, feedbackDrafts]) await db.delete(table).where(ownRow(table, details, actor));
    await db.insert(feedback).values({ interviewId, authorId: actor.id, submittedAt: now, ...given });
    if (!deciding) return DONE;
    await changeInterview(context, interviewId, { status: "completed" });
    await recordStage(context, candidateId, "interviewed", { causeId: interviewId });
    await actOn(context, details, outcome);
    return DONE;
  });

export const settleDecision = procedure({
  access: ["employer"],
  route: "PUT /interviews/{id}/decision",
  summary: "Turn a pending decision into a final one, or into another round",
  audit: "feedback.settled",
})
  .input(decisionInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { db, actor, now } = context;
    const details = await lockLedInterview(context, input.id);
    context.about({ candidateId: details.candidateId, targetId: details.id });
    const outcome = await outcomeOf(context, details, input);
    const { own } = await readFeedback(context, details);
    if (own?.decision !== "Pending" && !(own && isDeepStrictEqual({ ...own, ...outcome }, own))) {
      throw conflict("Only a pending decision can be changed.");
    }
    if (outcome.decision === "Pending" && !outcome.newMeeting) throw invalid("newMeeting", "Please choose a day.");
    if (isDeepStrictEqual({ ...own, ...outcome }, own)) return DONE;
    await db
      .update(feedback)
      .set({ ...outcome, submittedAt: now })
      .where(ownRow(feedback, details, actor));
    if (outcome.decision === "Rejected" && own.newMeeting) await callOffNextRound(context, details);
    await actOn(context, details, outcome);
    return DONE;
  });

export const recordNoShow = procedure({
  access: ["employer"],
  route: "POST /interviews/{id}/no-show",
  summary: "Record that the candidate did not come; feedback given afterwards takes it back",
  audit: "interview.missed",
})
  .input(byId)
  .output(done)
  .handler(async ({ input, context }) => {
    const details = await lockLedInterview(context, input.id);
    context.about({ candidateId: details.candidateId, targetId: details.id });
    if (details.status === "no_show") return DONE;
    if (details.status !== "booked") throw conflict("You have already given feedback on this interview.");
    if (!hasBegun(details, context.now)) throw conflict("This interview has not begun yet.");
    await mailNoShow(context, await changeInterview(context, details.id, { status: "no_show" }));
    return DONE;
  });
