import { findProgramme } from "~/features/school/server/programmes";
import { measures } from "~/features/school/server/tables";
import { shortfallsOf } from "~/features/training/attendance/rules";
import { standards, standardsInput } from "~/features/training/attendance/schemas";
import { COHORT_STAFF } from "~/features/training/server/access";
import type { Enrolment } from "~/features/training/server/enrolments";
import { overallOf, readSeatGrades } from "~/features/training/server/marks";
import { programmeStandards } from "~/features/training/server/tables";
import { DONE, done } from "~/platform/fields";
import { idsOf } from "~/platform/grouping";
import type { Scope } from "~/platform/server/context";
import { upsertRow } from "~/platform/server/database/rows";
import { lockForEdit, mergeEdit } from "~/platform/server/edits";
import { procedure } from "~/platform/server/procedure";
import { readAttendance, readStandards } from "./hours";
export const getStandards = procedure({
  access: COHORT_STAFF,
  route: "GET /programmes/{course}/standards",
  summary: "Read a program's thresholds for falling behind and for graduating",
})
  .input(standardsInput.pick({ course: true }))
  .output(standards)
  .handler(async ({ input, context }) =>
    (await readStandards(context))((await findProgramme(context, input.course)).id),
  );

export const setStandards = procedure({
  access: ["school.manage"],
  route: "PUT /programmes/{course}/standards",
  summary: "Set a program's thresholds for falling behind and for graduating, and how excused hours count",
  audit: "standards.set",
})
  .input(standardsInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { id: programmeId } = await findProgramme(context, input.course);
    context.about({ targetId: programmeId });
    await lockForEdit(context, `standards ${programmeId}`);
    const stored = {
      graduateAttendance: undefined,
      graduateGrade: undefined,
      ...(await readStandards(context))(programmeId),
    };
    await upsertRow(context.db, programmeStandards, [programmeStandards.programmeId], {
      programmeId,
      standards: standards.parse(mergeEdit(input, stored)),
    });
    return DONE;
  });

/** By enrolment. */
export async function readShortfalls(scope: Scope, seats: Enrolment[]): Promise<Map<string, string[]>> {
  const [attendance, standardsOf, gradeOf] = [
    await readAttendance(scope, seats),
    await readStandards(scope),
    await readSeatGrades(scope, idsOf(seats)),
  ];
  const sheets = await scope.db.select().from(measures).orderBy(measures.position);
  return new Map(
    seats.map(({ id, candidateId, programmeId }) => {
      const overall = overallOf(
        sheets.filter((measure) => measure.programmeId === programmeId),
        gradeOf,
        candidateId,
      );
      return [id, shortfallsOf(attendance.get(id), overall, standardsOf(programmeId))];
    }),
  );
}
