import type { SQL, SQLWrapper } from "drizzle-orm";
import { eq, sql } from "drizzle-orm";
import { campus, campusInput } from "~/features/school/setting-schemas";
import { byId, DONE, done } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import type { Scope } from "~/platform/server/context";
import { lockForEdit, mergeEdit } from "~/platform/server/edits";
import { conflict, found, invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { campuses, cohorts } from "./tables";
export const listCampuses = procedure({ access: "anyone", route: "GET /campuses", summary: "List the campuses" })
  .output(listOf(campus))
  .handler(async ({ context }) => {
    const items = await context.db.select().from(campuses).orderBy(campuses.name);
    return { items, total: items.length };
  });

export const saveCampus = procedure({
  access: ["school.manage"],
  route: "POST /campuses",
  summary: "Add or change a campus",
  audit: "campus.saved",
})
  .input(campusInput)
  .output(byId)
  .handler(async ({ input, context }) => {
    const { db } = context;
    await lockForEdit(context, "campuses");
    const all = await db.select().from(campuses);
    const stored = input.id ? found(all.filter(({ id }) => id === input.id)) : undefined;
    const { name, timeZone, address } = mergeEdit(input, stored);
    if (all.some((other) => other !== stored && other.name.toLowerCase() === name.toLowerCase()))
      throw conflict("Another campus has this name.", "name");
    const row = { name, timeZone, address: address || null };
    const write = stored
      ? db.update(campuses).set(row).where(eq(campuses.id, stored.id))
      : db.insert(campuses).values(row);
    const { id } = found(await write.returning());
    context.about({ targetId: id });
    return { id };
  });

export const deleteCampus = procedure({
  access: ["school.manage"],
  route: "DELETE /campuses/{id}",
  summary: "Delete a campus that has no cohort",
  audit: "campus.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    const { db } = context;
    found(await db.select().from(campuses).where(eq(campuses.id, id)).for("update"));
    if (await db.$count(cohorts, eq(cohorts.campusId, id)))
      throw conflict("This campus has cohorts. Give them another first.");
    await db.delete(campuses).where(eq(campuses.id, id));
    context.about({ targetId: id });
    return DONE;
  });

/** For a form that may name one, in the field `campusId`. It cannot be deleted before the caller commits. */
export async function checkCampus({ db }: Scope, id: string | null | undefined): Promise<void> {
  if (id && (await db.select().from(campuses).where(eq(campuses.id, id)).for("key share")).length === 0)
    throw invalid("campusId", "Please choose a campus.");
}

/** A condition on a column that names a cohort. */
export function atCampus(cohortId: SQLWrapper, campusId: string): SQL {
  return sql`${cohortId} in (select id from ${cohorts} where campus_id = ${campusId})`;
}

/** Where its classes keep their time: at its campus, or else at the school. */
export async function zoneOfCohort({ db }: Scope, cohortId: string): Promise<string> {
  const [own] = await db
    .select({ timeZone: campuses.timeZone })
    .from(cohorts)
    .innerJoin(campuses, eq(campuses.id, cohorts.campusId))
    .where(eq(cohorts.id, cohortId));
  return (own ?? (await readSettings(db))).timeZone;
}
