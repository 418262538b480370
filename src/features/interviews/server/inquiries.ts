import { isDeepStrictEqual } from "node:util";
import { and, eq } from "drizzle-orm";
import * as z from "zod";
import { lockCandidate, visibleCandidate } from "~/features/candidates/server/access";
import { inquiryInput } from "~/features/interviews/schemas";
import { offeredSlots } from "~/features/interviews/slots";
import { id } from "~/platform/fields";
import { organizationOf } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { conflict } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { openInterviews } from "./access";
import { issueBookingLink } from "./bookings";
import { findDetails } from "./details";
import { mailInquiry } from "./mail";
import { interviews } from "./tables";

export const sendInquiry = procedure({
  access: ["employer"],
  route: "POST /inquiries",
  summary: "Ask a candidate to an interview; they are mailed a link to pick the time",
  limit: { name: "inquiries", max: 200, minutes: 60 },
  audit: "inquiry.sent",
})
  .input(inquiryInput)
  .output(z.object({ interviewId: id }))
  .handler(async ({ input, context }) => {
    const { db, actor, now } = context;
    const { id: candidateId } = await lockCandidate(context, visibleCandidate(actor, input.candidateId));
    context.about({ candidateId });
    const organizationId = organizationOf(actor);
    const asked = {
      ...input,
      candidateId,
      organizationId,
      interviewerId: actor.id,
      weekdays: [...new Set(input.weekdays)].sort(),
      meetingUrl: input.meetingUrl ?? null,
    };

    const sameSides = and(eq(interviews.candidateId, candidateId), eq(interviews.organizationId, organizationId));
    const [open] = await db
      .select()
      .from(interviews)
      .where(and(sameSides, openInterviews(now)));
    if (open?.status === "invited" && isDeepStrictEqual({ ...open, ...asked }, open)) return { interviewId: open.id };
    if (open) throw conflict("Your company already has an open inquiry or interview with this candidate.");

    const lastSlotAt = onlyRow(offeredSlots({ ...asked, createdAt: now }).slice(-1)).start;
    const created = onlyRow(
      await db
        .insert(interviews)
        .values({ ...asked, createdAt: now, lastSlotAt })
        .returning(),
    );
    const details = await findDetails(context, eq(interviews.id, created.id));
    await mailInquiry(context, details, await issueBookingLink(context, details));
    return { interviewId: created.id };
  });
