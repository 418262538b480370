import { and, eq, ne } from "drizzle-orm";
import * as z from "zod";
import { users } from "~/features/accounts/server/tables";
import { isActive } from "~/features/accounts/server/users";
import { decisions } from "~/features/admissions/server/tables";
import { cohortEdit, cohortInput, instructor, instructorInput } from "~/features/training/schemas";
import { byId, DONE, done } from "~/platform/fields";
import { conflict, invalid } from "~/platform/server/errors";
import { publish } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { COHORT_STAFF, findCohort } from "./access";
import { freeSeats, lockCohort } from "./enrolments";
import { findProgramme } from "./programmes";
import { cohortEvents, cohortInstructors, cohorts, enrolments } from "./tables";

const NAME_TAKEN = "This program already has a cohort of that name.";

export const createCohort = procedure({
  access: ["admin"],
  route: "POST /cohorts",
  summary: "Add a cohort",
  audit: "cohort.created",
})
  .input(cohortInput)
  .output(byId)
  .handler(async ({ input: { course, lastRefundOn, ...details }, context }) => {
    const programme = await findProgramme(context, course);
    const [created] = await context.db
      .insert(cohorts)
      .values({ ...details, programmeId: programme.id, lastRefundOn: lastRefundOn ?? details.startsOn })
      .onConflictDoNothing()
      .returning({ id: cohorts.id });
    if (!created) throw conflict(NAME_TAKEN, "name");
    context.about({ targetId: created.id });
    return created;
  });

export const editCohort = procedure({
  access: ["admin"],
  route: "PUT /cohorts/{id}",
  summary: "Change a cohort's name, dates or seats; new seats go to its reserve list",
  audit: "cohort.edited",
})
  .input(cohortEdit)
  .output(done)
  .handler(async ({ input: { id, lastRefundOn, ...details }, context }) => {
    const { db } = context;
    const cohort = await lockCohort(context, (await findCohort(context, id)).id);
    const taken = cohort.capacity - (await freeSeats(context, cohort));
    if (details.capacity < taken) throw conflict(`${taken} seats are taken, so there cannot be fewer.`, "capacity");
    const namesake = and(
      eq(cohorts.programmeId, cohort.programmeId),
      eq(cohorts.name, details.name),
      ne(cohorts.id, id),
    );
    if (await db.$count(cohorts, namesake)) throw conflict(NAME_TAKEN, "name");
    await db
      .update(cohorts)
      .set({ ...details, lastRefundOn: lastRefundOn ?? details.startsOn })
      .where(eq(cohorts.id, id));
    await publish(context, "cohortEdited", { cohortId: id });
    context.about({ targetId: id });
    return DONE;
  });

export const deleteCohort = procedure({
  access: ["admin"],
  route: "DELETE /cohorts/{id}",
  summary: "Delete a cohort that nobody has been given a seat in",
  audit: "cohort.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    const { db } = context;
    await lockCohort(context, (await findCohort(context, id)).id);
    for (const table of [enrolments, decisions]) {
      if (await db.$count(table, eq(table.cohortId, id))) {
        throw conflict("People have been given seats in this cohort, and it is part of their history.");
      }
    }
    for (const table of [cohortEvents, cohortInstructors]) await db.delete(table).where(eq(table.cohortId, id));
    await db.delete(cohorts).where(eq(cohorts.id, id));
    context.about({ targetId: id });
    return DONE;
  });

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
