import { and, desc, eq, inArray, sql } from "drizzle-orm";
import { byForm, dropOff, pagesReached } from "~/features/admissions/form-schemas";
import { findProgramme } from "~/features/school/server/programmes";
import { DONE, done } from "~/platform/fields";
import { idsOf } from "~/platform/grouping";
import { listOf } from "~/platform/lists";
import { isAnyOf } from "~/platform/server/database/bulk";
import { found, notFound } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { classroomLimit } from "~/platform/server/rate-limit";
import { ofForm } from "./forms";
import { formPageCounts, formVersions } from "./tables";
// At which page of a form people give up. Only counts are kept.

export const countFormPages = procedure({
  access: "anyone",
  route: "POST /application-forms/{id}/pages",
  summary: "Count a form as having got through these pages, from 0. The one after the last means that it was sent",
  limit: classroomLimit("form-pages"),
})
  .input(pagesReached)
  .output(done)
  .handler(async ({ input: { id: formId, from, to }, context: { db } }) => {
    const { pages } = found(await db.select().from(formVersions).where(eq(formVersions.id, formId)));
    if (from > to || to > pages.length) throw notFound();
    await db
      .insert(formPageCounts)
      .values(Array.from({ length: to - from + 1 }, (_, index) => ({ formId, page: from + index, count: 1 })))
      .onConflictDoUpdate({
        target: [formPageCounts.formId, formPageCounts.page],
        set: { count: sql`${formPageCounts.count} + 1` },
      });
    return DONE;
  });

export const getDropOff = procedure({
  access: ["admissions.setup"],
  route: "GET /programmes/{course}/forms/{track}/drop-off",
  summary: "Say at which page people give up, for the latest five versions of a form that anybody has begun",
})
  .input(byForm)
  .output(listOf(dropOff))
  .handler(async ({ input: { course, track }, context }) => {
    const { db } = context;
    const { id: programmeId } = await findProgramme(context, course);
    const begun = inArray(formVersions.id, db.select({ id: formPageCounts.formId }).from(formPageCounts));
    const versions = await db
      .select()
      .from(formVersions)
      .where(and(ofForm(formVersions, { programmeId, track }), begun))
      .orderBy(desc(formVersions.number))
      .limit(5);
    const counts = await db
      .select()
      .from(formPageCounts)
      .where(isAnyOf(formPageCounts.formId, idsOf(versions)));
    const items = versions.map(({ id, number: version, pages, createdAt: since }) => {
      const reached = (page: number): number =>
        counts.find((row) => row.formId === id && row.page === page)?.count ?? 0;
      return {
        ...{ version, since, sent: reached(pages.length) },
        pages: pages.map(({ title }, page) => ({
          title,
          reached: reached(page),
          gaveUp: Math.max(0, reached(page) - reached(page + 1)),
        })),
      };
    });
    return { items, total: items.length };
  });
