import { count, isNull } from "drizzle-orm";
import { candidates, demographics } from "~/features/candidates/server/tables";
import { makeUp, type Share } from "~/features/reports/schemas";
import { programmes } from "~/features/school/server/tables";
import { ANSWER_LABELS, NO_ANSWER_LABEL } from "~/features/talent/answer-labels";
import { procedure } from "~/platform/server/procedure";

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

export const getMakeUp = procedure({
  access: ["admin"],
  route: "GET /reports/make-up",
  summary: "Count everyone on record by ethnicity, veteran status, role, gender and program",
})
  .output(makeUp)
  .handler(async ({ context: { db } }) => {
    const { ethnicity, gender, veteran } = demographics;
    const { programmeId: course, available } = candidates;
    const [people, answered] = await Promise.all([
      db
        .select({ course, available, count: count() })
        .from(candidates)
        .where(isNull(candidates.erasedAt))
        .groupBy(course, available),
      // Erasure deletes a person's answers.
      db.select({ ethnicity, gender, veteran, count: count() }).from(demographics).groupBy(ethnicity, gender, veteran),
    ]);
    const answers = (key: "ethnicity" | "gender" | "veteran", labels: Record<string, string>): Share[] => {
      const given = sharesOf(answered, key, labels);
      return [...given, { label: NO_ANSWER_LABEL, count: Math.max(0, totalOf(people) - totalOf(given)) }];
    };
    const courses = await db.select().from(programmes).orderBy(programmes.position);
    return {
      diversity: answers("ethnicity", ANSWER_LABELS.diversity),
      veteran: answers("veteran", ANSWER_LABELS.veteran),
      role: sharesOf(people, "available", { true: "Available to employers", false: "In training" }),
      gender: answers("gender", ANSWER_LABELS.gender),
      courses: sharesOf(people, "course", Object.fromEntries(courses.map(({ id, name }) => [id, name]))),
    };
  });
