import { count, eq, isNull, sql } from "drizzle-orm";
import { ETHNICITIES } from "~/features/candidates/labels";
import { candidates, demographics } from "~/features/candidates/server/tables";
import { makeUp, type Share } from "~/features/reports/schemas";
import { programmes } from "~/features/training/server/tables";
import { procedure } from "~/platform/server/procedure";

const { NotAnswer: _, ...ANSWERED_ETHNICITIES } = ETHNICITIES;

export const getMakeUp = procedure({
  access: ["admin"],
  route: "GET /reports/make-up",
  summary: "Count everyone on record by ethnicity, veteran status, role, gender and program",
})
  .output(makeUp)
  .handler(async ({ context: { db } }) => {
    const { ethnicity, gender, veteran } = demographics;
    const role = sql<string>`case when ${candidates.available} then 'CAS' else 'PT' end`;
    const groups = await db
      .select({ ethnicity, gender, veteran, role, course: candidates.programmeId, count: count() })
      .from(candidates)
      .leftJoin(demographics, eq(demographics.candidateId, candidates.id))
      .where(isNull(candidates.erasedAt))
      .groupBy(ethnicity, gender, veteran, candidates.available, candidates.programmeId);
    type Group = (typeof groups)[number];
    const total = (some: Group[]): number => some.reduce((sum, group) => sum + group.count, 0);
    const shares = (key: keyof Group, labels: Record<string, string>): Share[] =>
      Object.entries(labels).map(([code, label]) => ({
        label,
        count: total(groups.filter((group) => group[key] === code)),
      }));
    const answers = (key: keyof Group, labels: Record<string, string>): Share[] => [
      ...shares(key, labels),
      { label: "Not answered", count: total(groups.filter((group) => !(String(group[key]) in labels))) },
    ];
    const courses = await db.select().from(programmes).orderBy(programmes.position);
    return {
      diversity: answers("ethnicity", ANSWERED_ETHNICITIES),
      veteran: answers("veteran", { veteran: "Veteran", notVeteran: "Not a veteran" }),
      role: shares("role", { CAS: "Available to employers", PT: "In training" }),
      gender: answers("gender", { female: "Female", male: "Male" }),
      courses: shares("course", Object.fromEntries(courses.map(({ id, name }) => [id, name]))),
    };
  });
