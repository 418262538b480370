import { and, eq, type SQL } from "drizzle-orm";
import type { Side } from "~/features/interviews/labels";
import { cancelInput } from "~/features/interviews/schemas";
import { DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { conflict } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { interviewsToCome, sideOf, visibleInterview } from "./access";
import { changeInterview } from "./changes";
import { type Details, lockDetails } from "./details";
import { mailCancellation } from "./mail";
import { mayCancel } from "./permissions";
import { interviews } from "./tables";

/** `details` must be locked. */
export async function callOff(scope: Scope, details: Details, by: Side, note?: string): Promise<Details> {
  const ended = await changeInterview(scope, details.id, {
    status: by === "candidate" && !details.startsAt ? "declined" : "cancelled",
    sequence: details.sequence + 1,
    endedAt: scope.now,
    endedBy: by,
    endNote: note || null,
  });
  await mailCancellation(scope, ended);
  return ended;
}

export const cancelInterview = procedure({
  access: ["hiring.manage", "employer", "student"],
  route: "POST /interviews/{id}/cancellation",
  summary: "Cancel an interview, or take back, turn down or decline an inquiry; the others are told",
  audit: "interview.cancelled",
})
  .input(cancelInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { actor, now } = context;
    const details = await lockDetails(context, visibleInterview(actor, input.id));
    context.about({ candidateId: details.candidateId, targetId: details.id });
    if (details.endedAt) return DONE;
    if (!mayCancel(details, actor, now)) throw conflict(t`This interview can no longer be canceled.`);
    await callOff(context, details, sideOf(actor), input.note);
    return DONE;
  });

/** Interviews that have taken place stay. The mails give no reason. */
export async function cancelUpcoming(
  scope: TransactionScope,
  candidateId: string,
  by: Side,
  only?: SQL,
): Promise<void> {
  const { db, now } = scope;
  const upcoming = await db
    .select({ id: interviews.id })
    .from(interviews)
    .where(and(interviewsToCome(candidateId, now), only))
    .for("no key update");
  for (const { id } of upcoming) await callOff(scope, await lockDetails(scope, eq(interviews.id, id)), by);
}
