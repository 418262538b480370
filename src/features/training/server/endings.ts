import { and, eq, inArray } from "drizzle-orm";
import { type LockedCandidate, lockCandidate, lockCandidates } from "~/features/candidates/server/access";
import { recordStage, undoStages } from "~/features/candidates/server/stage-history";
import { candidates } from "~/features/candidates/server/tables";
import { changeAvailability, undoAvailability } from "~/features/candidates/server/visibility";
import { ENDING_STAGES, ENROLMENT_STATUSES } from "~/features/training/labels";
import { type Ending, endingInput, endingResults, refundInput, undoInput } from "~/features/training/roster-schemas";
import { DONE, done } from "~/platform/fields";
import { fullName } from "~/platform/names";
import { writeAudit } from "~/platform/server/audit";
import { inTransaction, type Scope } from "~/platform/server/context";
import { conflict, found, invalid, notFound } from "~/platform/server/errors";
import { publish } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { dateIn, formatDate } from "~/platform/time";
import { noonOf } from "~/platform/zoned-time";
import type { CohortRow } from "./access";
import { closeEarlierGrades } from "./closed-grades";
import { notReleased } from "./cohorts";
import { mailEnding } from "./ending-mail";
import { checkRoom, type Enrolment, lockCohort } from "./enrolments";
import { cohorts, enrolments } from "./tables";

/** The enrolment as it stands once its candidate is locked. */
export async function lockEnrolment(
  scope: Scope,
  id: string,
): Promise<{ seat: Enrolment; candidate: LockedCandidate }> {
  const read = async () =>
    found(
      await scope.db
        .select()
        .from(enrolments)
        .where(and(eq(enrolments.id, id), notReleased)),
    );
  const candidate = await lockCandidate(scope, eq(candidates.id, (await read()).candidateId));
  return { seat: await read(), candidate };
}

function obstacle(
  seat: Enrolment,
  cohort: CohortRow,
  { status }: Ending,
  day: string,
  timeZone: string,
): string | undefined {
  if (seat.status === "released") return "They no longer have this seat.";
  if (seat.status !== "enrolled") return `They are already on record as ${ENROLMENT_STATUSES[seat.status]}.`;
  if (day >= cohort.startsOn) return undefined;
  if (status === "graduated" || status === "not_completed")
    return `The cohort begins on ${formatDate(cohort.startsOn)}.`;
  return day < dateIn(seat.enrolledAt, timeZone) ? "They were not yet enrolled on that day." : undefined;
}

/** `scope.now` is when it ended. */
async function endEnrolment(scope: Scope, seat: Enrolment, candidate: LockedCandidate, ending: Ending): Promise<void> {
  const { status } = ending;
  const cause = { causeId: seat.id, programmeId: seat.programmeId };
  const refund = status === "withdrawn" ? ending.refund : null;
  await scope.db
    .update(enrolments)
    .set({ status, endedAt: scope.now, endReason: ending.reason || null, refund })
    .where(eq(enrolments.id, seat.id));
  if (status === "withdrawn") await changeAvailability(scope, candidate, false, cause);
  await recordStage(scope, candidate.id, ENDING_STAGES[status], cause);
  if (status === "graduated" && ending.makeAvailable) await changeAvailability(scope, candidate, true, cause);
}

export const endEnrolments = procedure({
  access: ["admin"],
  route: "POST /enrolment-endings",
  summary: "Graduate, defer or withdraw students, or mark them as not completed",
})
  .input(endingInput)
  .output(endingResults)
  .handler(({ input, context }) =>
    inTransaction(context, async (scope) => {
      const { db, now } = scope;
      const { timeZone } = await readSettings(db);
      const today = dateIn(now, timeZone);
      const day = input.on ?? today;
      if (day > today) throw invalid("on", "This day is still to come. Record it once it has happened.");
      const chosen = inArray(enrolments.id, input.enrolmentIds);
      const owners = db.select({ id: enrolments.candidateId }).from(enrolments).where(chosen);
      const people = await lockCandidates(scope, inArray(candidates.id, owners));
      const rows = await db
        .select()
        .from(enrolments)
        .innerJoin(cohorts, eq(cohorts.id, enrolments.cohortId))
        .where(chosen);
      if (rows.length < new Set(input.enrolmentIds).size) throw notFound();
      const skipped = [];
      for (const { enrolments: seat, cohorts: cohort } of rows) {
        if (seat.status === input.status) continue;
        const candidate = found(people.filter(({ id }) => id === seat.candidateId));
        const because = obstacle(seat, cohort, input, day, timeZone);
        if (because) {
          skipped.push({ id: seat.id, name: fullName(candidate), because });
          continue;
        }
        await endEnrolment({ ...scope, now: day === today ? now : noonOf(day, timeZone) }, seat, candidate, input);
        await publish(scope, "enrolmentChanged", { ...seat, status: input.status });
        if (input.notify) await mailEnding(scope, candidate, cohort, input.status);
        await writeAudit(scope, `enrolment.${input.status}`, { candidateId: candidate.id, targetId: seat.id });
      }
      return { ended: rows.length - skipped.length, skipped };
    }),
  );

export const undoEnding = procedure({
  access: ["admin"],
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
    const keptSeat = seat.status === "graduated" || seat.status === "not_completed";
    const cohort = await lockCohort(context, seat.cohortId);
    await checkRoom(context, candidate.id, cohort, { keptSeat });
    await context.db
      .update(enrolments)
      .set({ status: "enrolled", endedAt: null, endReason: null, refund: null, gradesClosedAt: null })
      .where(eq(enrolments.id, seat.id));
    await closeEarlierGrades(context.db, context.now, seat.programmeId, [candidate.id]);
    await undoAvailability(context, candidate.id, seat.id);
    await undoStages(context, candidate.id, seat.id, Object.values(ENDING_STAGES));
    await publish(context, "enrolmentChanged", { ...seat, status: "enrolled" });
    if (input.notify) await mailEnding(context, candidate, cohort, "enrolled");
    return DONE;
  });

export const decideRefund = procedure({
  access: ["admin"],
  route: "PUT /enrolments/{enrolmentId}/refund",
  summary: "Record whether a student who withdrew is owed a refund",
  audit: "enrolment.refund_decided",
})
  .input(refundInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { seat } = await lockEnrolment(context, input.enrolmentId);
    if (seat.status !== "withdrawn") throw conflict("This student has not withdrawn.");
    await context.db.update(enrolments).set({ refund: input.refund }).where(eq(enrolments.id, seat.id));
    context.about({ candidateId: seat.candidateId, targetId: seat.id });
    return DONE;
  });
