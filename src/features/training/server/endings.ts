import { and, eq, inArray } from "drizzle-orm";
import type * as z from "zod";
import { cohortWithin } from "~/features/accounts/server/reach";
import { setListed } from "~/features/candidates/server/life/listing";
import { lockCandidates } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { chosenCohort } from "~/features/school/server/cohorts";
import { cohorts, programmes } from "~/features/school/server/tables";
import { endingInput, endingResults, refundInput, undoInput } from "~/features/training/roster-schemas";
import { endingRefusal } from "~/features/training/seat-rules";
import { DONE, done } from "~/platform/fields";
import { idsOf } from "~/platform/grouping";
import { fullName } from "~/platform/names";
import { writeAudit } from "~/platform/server/audit";
import type { ActorScope, RequestTransaction } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { conflict, found, invalid, notFound } from "~/platform/server/errors";
import { demand, procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { dateIn } from "~/platform/time";
import { noonOf } from "~/platform/zoned-time";
import { readShortfalls } from "./attendance/standards";
import { mailEnding } from "./ending-mail";
import { lockEnrolment } from "./enrolments";
import { annotateSeats, endSeats, reopenSeats } from "./seats";
import { enrolments } from "./tables";

export async function endChosen(
  scope: RequestTransaction & ActorScope,
  input: z.output<typeof endingInput>,
): Promise<z.output<typeof endingResults>> {
  const { db, now } = scope;
  const { timeZone } = await readSettings(db);
  const today = dateIn(now, timeZone);
  const day = input.on ?? today;
  if (day > today) throw invalid("on", "This day is still to come. Record it once it has happened.");
  const chosen = and(inArray(enrolments.id, input.enrolmentIds), cohortWithin(scope.actor, enrolments.cohortId));
  const owners = db.select({ id: enrolments.candidateId }).from(enrolments).where(chosen);
  const people = await lockCandidates(scope, inArray(candidates.id, owners));
  const rows = await db.select().from(enrolments).innerJoin(cohorts, eq(cohorts.id, enrolments.cohortId)).where(chosen);
  if (rows.length < new Set(input.enrolmentIds).size) throw notFound();
  const free = new Set(
    idsOf(await db.select({ id: programmes.id }).from(programmes).where(eq(programmes.priceCents, 0))),
  );
  const ending = { ...input, at: day === today ? now : noonOf(day, timeZone) };
  const shortfalls =
    input.status === "graduated" && !input.despiteShortfalls
      ? await readShortfalls(
          scope,
          rows.map((row) => row.enrolments),
        )
      : undefined;
  const judged = rows
    .filter((row) => row.enrolments.status !== input.status)
    .map(({ enrolments: seat, cohorts: cohort }) => ({
      ...{
        id: seat.id,
        cohort,
        because:
          endingRefusal(seat, cohort, ending, timeZone) ??
          shortfalls
            ?.get(seat.id)
            ?.map((one) => `${one}.`)
            .join(" "),
      },
      candidate: found(people.filter(({ id }) => id === seat.candidateId)),
    }));
  const ended = judged.filter(({ because }) => !because);
  await endSeats(
    scope,
    ended.map(({ id, cohort }) => ({
      ...ending,
      id,
      ...(free.has(cohort.programmeId) && ending.refund === "undecided" && { refund: undefined }),
    })),
  );
  if (input.status === "graduated" && input.makeAvailable) {
    await setListed(
      scope,
      ended.map(({ id, candidate }) => ({ candidateId: candidate.id, causeId: id, listed: true })),
    );
  }
  for (const { id, candidate, cohort } of ended) {
    if (input.notify) await mailEnding(scope, candidate, cohort, input.status, id);
    await writeAudit(scope, `enrolment.${input.status}`, { candidateId: candidate.id, targetId: id });
  }
  const skipped = judged.flatMap(({ id, candidate, because }) =>
    because ? [{ id, name: fullName(candidate), because }] : [],
  );
  return { ended: rows.length - skipped.length, skipped };
}

export const endEnrolments = procedure({
  access: ["seats.manage"],
  route: "POST /enrolment-endings",
  summary: "Graduate, defer or withdraw students, or mark them as not completed",
})
  .input(endingInput)
  .output(endingResults)
  .handler(({ input, context }) => {
    if (input.status === "graduated" && input.makeAvailable)
      demand(context, "hiring.manage", "Your account may not list people for employers.", "makeAvailable");
    if (input.refund && input.refund !== "undecided")
      demand(context, "payments.manage", "Your account may not decide on refunds.", "refund");
    return inTransaction(context, (scope) => endChosen(scope, input));
  });

export const undoEnding = procedure({
  access: ["seats.manage"],
  route: "DELETE /enrolments/{enrolmentId}/ending",
  summary: "Undo how an enrollment ended; the seat must still be free",
  audit: "enrolment.reopened",
})
  .input(undoInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { seat, candidate } = await lockEnrolment(context, input.enrolmentId);
    context.about({ candidateId: candidate.id, targetId: seat.id });
    if (seat.status === "enrolled") return DONE;
    await reopenSeats(context, [seat.id]);
    if (input.notify) await mailEnding(context, candidate, await chosenCohort(context, seat.cohortId), "enrolled");
    return DONE;
  });

export const decideRefund = procedure({
  access: ["payments.manage"],
  route: "PUT /enrolments/{enrolmentId}/refund",
  summary: "Record whether a student who withdrew is owed a refund",
  audit: "enrolment.refund_decided",
})
  .input(refundInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { seat } = await lockEnrolment(context, input.enrolmentId);
    if (seat.status !== "withdrawn") throw conflict("This student has not withdrawn.");
    await annotateSeats(context, [{ id: seat.id, refund: input.refund }]);
    context.about({ candidateId: seat.candidateId, targetId: seat.id });
    return DONE;
  });
