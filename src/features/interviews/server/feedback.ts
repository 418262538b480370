import { isDeepStrictEqual } from "node:util";
import { and, desc, eq, getTableColumns, type SQL } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { holdOffLeavings } from "~/features/accounts/server/deactivation";
import { users } from "~/features/accounts/server/tables";
import { asOneChange } from "~/features/candidates/server/life/changes";
import { recordStages } from "~/features/candidates/server/life/stages";
import { lockCandidate } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import {
  decisionInput,
  draftInput,
  feedbackForm,
  feedbackInput,
  type GivenFeedback,
  ratings,
} from "~/features/interviews/feedback/schemas";
import { settlingRefusal, verdictRefusal } from "~/features/interviews/process";
import { byId, DONE, done } from "~/platform/fields";
import type { Actor, ActorScope, ActorTransaction, TransactionScope } from "~/platform/server/context";
import { conflict, invalid, notFound } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { visibleInterview } from "./access";
import { changeInterview } from "./changes";
import { type Details, findDetails, lockDetails, panelOf, wasDecidedEarly } from "./details";
import { mailNoShow } from "./feedback-mail";
import { mailCancellation } from "./mail";
import { presentInterview } from "./permissions";
import { processBetween } from "./processes";
import { feedback, feedbackDrafts, interviews } from "./tables";
import { actOn, hrUsersOf, nextRoundDays, outcomeOf } from "./verdict";

const PANELISTS = ["employer", "hr"] as const;

async function ownInterview(scope: ActorScope, id: string): Promise<Details> {
  const details = await findDetails(scope, visibleInterview(scope.actor, id));
  if (!panelOf(details).some((person) => person.id === scope.actor.id)) throw notFound();
  return details;
}

async function lockOwnInterview(scope: ActorTransaction, id: string): Promise<Details> {
  await lockCandidate(scope, eq(candidates.id, (await ownInterview(scope, id)).candidateId));
  await lockDetails(scope, eq(interviews.id, id));
  const details = await ownInterview(scope, id);
  if (details.endedAt && !wasDecidedEarly(details)) throw conflict("This interview was canceled.");
  if (!details.startsAt) throw conflict("This interview has not been booked yet.");
  return details;
}

async function lockLedInterview(scope: ActorTransaction, id: string): Promise<Details> {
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
  const written = rows.find(({ authorId }) => authorId === actor.id);
  const leads = details.interviewerId === actor.id;
  // The lead has the decision, also one that they took over. What they wrote as a colleague was only advice.
  const own = leads ? rows.find(({ deciding }) => deciding) : written;
  const advice = own ? undefined : written;
  return { own: own ?? null, advice, others: rows.filter((row) => row !== own && row !== advice) };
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
      interview: await presentInterview(context, details),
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

/** A decision before the interview's time leaves nothing to meet for. */
async function complete(scope: TransactionScope, details: Details): Promise<void> {
  const { id, sequence } = details;
  if (hasBegun(details, scope.now)) return void (await changeInterview(scope, id, { status: "completed" }));
  const calledOff = { endedAt: scope.now, endedBy: "employer", sequence: sequence + 1 } as const;
  await mailCancellation(scope, await changeInterview(scope, id, { status: "completed", ...calledOff }));
}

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
    await holdOffLeavings(context);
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
    const process = await processBetween(context, details);
    const refused = deciding && verdictRefusal(process, interviewId, outcome);
    if (refused) throw conflict(refused);
    for (const table of [feedback, feedbackDrafts]) await db.delete(table).where(ownRow(table, details, actor));
    await db.insert(feedback).values({ interviewId, authorId: actor.id, submittedAt: now, ...given });
    if (!deciding) return DONE;
    await asOneChange(context, async () => {
      await complete(context, details);
      await recordStages(context, [{ candidateId, stage: "interviewed", causeId: interviewId }]);
      if (!process.settled) await actOn(context, details, outcome);
    });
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
    const { db, now } = context;
    await holdOffLeavings(context);
    const details = await lockLedInterview(context, input.id);
    context.about({ candidateId: details.candidateId, targetId: details.id });
    const outcome = await outcomeOf(context, details, input);
    const { own } = await readFeedback(context, details);
    if (outcome.decision === "Pending" && !outcome.newMeeting) throw invalid("newMeeting", "Please choose a day.");
    const process = await processBetween(context, details);
    // The same day is asked for afresh once its round has been canceled.
    if (own && isDeepStrictEqual({ ...own, ...outcome }, own) && (!outcome.newMeeting || process.open)) return DONE;
    const refused = settlingRefusal(process, details.id, now);
    if (refused) throw conflict(refused);
    await db
      .update(feedback)
      .set({ ...outcome, submittedAt: now })
      .where(and(eq(feedback.interviewId, details.id), eq(feedback.deciding, true)));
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
