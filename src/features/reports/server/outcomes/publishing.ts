import { isDeepStrictEqual } from "node:util";
import { and, eq, not, sql } from "drizzle-orm";
import * as z from "zod";
import {
  isTooSmallToPublish,
  MIN_PUBLISHED_PAY_REPORTS,
  TOO_SMALL_TO_PUBLISH,
} from "~/features/reports/outcomes/labels";
import {
  byCohort,
  type PublishedCohort,
  publishedCohort,
  type ReportedCohort,
} from "~/features/reports/outcomes/schemas";
import { selectionOf } from "~/features/reports/server/filters";
import { publishedOutcomes } from "~/features/reports/server/tables";
import { cohorts, programmes } from "~/features/school/server/tables";
import { DONE, done, optionalText } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import type { Scope } from "~/platform/server/context";
import { conflict, found } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { type CountedCohort, countOutcomes } from "./figures";

const THOUSAND_DOLLARS = 100_000;

/** A median is often one person's exact pay, so it is rounded, and withheld for a small group. */
function forPublic({ running: _, stillEnrolled: __, ...cohort }: CountedCohort, asOf: string): PublishedCohort {
  const { medianPayCents: median, payReported } = cohort;
  const shown = median !== null && payReported.numerator >= MIN_PUBLISHED_PAY_REPORTS;
  return { ...cohort, asOf, medianPayCents: shown ? Math.round(median / THOUSAND_DOLLARS) * THOUSAND_DOLLARS : null };
}

export async function withPublication({ db }: Scope, cohorts: CountedCohort[]): Promise<ReportedCohort[]> {
  const published = new Map((await db.select().from(publishedOutcomes)).map((row) => [row.cohortId, row.figures]));
  return cohorts.map((cohort) => {
    const shown = published.get(cohort.id);
    const publicationDiffers =
      shown !== undefined &&
      !isDeepStrictEqual({ ...shown, courseName: cohort.courseName }, forPublic(cohort, shown.asOf));
    return { ...cohort, publishedOn: shown?.asOf ?? null, publicationDiffers };
  });
}

export async function publishCohort(scope: Scope, cohortId: string): Promise<PublishedCohort> {
  const selection = await selectionOf(scope, { cohortId });
  const cohort = found((await countOutcomes(scope, selection)).cohorts);
  if (cohort.running) throw conflict("This cohort is not over yet.");
  if (cohort.graduation.denominator === 0) throw conflict("Nobody was enrolled past this cohort's last refund date.");
  if (isTooSmallToPublish(cohort)) throw conflict(TOO_SMALL_TO_PUBLISH);
  const figures = forPublic(cohort, selection.today);
  await scope.db
    .insert(publishedOutcomes)
    .values({ cohortId, figures })
    .onConflictDoUpdate({ target: publishedOutcomes.cohortId, set: { figures } });
  return figures;
}

export const publishOutcomes = procedure({
  access: ["website.manage"],
  route: "PUT /published-outcomes/{cohortId}",
  summary: "Publish a cohort's outcomes as they are today, in place of any published before",
  audit: "outcomes.published",
})
  .input(byCohort)
  .output(publishedCohort)
  .handler(async ({ input: { cohortId }, context }) => {
    context.about({ targetId: cohortId });
    return publishCohort(context, cohortId);
  });

export const withdrawOutcomes = procedure({
  access: ["website.manage"],
  route: "DELETE /published-outcomes/{cohortId}",
  summary: "Take a cohort's outcomes off the site",
  audit: "outcomes.withdrawn",
})
  .input(byCohort)
  .output(done)
  .handler(async ({ input: { cohortId }, context }) => {
    await context.db.delete(publishedOutcomes).where(eq(publishedOutcomes.cohortId, cohortId));
    context.about({ targetId: cohortId });
    return DONE;
  });

export const listPublishedOutcomes = procedure({
  access: "anyone",
  route: "GET /published-outcomes",
  summary: "The cohorts' outcomes that the school has published, latest first",
})
  .input(z.object({ course: optionalText() }).prefault({}))
  .output(listOf(publishedCohort))
  .handler(async ({ input, context: { db } }) => {
    const { figures } = publishedOutcomes;
    const rows = await db
      .select({ figures, courseName: programmes.name })
      .from(publishedOutcomes)
      .innerJoin(cohorts, eq(cohorts.id, publishedOutcomes.cohortId))
      .innerJoin(programmes, eq(programmes.id, cohorts.programmeId))
      .where(and(not(programmes.archived), input.course ? eq(programmes.code, input.course) : undefined))
      .orderBy(sql`${figures} ->> 'endsOn' desc, ${figures} ->> 'courseName', ${figures} ->> 'name'`);
    const items = rows
      .map((row) => ({ ...row.figures, courseName: row.courseName }))
      .filter((cohort) => !isTooSmallToPublish(cohort));
    return { items, total: items.length };
  });
