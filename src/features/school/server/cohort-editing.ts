import { and, eq, ne } from "drizzle-orm";
import { cohortWithin, holds, OUT_OF_REACH, placeWithin } from "~/features/accounts/server/reach";
import { cohortEdit, cohortInput, cohortParts } from "~/features/school/schemas";
import { byId, DONE, done } from "~/platform/fields";
import type { ActorScope } from "~/platform/server/context";
import { checked, emptiedOrKept, mergeEdit } from "~/platform/server/edits";
import { conflict, forbidden, found } from "~/platform/server/errors";
import { publish } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { checkCampus } from "./campuses";
import type { CohortRow } from "./cohorts";
import { lockCohorts } from "./cohorts";
import { findOffered } from "./programmes";
import { cohorts } from "./tables";

declare module "~/platform/server/events" {
  interface Events {
    /** Its row is about to take these values, and is locked. A handler may refuse. */
    cohortChanging: CohortRow;
    /** Its row is about to go, and is locked. A handler removes what hangs on it, or refuses. */
    cohortDeleting: { cohortId: string };
  }
}

const NAME_TAKEN = "This program already has a cohort of that name.";

async function checkPlace(scope: ActorScope, programmeId: string, campusId: string | null): Promise<void> {
  await checkCampus(scope, campusId);
  if (scope.actor.limits && !(await holds(scope, placeWithin(scope.actor, programmeId, campusId))))
    throw forbidden(OUT_OF_REACH);
}

export const createCohort = procedure({
  access: ["cohorts.manage"],
  route: "POST /cohorts",
  summary: "Add a cohort",
  audit: "cohort.created",
})
  .input(cohortInput)
  .output(byId)
  .handler(async ({ input: { course, lastRefundOn, ...details }, context }) => {
    const programme = await findOffered(context, course);
    await checkPlace(context, programme.id, details.campusId ?? null);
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
  access: ["cohorts.manage"],
  route: "PUT /cohorts/{id}",
  summary: "Change a cohort's name, dates or seats; new seats go to its reserve list",
  audit: "cohort.edited",
})
  .input(cohortEdit)
  .output(done)
  .handler(async ({ input, context }) => {
    const { db } = context;
    const cohort = found(
      await lockCohorts(context, and(eq(cohorts.id, input.id), cohortWithin(context.actor, cohorts.id))),
    );
    const labels = { startsOn: "first day", endsOn: "last day", lastRefundOn: "last refund date", capacity: "seats" };
    const { id, lastRefundOn, ...details } = checked(cohortEdit, mergeEdit(input, cohortParts(cohort), labels));
    const { campusId = cohort.campusId } = emptiedOrKept(input, details, "campusId");
    await checkPlace(context, cohort.programmeId, campusId);
    const changed = {
      ...cohort,
      ...details,
      campusId: details.campusId === null ? null : campusId,
      lastRefundOn: lastRefundOn ?? details.startsOn,
    };
    await publish(context, "cohortChanging", changed);
    const namesake = and(
      eq(cohorts.programmeId, cohort.programmeId),
      eq(cohorts.name, details.name),
      ne(cohorts.id, id),
    );
    if (await db.$count(cohorts, namesake)) throw conflict(NAME_TAKEN, "name");
    await db.update(cohorts).set(changed).where(eq(cohorts.id, id));

    context.about({ targetId: id });
    return DONE;
  });

export const deleteCohort = procedure({
  access: ["cohorts.manage"],
  route: "DELETE /cohorts/{id}",
  summary: "Delete a cohort that nobody has been given a seat in",
  audit: "cohort.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    const { db } = context;
    found(await lockCohorts(context, and(eq(cohorts.id, id), cohortWithin(context.actor, cohorts.id))));
    await publish(context, "cohortDeleting", { cohortId: id });
    await db.delete(cohorts).where(eq(cohorts.id, id));
    context.about({ targetId: id });
    return DONE;
  });
