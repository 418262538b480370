import { eq, sql } from "drizzle-orm";
import type { ProgrammeInput } from "~/features/school/programme-schemas";
import type { TransactionScope } from "~/platform/server/context";
import { updateRow } from "~/platform/server/database/rows";
import { conflict } from "~/platform/server/errors";
import { ask, publish } from "~/platform/server/events";
import { EXTRA_PLACES, FIRST_EXTRA, measuresOf } from "./programmes";
import { measures } from "./tables";

declare module "~/platform/server/events" {
  interface Questions {
    isGraded(measure: { measureId: string }): boolean;
  }
  interface Events {
    /** Overall grades in this programme may have changed. */
    skillsWeighed: { programmeId: string };
  }
}

type Row = typeof measures.$inferSelect;

async function dropMeasure(scope: TransactionScope, { id, label }: Row, field: string): Promise<void> {
  // Waits for a grade that is being entered.
  await scope.db.select().from(measures).where(eq(measures.id, id)).for("update");
  if ((await ask(scope, "isGraded", { measureId: id })).includes(true))
    throw conflict(`${label} has grades, or has had some, so it can be renamed but not removed.`, field);
  await scope.db.delete(measures).where(eq(measures.id, id));
}

/** A list with a gap may be sent again after the gap has closed, so there a known name stays with its own skill. */
function skillMeant(stored: Row[], skills: ProgrammeInput["skills"], place: number): Row | undefined {
  if (skills.slice(0, skills.findLastIndex(Boolean)).every(Boolean)) return stored[place];
  const isFree = (row: Row, at: number): boolean => at === place && !skills.includes(row.label);
  return stored.find(({ label }) => label === skills[place]) ?? stored.find(isFree);
}

/** A skill or further measure is known by its place. The skills close up behind one that is removed. */
export async function saveMeasures(
  scope: TransactionScope,
  programmeId: string,
  { skills, weights = [], extras }: Pick<ProgrammeInput, "skills" | "weights" | "extras">,
): Promise<void> {
  const stored = await measuresOf(scope, programmeId);
  const at = (position: number): Row | undefined => stored.find((row) => row.position === position);
  const storedSkills = stored.filter(({ kind }) => kind === "skill");
  const named = skills.flatMap((label, place) => {
    const row = skillMeant(storedSkills, skills, place);
    return label ? [{ row, label, weight: weights[place] ?? row?.weight ?? 1 }] : [];
  });
  for (const row of storedSkills)
    if (!named.some((skill) => skill.row === row)) await dropMeasure(scope, row, "skills");
  for (const place of EXTRA_PLACES) {
    const row = at(FIRST_EXTRA + place);
    if (row && !extras[place]) await dropMeasure(scope, row, `extras[${place}]`);
  }
  const wanted = [
    { row: at(0), label: "Overall", weight: 1, kind: "overall", position: 0 } as const,
    ...named.map((skill, index) => ({ ...skill, kind: "skill", position: index + 1 }) as const),
    ...extras.flatMap((label, place) =>
      label
        ? [{ row: at(FIRST_EXTRA + place), label, weight: 1, kind: "extra", position: FIRST_EXTRA + place } as const]
        : [],
    ),
  ];
  // Out of each other's way, since no two may share a place.
  await scope.db.update(measures).set({ position: sql`-1 - position` }).where(eq(measures.programmeId, programmeId));
  for (const { row, ...values } of wanted) {
    if (row) await updateRow(scope.db, measures, row.id, values);
    else await scope.db.insert(measures).values({ ...values, programmeId });
  }
  if (named.some(({ row, weight }) => row && row.weight !== weight))
    await publish(scope, "skillsWeighed", { programmeId });
}
