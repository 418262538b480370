import { and, eq } from "drizzle-orm";
import * as z from "zod";
import { users } from "~/features/accounts/server/tables";
import { isActive } from "~/features/accounts/server/users";
import { instructor, instructorInput } from "~/features/training/schemas";
import { byId, DONE, done } from "~/platform/fields";
import { invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { COHORT_STAFF, findCohort } from "./access";
import { cohortInstructors } from "./tables";

const isInstructor = and(eq(users.role, "instructor"), isActive);

export const listInstructors = procedure({
  access: COHORT_STAFF,
  route: "GET /cohorts/{id}/instructors",
  summary: "List the school's instructors, and whether each teaches this cohort",
})
  .input(byId)
  .output(z.object({ items: z.array(instructor) }))
  .handler(async ({ input, context }) => {
    const { id } = await findCohort(context, input.id);
    const rows = await context.db
      .select({ id: users.id, name: users.name, cohortId: cohortInstructors.cohortId })
      .from(users)
      .leftJoin(cohortInstructors, and(eq(cohortInstructors.userId, users.id), eq(cohortInstructors.cohortId, id)))
      .where(isInstructor)
      .orderBy(users.last, users.id);
    return { items: rows.map((row) => ({ ...row, assigned: row.cohortId !== null })) };
  });

export const assignInstructor = procedure({
  access: ["admin"],
  route: "PUT /cohorts/{id}/instructors/{userId}",
  summary: "Give an instructor a cohort, or take it away",
  audit: "cohort.instructor_changed",
})
  .input(instructorInput)
  .output(done)
  .handler(async ({ input: { id, userId, assigned }, context }) => {
    const { db } = context;
    const { id: cohortId } = await findCohort(context, id);
    if (!assigned) {
      await db
        .delete(cohortInstructors)
        .where(and(eq(cohortInstructors.cohortId, cohortId), eq(cohortInstructors.userId, userId)));
    } else if (await db.$count(users, and(eq(users.id, userId), isInstructor))) {
      await db.insert(cohortInstructors).values({ cohortId, userId }).onConflictDoNothing();
    } else {
      throw invalid("userId", "Please choose an instructor.");
    }
    context.about({ targetId: cohortId, userId });
    return DONE;
  });
