import { isDeepStrictEqual } from "node:util";
import { and, eq } from "drizzle-orm";
import { holdOffLeavings } from "~/features/accounts/server/deactivation";
import { hasUnknownCalendar } from "~/features/calendars/server/busy";
import { shownTo } from "~/features/candidates/server/access";
import { lockCandidate } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { isLeaving } from "~/features/candidates/stages";
import type { Times } from "~/features/interviews/schemas";
import { offerInput, panelInput, schedule, timeInput } from "~/features/interviews/schemas";
import { MINUTE_MS } from "~/platform/durations";
import { byId, DONE, done } from "~/platform/fields";
import { idsOf } from "~/platform/grouping";
import { overlaps } from "~/platform/periods";
import type { ActorTransaction, TransactionScope } from "~/platform/server/context";
import { mergeEdit } from "~/platform/server/edits";
import { conflict, invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { enforceLimit } from "~/platform/server/rate-limit";
import { sideOf, visibleInterview } from "./access";
import { book, CHANGES, choicesFor } from "./book";
import { attendeesOf, busyTimes, lockCalendars } from "./busy";
import { changeInterview } from "./changes";
import { type Details, findDetails, lockDetails, panelOf, slotOf } from "./details";
import { checkSomeTimeFree, windowFrom } from "./inquiries";
import { mailNewOffer, mailPanelChange } from "./mail";
import { mayBook, newTimesRefusal, presentInterview } from "./permissions";
import { processBetween } from "./processes";
import { checkColleagues, setColleagues, teamAt } from "./team";

// What a company, or the school for it, can change after the inquiry.

const ARRANGERS = ["hiring.manage", "employer"] as const;

const CLOSED = "This interview can no longer be changed.";

export const getSchedule = procedure({
  access: ARRANGERS,
  route: "GET /interviews/{id}/schedule",
  summary: "Read an interview with the times and people that it can be changed to",
})
  .input(byId)
  .output(schedule)
  .handler(async ({ input, context }) => {
    const details = await findDetails(context, visibleInterview(context.actor, input.id));
    const interview = await presentInterview(context, details);
    return {
      interview,
      times: details,
      ...(interview.can.book ? await choicesFor(context, details) : { slots: [], calendarUnknown: false }),
      team: await teamAt(context, details.organizationId),
    };
  });

export const setInterviewTime = procedure({
  access: ARRANGERS,
  route: "PUT /interviews/{id}/time",
  summary: "Move a booked interview to a free slot; an admin can also make the first booking",
  audit: "interview.booked",
})
  .input(timeInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { actor, now } = context;
    const details = await lockDetails(context, visibleInterview(actor, input.id));
    context.about({ candidateId: details.candidateId, targetId: details.id });
    if (!mayBook(details, actor, now)) throw conflict("You cannot choose the time of this interview now.");
    await book(context, details, input, sideOf(actor));
    return DONE;
  });

/** Times are offered only to somebody whom employers can still see, unless a booking of somebody who has not left is being moved. */
export async function lockForOffer(scope: ActorTransaction, id: string): Promise<Details> {
  const which = visibleInterview(scope.actor, id);
  const theirs = eq(candidates.id, (await findDetails(scope, which)).candidateId);
  const { stage } = await lockCandidate(scope, theirs);
  const details = await lockDetails(scope, which);
  if (
    isLeaving(stage) ||
    (details.status === "invited" && !(await scope.db.$count(candidates, and(theirs, shownTo(details.organizationId)))))
  ) {
    throw conflict("This candidate is no longer available to employers.");
  }
  return details;
}

/** Gives up a booked time. `before` must be locked. */
export async function reoffer(
  scope: TransactionScope,
  before: Details,
  times: Times,
  note: string | undefined,
  interviewerId: string = before.interviewerId,
): Promise<void> {
  const { now } = scope;
  const unbooked = { status: "invited", startsAt: null, bookedAt: null, sequence: 0 } as const;
  await changeInterview(scope, before.id, {
    ...times,
    ...windowFrom(now, times),
    ...unbooked,
    interviewerId,
    round: before.round + 1,
  });
  await mailNewOffer(scope, { ...before, endedAt: now, sequence: before.sequence + 1 }, note);
}

