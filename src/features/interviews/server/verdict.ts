import { and, eq } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { isActive } from "~/features/accounts/server/users";
import { shownTo } from "~/features/candidates/server/access";
import { noteChange } from "~/features/candidates/server/life/changes";
import { recordStages } from "~/features/candidates/server/life/stages";
import { candidates } from "~/features/candidates/server/tables";
import type { FeedbackForm, Verdict } from "~/features/interviews/feedback/schemas";
import { DAYS_OF_NOTICE, FURTHEST_ROUND_DAYS } from "~/features/interviews/offered-days";
import type { ActorTransaction, Scope } from "~/platform/server/context";
import { invalid } from "~/platform/server/errors";
import { readSettings } from "~/platform/server/settings";
import { addDays, dateIn, formatDate } from "~/platform/time";
import { noonOf } from "~/platform/zoned-time";
import { changeInterview } from "./changes";
import type { Details } from "./details";
import { mailDecision, mailHandover } from "./feedback-mail";
import { inquire, windowFrom } from "./inquiries";
import { mailInquiry } from "./mail";
import type { feedback } from "./tables";

// What follows from the lead interviewer's decision.

type Outcome = Pick<typeof feedback.$inferSelect, "decision" | "handedToId" | "newMeeting">;

export function hrUsersOf({ db }: Scope, { organizationId }: Details): Promise<(typeof users.$inferSelect)[]> {
  return db
    .select()
    .from(users)
    .where(and(eq(users.organizationId, organizationId), eq(users.role, "hr"), isActive))
    .orderBy(users.name);
}

export function nextRoundDays({ timeZone }: Details, now: Date): FeedbackForm["nextRound"] {
  const today = dateIn(now, timeZone);
  return { min: addDays(today, DAYS_OF_NOTICE), max: addDays(today, FURTHEST_ROUND_DAYS) };
}

/** Keeps of the form only what belongs to its decision. */
export async function outcomeOf(scope: Scope, details: Details, verdict: Verdict): Promise<Outcome> {
  const { finalDecision: decision, hrUserId, newMeeting = null } = verdict;
  if (decision !== "Accepted")
    return { decision, handedToId: null, newMeeting: decision === "Pending" ? newMeeting : null };
  if (hrUserId && !(await hrUsersOf(scope, details)).some(({ id }) => id === hrUserId)) {
    throw invalid("hrUserId", "Please choose one of your company's HR users.");
  }
  return { decision, handedToId: hrUserId ?? details.interviewerId, newMeeting: null };
}

/** The same people, hours and place, on offer from `day` on. */
async function startNextRound(scope: ActorTransaction, details: Details, day: string): Promise<void> {
  const { db, actor, now } = scope;
  const { min, max } = nextRoundDays(details, now);
  if (day < min || day > max) {
    throw invalid("newMeeting", `Please choose a day from ${formatDate(min)} to ${formatDate(max)}.`);
  }
  const { candidateId, role, weekdays, startHour, endHour, durationMinutes, timeZone } = details;
  if (!(await db.$count(candidates, and(eq(candidates.id, candidateId), shownTo(details.organizationId))))) {
    throw invalid("newMeeting", "This candidate is no longer available to employers. Please leave the date empty.");
  }
  const weekday = new Date(day).getUTCDay();
  // The day that was asked for is on offer, even if the first round left its weekday out.
  const days = weekday >= 1 && weekday <= 5 ? [...weekdays, weekday] : weekdays;
  const times = { weekdays: days, skippedDates: [], startHour, endHour, durationMinutes, timeZone };
  const inquiry = {
    ...times,
    candidateId,
    role,
    requirementId: details.requirementId ?? undefined,
    meetingUrl: details.meetingUrl ?? undefined,
    colleagueIds: details.colleagues.filter(({ active }) => active).map(({ id }) => id),
  };
  const { interviewId, held } = await inquire(
    scope,
    actor,
    inquiry,
    (await readSettings(db)).holdInquiries ? "hold" : "wait",
  );
  const window = windowFrom(noonOf(addDays(day, -DAYS_OF_NOTICE), timeZone), times);
  const next = await changeInterview(scope, interviewId, window);
  if (!held) await mailInquiry(scope, next);
}

/** The candidate and the interview must be locked. */
export async function actOn(scope: ActorTransaction, details: Details, outcome: Outcome): Promise<void> {
  const { decision, handedToId, newMeeting } = outcome;
  const { candidateId, id: causeId } = details;
  if (decision === "Accepted") await recordStages(scope, [{ candidateId, causeId, stage: "accepted" }]);
  else await noteChange(scope, "hiring", [candidateId]);
  if (decision !== details.decision) await mailDecision(scope, details, decision);
  const hrUser = (await hrUsersOf(scope, details)).find(({ id }) => id === handedToId);
  if (hrUser) await mailHandover(scope, details, hrUser);
  if (newMeeting) await startNextRound(scope, details, newMeeting);
}
