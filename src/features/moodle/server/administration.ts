import { eq, or } from "drizzle-orm";
import * as z from "zod";
import { findUser } from "~/features/accounts/server/users";
import { connectionReport, courseInput, mappingInput, roleInput, sendInput } from "~/features/moodle/schemas";
import { findProgramme, measuresOf, setCourse } from "~/features/school/server/programmes";
import { DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import type { MoodleConfig } from "~/platform/server/config";
import type { Scope } from "~/platform/server/context";
import { updateRows } from "~/platform/server/database/bulk";
import { partsToWrite } from "~/platform/server/edits";
import { conflict, invalid } from "~/platform/server/errors";
import type { Events } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { saveSettings } from "~/platform/server/settings";
import { dueAnAccount } from "./claims";
import { testConnection } from "./connection-test";
import { requestMoodlePull } from "./pull";
import { knownToMoodle, syncMatching } from "./sync";
import { moodleItems, moodlePulls } from "./tables";

export function requireMoodle({ services }: Scope): MoodleConfig {
  const { moodle } = services.config;
  if (!moodle) throw conflict(t`Moodle is not connected. Set MOODLE_URL and MOODLE_TOKEN, and restart.`);
  return moodle;
}

export const testMoodle = procedure({
  access: ["school.manage"],
  route: "POST /moodle/test",
  summary:
    "Test the token, its functions and permissions, the courses and Moodle's mail, with a trial account that is then deleted",
})
  .output(connectionReport)
  .handler(async ({ context }) => {
    const scope = { ...context, moodle: requireMoodle(context) };
    return { findings: await testConnection(scope, (await findUser(context, context.actor.id)).email) };
  });

export const pullMoodleGrades = procedure({
  access: ["school.manage"],
  route: "POST /moodle/pull",
  summary: "Queue a pull of every program's grades",
  audit: "moodle.pull_requested",
})
  .output(done)
  .handler(async ({ context }) => {
    requireMoodle(context);
    await requestMoodlePull(context);
    return DONE;
  });

export const sendToMoodle = procedure({
  access: ["school.manage"],
  route: "POST /moodle/accounts",
  summary: "Queue accounts for the students of running and coming cohorts, and a check of those that exist",
  audit: "moodle.students_sent",
})
  .input(sendInput)
  .output(z.object({ queued: z.int() }))
  .handler(async ({ input, context }) => {
    requireMoodle(context);
    const which = input.withoutSeat ? undefined : or(knownToMoodle, await dueAnAccount(context, "withSeat"));
    return { queued: await syncMatching(context, which) };
  });

export const setMoodleRole = procedure({
  access: ["school.manage"],
  route: "PUT /moodle/role",
  summary: "Set the role in which students are enrolled from now on",
  audit: "moodle.role_set",
})
  .input(roleInput)
  .output(done)
  .handler(async ({ input, context }) => {
    await saveSettings(context.db, { moodleRoleId: input.roleId });
    return DONE;
  });

export async function followCourseChange(scope: Scope, { programmeId }: Events["courseChanged"]): Promise<void> {
  await scope.db.delete(moodleItems).where(eq(moodleItems.programmeId, programmeId));
  await scope.db.delete(moodlePulls).where(eq(moodlePulls.programmeId, programmeId));
  await syncMatching(scope, knownToMoodle);
  await requestMoodlePull(scope);
}

export const setMoodleCourse = procedure({
  access: ["school.manage"],
  route: "PUT /moodle/programmes/{course}",
  summary: "Set a program's Moodle course; another course starts with a new mapping",
  audit: "moodle.course_set",
})
  .input(courseInput)
  .output(done)
  .handler(async ({ input: { course, courseId = null }, context }) => {
    const { id, moodleCourseId } = await findProgramme(context, course);
    context.about({ targetId: id });
    if (courseId === moodleCourseId) return DONE;
    await setCourse(context, id, courseId);
    return DONE;
  });

export const saveMoodleMapping = procedure({
  access: ["school.manage"],
  route: "PUT /moodle/programmes/{course}/mapping",
  summary: "Choose the measure that each of the named grade items feeds, and pull again",
  audit: "moodle.mapping_saved",
})
  .input(mappingInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { db } = context;
    const { id: programmeId } = await findProgramme(context, input.course);
    context.about({ targetId: programmeId });
    const own = await measuresOf(context, programmeId);
    const known = await db
      .select()
      .from(moodleItems)
      .where(eq(moodleItems.programmeId, programmeId))
      .for("no key update");
    const storedOf = (itemId: number) => known.find((item) => item.itemId === itemId);
    const places = input.items.map(({ itemId }, place) => ({
      name: `items[${place}]`,
      itemId,
      item: storedOf(itemId),
    }));
    const written = partsToWrite(
      input,
      Object.fromEntries(places.map(({ name, itemId, item }) => [name, { itemId, measureId: item?.measureId }])),
      Object.fromEntries(places.map(({ name, item }) => [name, `measure for ${item?.name}`])),
    );
    const rows = input.items.map(({ itemId, measureId = null }, index) => {
      if (!known.some((item) => item.itemId === itemId))
        throw conflict("The course's grade items have changed. Please load the page again.");
      if (measureId && !own.some(({ id }) => id === measureId))
        throw invalid(`items[${index}].measureId`, "Please choose one of this program's measures.");
      const wanted = written.includes(`items[${index}]`) ? measureId : (storedOf(itemId)?.measureId ?? null);
      return { programmeId, itemId, measureId: wanted, chosen: true };
    });
    await updateRows(db, moodleItems, ["programmeId", "itemId"], rows);
    await requestMoodlePull(context);
    return DONE;
  });

export async function forgetCourse({ db }: Scope, { programmeId }: Events["programmeDeleting"]): Promise<void> {
  await db.delete(moodleItems).where(eq(moodleItems.programmeId, programmeId));
  await db.delete(moodlePulls).where(eq(moodlePulls.programmeId, programmeId));
}
