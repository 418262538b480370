import { and, eq } from "drizzle-orm";
import * as z from "zod";
import { cohortWithin, holds } from "~/features/accounts/server/reach";
import type { Colleague } from "~/features/accounts/server/staff";
import { readStaff } from "~/features/accounts/server/staff";
import { instructor, instructorInput } from "~/features/training/schemas";
import { byId, DONE, done } from "~/platform/fields";
import { may } from "~/platform/permissions";
import type { Scope } from "~/platform/server/context";
import { invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { COHORT_STAFF, findCohort } from "./access";
import { cohortInstructors } from "./tables";

/** Somebody who may grade every cohort is among them only with the Instructor role. */
async function instructorsOf(scope: Scope): Promise<Colleague[]> {
  return (await readStaff(scope)).filter(
    (one) => may(one, "cohorts.teach") && (one.teaches || !may(one, "cohorts.grade")),
  );
}

export const listInstructors = procedure({
  access: COHORT_STAFF,
  route: "GET /cohorts/{id}/instructors",
  summary: "List the school's instructors, and whether each teaches this cohort",
})
  .input(byId)
  .output(z.object({ items: z.array(instructor) }))
  .handler(async ({ input, context }) => {
    const { id } = await findCohort(context, input.id);
    const assigned = await context.db.select().from(cohortInstructors).where(eq(cohortInstructors.cohortId, id));
    const items = (await instructorsOf(context)).map((one) => ({
      ...one,
      assigned: assigned.some(({ userId }) => userId === one.id),
    }));
    return { items };
  });

export const assignInstructor = procedure({
  access: ["cohorts.manage"],
  route: "PUT /cohorts/{id}/instructors/{userId}",
  summary: "Give an instructor a cohort, or take it away",
  audit: "cohort.instructor_changed",
})
  .input(instructorInput)
  .output(done)
  .handler(async ({ input: { id, userId, assigned }, context }) => {
    const { db } = context;
    const { id: cohortId } = await findCohort(context, id);
    const chosen = (await instructorsOf(context)).find((one) => one.id === userId);
    if (!assigned) {
      await db
        .delete(cohortInstructors)
        .where(and(eq(cohortInstructors.cohortId, cohortId), eq(cohortInstructors.userId, userId)));
    } else if (chosen) {
      if (!(await holds(context, cohortWithin(chosen, cohortId))))
        throw invalid("userId", `${chosen.name} is limited to other campuses or programs.`);
      await db.insert(cohortInstructors).values({ cohortId, userId }).onConflictDoNothing();
    } else {
      throw invalid("userId", "Please choose an instructor.");
    }
    context.about({ targetId: cohortId, userId });
    return DONE;
  });
