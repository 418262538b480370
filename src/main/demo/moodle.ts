import { eq } from "drizzle-orm";
import { moodleItems } from "~/features/moodle/server/tables";
import { measures, programmes } from "~/features/school/server/tables";
import type { Scope } from "~/platform/server/context";
import type { Draft } from "./draft";

/** Far from the ids of a real course, whose first pull then clears these items away. */
const FIRST_ITEM_ID = 2_000_000_000;

/** Grade items as a pull would leave them, so that the mapping can be tried without a Moodle. */
export async function addMoodleItems({ db }: Scope, draft: Draft): Promise<void> {
  for (const { id: programmeId, moodleCourseId: courseId } of await db.select().from(programmes)) {
    if (!courseId) continue;
    const sheet = await db
      .select()
      .from(measures)
      .where(eq(measures.programmeId, programmeId))
      .orderBy(measures.position);
    const items = [
      ...sheet
        .filter(({ kind }) => kind === "skill")
        .map(({ id, label }) => ({ name: `${label} project`, measureId: id })),
      { name: "Attendance" },
      { name: "Course total" },
    ];
    for (const [position, item] of items.entries()) {
      draft.add(moodleItems, { ...item, programmeId, courseId, position, itemId: FIRST_ITEM_ID + position });
    }
  }
}
