import { programmeSettings } from "~/features/school/programme-schemas";
import { measureLabels, positionOf } from "~/features/school/server/programmes";
import { measures, programmes } from "~/features/school/server/tables";
import { listOf } from "~/platform/lists";
import { procedure } from "~/platform/server/procedure";
import { programmeAssessments } from "./tables";

export const listProgrammeSettings = procedure({
  access: ["people.read"],
  route: "GET /programme-settings",
  summary: "List the programs with all that admins set",
})
  .output(listOf(programmeSettings))
  .handler(async ({ context: { db } }) => {
    const allMeasures = await db.select().from(measures).orderBy(measures.position);
    const assigned = await db.select().from(programmeAssessments);
    const items = (await db.select().from(programmes).orderBy(programmes.archived, programmes.position)).map((row) => {
      const own = allMeasures.filter(({ programmeId }) => programmeId === row.id);
      return {
        ...row,
        ...measureLabels(own),
        position: positionOf(row),
        hasAssessment: assigned.some(({ programmeId }) => programmeId === row.id),
      };
    });
    return { items, total: items.length };
  });
