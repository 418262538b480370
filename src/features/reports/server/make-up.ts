import { count, isNull } from "drizzle-orm";
import { openAnswers } from "~/features/accounts/server/grants";
import { groupOfAnswer } from "~/features/candidates/demographics";
import { candidates, demographics } from "~/features/candidates/server/tables";
import { makeUp, type Share } from "~/features/reports/schemas";
import { programmes } from "~/features/school/server/tables";
import { answerLabels, NO_ANSWER_LABEL } from "~/features/talent/answer-labels";
import type { Question } from "~/features/talent/masking";
import { byQuestion } from "~/features/talent/masking";
import { poolOf } from "~/features/talent/server/cohort-totals";
import { publishedTotals } from "~/features/talent/server/tables";
import type { Scope } from "~/platform/server/context";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";

const totalOf = (groups: { count: number }[]): number => groups.reduce((sum, group) => sum + group.count, 0);

function sharesOf<Group extends { count: number }>(
  groups: Group[],
  key: keyof Group,
  labels: Record<string, string>,
): Share[] {
  return Object.entries(labels).map(([code, label]) => ({
    label,
    count: totalOf(groups.filter((group) => String(group[key]) === code)),
  }));
}

async function liveShares({ db }: Scope, everybody: number): Promise<Record<Question, Share[]>> {
  const { ethnicity: diversity, gender, veteran } = demographics;
  // Erasure deletes a person's answers.
  const answered = await db
    .select({ diversity, gender, veteran, count: count() })
    .from(demographics)
    .groupBy(diversity, gender, veteran);
  const { lists } = await readSettings(db);
  return byQuestion((question) => {
    const grouped = answered.map((row) => ({ group: groupOfAnswer(row[question]), count: row.count }));
    const given = sharesOf(grouped, "group", answerLabels(lists, question));
    return [...given, { label: NO_ANSWER_LABEL, count: Math.max(0, everybody - totalOf(given)) }];
  });
}

export const getMakeUp = procedure({
  access: ["reports.school"],
  route: "GET /reports/make-up",
  summary: "Count everyone on record by role and program, and students by ethnicity, veteran status and gender",
})
  .output(makeUp)
  .handler(async ({ context }) => {
    const { db } = context;
    const { programmeId: course, available } = candidates;
    const people = await db
      .select({ course, available, count: count() })
      .from(candidates)
      .where(isNull(candidates.erasedAt))
      .groupBy(course, available);
    const live = await openAnswers(context, "self_identification.figures_read");
    const answers = live
      ? await liveShares(context, totalOf(people))
      : poolOf("", await db.select().from(publishedTotals));
    const courses = await db.select().from(programmes).orderBy(programmes.position);
    return {
      ...answers,
      live,
      role: sharesOf(people, "available", { true: "Available to employers", false: "In training" }),

      courses: sharesOf(people, "course", Object.fromEntries(courses.map(({ id, name }) => [id, name]))),
    };
  });
