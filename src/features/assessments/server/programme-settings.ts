import { programmeSettings } from "~/features/school/programme-schemas";
import { EXTRA_PLACES, FIRST_EXTRA } from "~/features/school/server/programme-editing";
import { measures, programmes } from "~/features/school/server/tables";
import { listOf } from "~/platform/lists";
import { procedure } from "~/platform/server/procedure";
import { programmeAssessments } from "./tables";

export const listProgrammeSettings = procedure({
  access: ["admin"],
  route: "GET /programme-settings",
  summary: "List the programs with all that admins set",
})
  .output(listOf(programmeSettings))
  .handler(async ({ context: { db } }) => {
    const allMeasures = await db.select().from(measures).orderBy(measures.position);
    const assigned = await db.select().from(programmeAssessments);
    const items = (await db.select().from(programmes).orderBy(programmes.position)).map((row) => {
      const own = allMeasures.filter(({ programmeId }) => programmeId === row.id);
      return {
        ...row,
        skills: own.filter(({ kind }) => kind === "skill").map(({ label }) => label),
        extras: EXTRA_PLACES.map(
          (index) => own.find(({ position }) => position === FIRST_EXTRA + index)?.label ?? null,
        ),
        hasAssessment: assigned.some(({ programmeId }) => programmeId === row.id),
      };
    });
    return { items, total: items.length };
  });
