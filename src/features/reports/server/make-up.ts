import { count, isNull } from "drizzle-orm";
import { ETHNICITIES } from "~/features/candidates/labels";
import { candidates, demographics } from "~/features/candidates/server/tables";
import { makeUp, type Share } from "~/features/reports/schemas";
import { programmes } from "~/features/training/server/tables";
import { procedure } from "~/platform/server/procedure";

const { NotAnswer: _, ...ANSWERED_ETHNICITIES } = ETHNICITIES;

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
      return [...given, { label: "Not answered", count: Math.max(0, totalOf(people) - totalOf(given)) }];
    };
    const courses = await db.select().from(programmes).orderBy(programmes.position);
    return {
      diversity: answers("ethnicity", ANSWERED_ETHNICITIES),
      veteran: answers("veteran", { veteran: "Veteran", notVeteran: "Not a veteran" }),
      role: sharesOf(people, "available", { true: "Available to employers", false: "In training" }),
      gender: answers("gender", { female: "Female", male: "Male" }),
      courses: sharesOf(people, "course", Object.fromEntries(courses.map(({ id, name }) => [id, name]))),
    };
  });
