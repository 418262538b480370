import { isDeepStrictEqual } from "node:util";
import { and, desc, eq } from "drizzle-orm";
import * as z from "zod";
import { holdOffLeavings } from "~/features/accounts/server/deactivation";
import { hasUnknownCalendar } from "~/features/calendars/server/busy";
import { findCandidate, visibleCandidate } from "~/features/candidates/server/access";
import { lockCandidate } from "~/features/candidates/server/locks";
import { ALREADY_OPEN, inquiryRefusal } from "~/features/interviews/process";
import {
  arrangementInput,
  type Inquiry,
  inquiryInput,
  inquiryOptions,
  type SentInquiry,
  sentInquiry,
  type Times,
} from "~/features/interviews/schemas";
import { freeSlots, offeredSlots } from "~/features/interviews/slots";
import { hiringRoles } from "~/features/school/server/lists";
import { checkOwnRequirement } from "~/features/talent/server/requirements";
import { requirements } from "~/features/talent/server/tables";
import { id } from "~/platform/fields";
import { callsLackRelay } from "~/platform/server/config";
import type { TransactionScope } from "~/platform/server/context";
import { type Actor, organizationOf, type Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { conflict, invalid, notFound } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { busyTimes } from "./busy";
import { changeInterview } from "./changes";
import { findDetails } from "./details";
import { mailHeldInquiry, mailInquiry } from "./mail";
import { processBetween } from "./processes";
import { interviews } from "./tables";
import { checkColleagues, managerActor, setColleagues, teamAt } from "./team";

/** The columns that start the days on offer from now. */
export function windowFrom(now: Date, times: Times): { offeredAt: Date; lastSlotAt: Date } {
  const last = offeredSlots({ ...times, offeredAt: now }).at(-1);
  if (!last) throw invalid("weekdays", "Please leave at least one date on offer.");
  return { offeredAt: now, lastSlotAt: last.start };
}

/** Only the company's own calendars are asked, so that the answer says nothing of the candidate's. */
export async function checkSomeTimeFree(
  scope: Scope,
  times: Times,
  userIds: string[],
  interviewId: string,
): Promise<void> {
  const availability = { ...times, offeredAt: scope.now };
  if (await hasUnknownCalendar(scope, userIds)) return;
  if (freeSlots(availability, await busyTimes(scope, userIds, interviewId), scope.now).length === 0) {
    throw invalid("startHour", "You or your colleagues are busy at all of these times. Please offer others.");
  }
}

export async function inquire(
  scope: TransactionScope,
  manager: Actor,
  inquiry: Inquiry,
  then: "mail" | "hold" | "wait",
): Promise<SentInquiry> {
  const { db, now } = scope;
  const { colleagueIds: chosen, requirementId = null, meetingUrl = null, place: _, ...rest } = inquiry;
  const { id: candidateId } = await lockCandidate(scope, visibleCandidate(manager, inquiry.candidateId));
  const organizationId = organizationOf(manager);
  const colleagueIds = await checkColleagues(scope, organizationId, manager.id, chosen);
  await checkOwnRequirement(scope, manager, requirementId);
  const weekdays = [...new Set(inquiry.weekdays)].sort();
  const asked = {
    ...rest,
    candidateId,
    organizationId,
    interviewerId: manager.id,
    weekdays,
    requirementId,
    meetingUrl,
  };

  const process = await processBetween(scope, asked);
  const refused = inquiryRefusal(process);
  if (refused) throw conflict(refused);
  if (process.open) {
    const open = await findDetails(scope, eq(interviews.id, process.open.id));
    const same =
      isDeepStrictEqual({ ...open, ...asked }, open) &&
      isDeepStrictEqual(open.colleagues.map((person) => person.id).sort(), colleagueIds);
    if (open.status !== "invited" || !same) throw conflict(ALREADY_OPEN);
    return { interviewId: open.id, held: open.withheld };
  }
  const row = { ...asked, ...windowFrom(now, inquiry), createdAt: now };
  const { id: interviewId } = onlyRow(await db.insert(interviews).values(row).returning());
  await setColleagues(scope, interviewId, colleagueIds);
  const details = await changeInterview(scope, interviewId, { withheld: then === "hold" });
  if (then === "hold") await mailHeldInquiry(scope, details);
  if (then === "mail") await mailInquiry(scope, details);
  return { interviewId, held: details.withheld };
}

export const sendInquiry = procedure({
  access: ["employer"],
  route: "POST /inquiries",
  summary: "Ask a candidate to an interview; they are mailed a link to pick the time",
  limit: { name: "inquiries", max: 200, minutes: 60 },
  audit: "inquiry.sent",
})
  .input(inquiryInput)
  .output(sentInquiry)
  .handler(async ({ input, context }) => {
    context.about({ candidateId: input.candidateId });
    if (!context.actor.organizationApproved) throw notFound();
    await holdOffLeavings(context);
    const sent = await inquire(
      context,
      await managerActor(context, context.actor.id),
      input,
      (await readSettings(context.db)).holdInquiries ? "hold" : "mail",
    );
    // Last, when the colleagues are known to be the company's own. A refusal rolls the inquiry back.
    await checkSomeTimeFree(context, input, [context.actor.id, ...input.colleagueIds], sent.interviewId);
    return sent;
  });

export const arrangeInquiry = procedure({
  access: ["hiring.manage"],
  route: "POST /arranged-inquiries",
  summary: "Send an inquiry on a hiring manager's behalf",
  audit: "inquiry.arranged",
})
  .input(arrangementInput)
  .output(sentInquiry)
  .handler(async ({ input: { interviewerId, mailCandidate, ...inquiry }, context }) => {
    context.about({ candidateId: inquiry.candidateId, userId: interviewerId });
    await findCandidate(context, inquiry.candidateId);
    await holdOffLeavings(context);
    return inquire(context, await managerActor(context, interviewerId), inquiry, mailCandidate ? "mail" : "wait");
  });

export const getInquiryOptions = procedure({
  access: ["hiring.manage", "employer"],
  route: "GET /inquiry-options",
  summary: "The roles, colleagues, requirements and usual hours to choose from in an inquiry",
})
  .input(
    z.object({
      interviewerId: id.optional().describe("For admins: whose inquiry it is."),
      candidateId: id.optional().describe("Who is to be asked."),
    }),
  )
  .output(inquiryOptions)
  .handler(async ({ input, context }) => {
    const { db, actor } = context;
    const manager = actor.role === "staff" ? await managerActor(context, input.interviewerId ?? actor.id) : actor;
    const organizationId = organizationOf(manager);
    const [usual = null] = await db
      .select()
      .from(interviews)
      .where(and(eq(interviews.organizationId, organizationId), eq(interviews.interviewerId, manager.id)))
      .orderBy(desc(interviews.offeredAt))
      .limit(1);
    const { candidateId } = input;
    if (candidateId && actor.limits) await findCandidate(context, candidateId);
    const process = candidateId ? await processBetween(context, { candidateId, organizationId }) : undefined;
    return {
      roles: await hiringRoles(context),
      usual,
      linkAdvised: callsLackRelay(context.services.config),
      openInterviewId: process?.open?.id ?? null,
      refusal: (process && inquiryRefusal(process)) ?? null,
      team: (await teamAt(context, organizationId)).filter((member) => member.id !== manager.id),
      requirements: await db
        .select()
        .from(requirements)
        .where(eq(requirements.organizationId, organizationId))
        .orderBy(desc(requirements.createdAt)),
    };
  });
