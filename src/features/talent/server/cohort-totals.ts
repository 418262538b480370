import { countDistinct, desc, eq } from "drizzle-orm";
import { programmes } from "~/features/school/server/tables";
import { NOT_SHOWN } from "~/features/talent/labels";
import { addCounts, byQuestion, totalOf } from "~/features/talent/masking";
import { type CohortTotals, cohortTotals } from "~/features/talent/schemas";
import { notReleased } from "~/features/training/server/enrolments";
import { enrolments } from "~/features/training/server/tables";
import { procedure } from "~/platform/server/procedure";
import { publishedTotals } from "./tables";

export function poolOf(label: string, batches: (typeof publishedTotals.$inferSelect)[]): CohortTotals["pools"][number] {
  const people = batches.reduce((sum, batch) => sum + batch.people, 0);
  const shares = byQuestion((question) => {
    const shown = addCounts(batches.map((batch) => batch.shown[question]));
    const groups = Object.entries(shown).sort(([one], [other]) => one.localeCompare(other));
    return [...groups, [NOT_SHOWN, people - totalOf(shown)] as const].flatMap(([label, count]) =>
      count > 0 ? { label, count } : [],
    );
  });
  return { label, people, ...shares };
}

export const getCohortTotals = procedure({
  access: ["employer", "hr", "university"],
  route: "GET /cohort-totals",
  summary: "Count students by program, and read the frozen and masked demographic totals",
})
  .output(cohortTotals)
  .handler(async ({ context: { db, actor } }) => {
    if (!actor.organizationApproved) return { enrolment: [], pools: [] };
    const enrolment = await db
      .select({ label: programmes.name, count: countDistinct(enrolments.candidateId) })
      .from(enrolments)
      .innerJoin(programmes, eq(programmes.id, enrolments.programmeId))
      .where(notReleased)
      .groupBy(programmes.id)
      .orderBy(programmes.position);
    const rows = await db
      .select({ batch: publishedTotals, name: programmes.name })
      .from(publishedTotals)
      .innerJoin(programmes, eq(programmes.id, publishedTotals.programmeId))
      .orderBy(desc(publishedTotals.year), programmes.position);
    const batches = rows.map(({ batch, name }) => ({ ...batch, label: `${name}, ${batch.year}` }));
    const pools = [...new Set(batches.map(({ label }) => label))].map((label) =>
      poolOf(
        label,
        batches.filter((batch) => batch.label === label),
      ),
    );
    return { enrolment, pools: pools.length > 1 ? [poolOf("All programs and years", batches), ...pools] : pools };
  });
