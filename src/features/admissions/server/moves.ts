import { eq } from "drizzle-orm";
import { moveInput } from "~/features/training/roster-schemas";
import { lockEnrolment } from "~/features/training/server/endings";
import { lockCohort } from "~/features/training/server/enrolments";
import { cohorts } from "~/features/training/server/tables";
import { byId } from "~/platform/fields";
import { conflict, found, invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { admit, releaseSeat } from "./seats";

export const moveEnrolment = procedure({
  access: ["admin"],
  route: "POST /enrolments/{enrolmentId}/move",
  summary: "Move an enrolled or deferred student to another cohort of their program; their grades go with them",
  audit: "enrolment.moved",
})
  .input(moveInput)
  .output(byId)
  .handler(async ({ input, context }) => {
    const { seat, candidate } = await lockEnrolment(context, input.enrolmentId);
    context.about({ candidateId: candidate.id, targetId: seat.id });
    if (seat.status !== "enrolled" && seat.status !== "deferred") {
      throw conflict("Only somebody who is enrolled or has deferred can be moved.");
    }
    const cohort = await lockCohort(context, input.cohortId);
    if (cohort.programmeId !== seat.programmeId || cohort.id === seat.cohortId) {
      throw invalid("cohortId", "Please choose another cohort of the same program.");
    }
    const from = found(await context.db.select().from(cohorts).where(eq(cohorts.id, seat.cohortId)));
    if (seat.status === "enrolled") await releaseSeat(context, seat, `Moved to ${cohort.name}.`);
    const how = { note: `Moved from ${from.name}.`, decidedBy: context.actor.id, seeksWork: seat.seeksWork };
    const id = await admit(context, candidate, seat.programmeId, cohort, how);
    if (!id) throw new Error("Moving to a cohort made no enrolment.");
    return { id };
  });