export const offerNewTimes = procedure({
  access: ARRANGERS,
  route: "POST /interviews/{id}/offer",
  summary: "Offer new times, from two days out; a booked time is given up",
  audit: "interview.offered_again",
})
  .input(offerInput)
  .output(done)
  .handler(async ({ input: { id, note, ...times }, context }) => {
    const { now } = context;
    const before = await lockForOffer(context, id);
    context.about({ candidateId: before.candidateId, targetId: id });
    const refused = newTimesRefusal(before, await processBetween(context, before), now);
    if (refused) throw conflict(refused);
    const justOffered = before.round > 0 && before.status === "invited" && +now - +before.offeredAt < MINUTE_MS;
    if (justOffered && isDeepStrictEqual({ ...before, ...times }, before)) return DONE;
    await enforceLimit(context, CHANGES, id);
    await reoffer(context, before, times, note);
    // Last, once the booking is out of the way. A refusal rolls all of this back.
    await checkSomeTimeFree(
      context,
      times,
      panelOf(before).map((person) => person.id),
      id,
    );

    return DONE;
  });

async function checkFree(
  scope: TransactionScope,
  before: Details,
  newcomers: { id: string; name: string }[],
): Promise<void> {
  const slot = slotOf(before);
  if (!slot) return;
  await lockCalendars(scope, [...attendeesOf(before), ...newcomers.map(({ id }) => id)]);
  for (const { id, name } of newcomers) {
    if (await hasUnknownCalendar(scope, [id])) throw conflict(`We can't check the calendar of ${name} just now.`);
    const busy = await busyTimes(scope, [id], before.id);
    if (busy.some((period) => overlaps(period, slot))) throw conflict(`${name} is not free at that time.`);
  }
}

export const changePanel = procedure({
  access: ARRANGERS,
  route: "PUT /interviews/{id}/panel",
  summary: "Change who interviews, and where",
  audit: "interview.panel_changed",
})
  .input(panelInput)
  .output(done)
  .handler(async ({ input: sent, context }) => {
    await holdOffLeavings(context);
    const before = await lockDetails(context, visibleInterview(context.actor, sent.id));
    const stored = { ...before, colleagueIds: idsOf(before.colleagues) };
    const {
      id,
      interviewerId,
      meetingUrl = null,
      ...input
    } = mergeEdit(sent, stored, { colleagueIds: "colleagues", meetingUrl: "meeting link" });
    context.about({ candidateId: before.candidateId, targetId: id });
    if (before.status !== "invited" && before.status !== "booked") throw conflict(CLOSED);
    const team = await teamAt(context, before.organizationId);
    if (!team.some((member) => member.id === interviewerId && member.manages)) {
      throw invalid("interviewerId", "Please choose a hiring manager of this company.");
    }
    const colleagueIds = await checkColleagues(context, before.organizationId, interviewerId, input.colleagueIds);
    const [was, becomes] = [panelOf(before).map((person) => person.id), [interviewerId, ...colleagueIds]];
    const samePeople = interviewerId === before.interviewerId && isDeepStrictEqual(was.toSorted(), becomes.toSorted());
    if (samePeople && meetingUrl === before.meetingUrl) return DONE;
    await enforceLimit(context, CHANGES, id);
    await checkFree(
      context,
      before,
      team.filter((member) => becomes.includes(member.id) && !was.includes(member.id)),
    );
    await setColleagues(context, id, colleagueIds);
    const after = await changeInterview(context, id, { interviewerId, meetingUrl, sequence: before.sequence + 1 });
    if (after.startsAt && after.startsAt > context.now) {
      await mailPanelChange(
        context,
        after,
        panelOf(before).filter((person) => !becomes.includes(person.id)),
      );
    }
    return DONE;
  });
