import { and, eq, isNotNull, ne } from "drizzle-orm";
import { guessMeasure, itemName, lacksRange, withheldTotals } from "~/features/moodle/grade-rules";
import { ITEM_TROUBLES } from "~/features/moodle/labels";
import { measures } from "~/features/school/server/tables";
import type { Scope } from "~/platform/server/context";
import type { Asked } from "~/platform/server/events";
import type { GradeReport } from "./functions";
import { tellAdmins } from "./notices";
import { moodleItems } from "./tables";

/** Notes the course's items, guessing a measure for each new one, and returns the mapping. */
export async function storeItems(
  scope: Scope,
  programmeId: string,
  courseId: number,
  report: GradeReport,
): Promise<Map<number, string | null>> {
  const { db } = scope;
  const own = eq(moodleItems.programmeId, programmeId);
  await db.delete(moodleItems).where(and(own, ne(moodleItems.courseId, courseId)));
  const reported = report.flatMap(({ gradeitems }) => gradeitems);
  // Moodle lists items only by student, so a course without students says nothing about them.
  if (report.length === 0) return new Map();
  const unscaled = new Set(reported.filter(lacksRange).map(({ id }) => id));
  const withheld = new Set(report.flatMap(({ gradeitems }) => withheldTotals(gradeitems).map(({ id }) => id)));
  const before = await db.select().from(moodleItems).where(own);
  const guessable = await db
    .select()
    .from(measures)
    .where(and(eq(measures.programmeId, programmeId), ne(measures.kind, "overall")));
  await db.update(moodleItems).set({ state: "missing" }).where(own);
  for (const [position, item] of [...new Map(reported.map((each) => [each.id, each])).values()].entries()) {
    const state = withheld.has(item.id) ? "withheld" : unscaled.has(item.id) ? "unscaled" : "read";
    const seen = { position, name: itemName(item), state } as const;
    await db
      .insert(moodleItems)
      .values({ ...seen, programmeId, courseId, itemId: item.id, measureId: guessMeasure(seen.name, guessable) })
      .onConflictDoUpdate({ target: [moodleItems.programmeId, moodleItems.itemId], set: seen });
  }
  // An admin's choice outlives its item, which may only be hidden for a while.
  await db.delete(moodleItems).where(and(own, eq(moodleItems.state, "missing"), eq(moodleItems.chosen, false)));
  const items = await db.select().from(moodleItems).where(own);
  for (const { itemId, name, state, measureId } of items) {
    const wasRead = before.some((known) => known.itemId === itemId && known.state === "read");
    if (!measureId || !wasRead || state === "read") continue;
    const subject = `“${name}” no longer comes from Moodle`;
    await tellAdmins(
      scope,
      {},
      subject,
      `${subject}, so the grades that it feeds may be out of date.`,
      ITEM_TROUBLES[state],
    );
  }
  return new Map(items.map(({ itemId, measureId }) => [itemId, measureId]));
}

/** The ids of the programme's measures that a pull may write. None when Moodle is not configured. */
export async function measuresFedByMoodle(
  { db, services }: Scope,
  { programmeId }: Asked<"fedMeasures">,
): Promise<string[]> {
  if (!services.config.moodle) return [];
  const rows = await db
    .selectDistinct({ measureId: moodleItems.measureId })
    .from(moodleItems)
    .where(
      and(eq(moodleItems.programmeId, programmeId), isNotNull(moodleItems.measureId), ne(moodleItems.state, "missing")),
    );
  return rows.flatMap(({ measureId }) => measureId ?? []);
}
