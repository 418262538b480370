import { createHmac } from "node:crypto";
import { and, eq, gt, inArray, lt } from "drizzle-orm";
import { z } from "zod";
import { lockCandidate, ownCandidate } from "~/features/candidates/server/locks";
import { byEvent, checkInInput } from "~/features/training/attendance/schemas";
import type { EventRow } from "~/features/training/server/tables";
import { cohortEvents, enrolments } from "~/features/training/server/tables";
import { DAY_MS, MINUTE_MS } from "~/platform/durations";
import { DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import type { Scope } from "~/platform/server/context";
import { conflict, invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { notCanceled } from "./hours";
import { currentMarks, recordMarks } from "./marking";
import { findEvent } from "./register";

const OPENS_EARLY_MS = 30 * MINUTE_MS;

/** The code changes every minute, and the two before it still count. */
const CODE_MINUTES = [0, 1, 2];

const LATE_AFTER_MINUTES = 10;

export const takesCheckIns = ({ start, end }: EventRow, now: Date): boolean =>
  +now >= +start - OPENS_EARLY_MS && now < end;

function codeOf({ services, now }: Scope, eventId: string, minutesAgo: number): string {
  const digest = createHmac("sha256", services.secret)
    .update(`check-in ${eventId} ${Math.floor(+now / MINUTE_MS) - minutesAgo}`)
    .digest();
  return String(digest.readUInt32BE() % 1_000_000).padStart(6, "0");
}

export const getCheckInCode = procedure({
  access: ["cohorts.teach"],
  route: "GET /cohort-events/{eventId}/check-in-code",
  summary: "Get the code to show in class. It changes every minute, and is good for two more",
})
  .input(byEvent)
  .output(z.object({ code: z.string() }))
  .handler(async ({ input, context }) => {
    const event = await findEvent(context, input.eventId, "cohorts.grade");
    if (!takesCheckIns(event, context.now))
      throw conflict("Students can check in from half an hour before the session until its end.");
    return { code: codeOf(context, event.id, 0) };
  });

export const checkIn = procedure({
  access: ["student"],
  route: "POST /me/check-in",
  summary: "Mark oneself present with the code that is shown in class. An instructor's mark stands",
  limit: { name: "check-ins", max: 10, minutes: 10 },
  audit: "attendance.checked_in",
})
  .input(checkInInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { db, now, actor } = context;
    const { id: candidateId } = await lockCandidate(context, ownCandidate(actor));
    const theirs = db
      .select({ id: enrolments.cohortId })
      .from(enrolments)
      .where(and(eq(enrolments.candidateId, candidateId), eq(enrolments.status, "enrolled")));
    const near = await db
      .select()
      .from(cohortEvents)
      .where(
        and(
          inArray(cohortEvents.cohortId, theirs),
          notCanceled,
          gt(cohortEvents.end, now),
          lt(cohortEvents.start, new Date(+now + DAY_MS)),
        ),
      );
    const typed = input.code.normalize("NFKC").replace(/\D/g, "");
    const event = near.find(
      (one) => takesCheckIns(one, now) && CODE_MINUTES.some((ago) => codeOf(context, one.id, ago) === typed),
    );
    if (!event) throw invalid("code", t`That is not the code that is shown in class now.`);
    context.about({ candidateId, targetId: event.id });
    const { status } = (await currentMarks(context, event.id)).find((mark) => mark.candidateId === candidateId) ?? {};
    if (status === "absent" || status === "excused")
      throw conflict(t`Your instructor has already marked you. Please tell them that you are here.`, "code");
    const minutesMissed = Math.floor((+now - +event.start) / MINUTE_MS);
    const mark = {
      candidateId,
      minutesMissed,
      status: minutesMissed > LATE_AFTER_MINUTES ? ("late" as const) : ("present" as const),
    };
    if (!status) await recordMarks(context, event, [mark], { via: "check_in", markedBy: null });
    return DONE;
  });
