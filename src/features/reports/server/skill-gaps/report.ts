import { RATINGS } from "~/features/interviews/labels";
import { type ReportFilters, reportFilters } from "~/features/reports/filters";
import { ratioColumns, rounded } from "~/features/reports/server/csv-columns";
import { selectionOf } from "~/features/reports/server/filters";
import { LOW_RATING } from "~/features/reports/skill-gaps/labels";
import {
  type RatingFigures,
  type SkillFigures,
  type SkillGapsReport,
  skillGapsReport,
} from "~/features/reports/skill-gaps/schemas";
import { programmes } from "~/features/school/server/tables";
import { ratioOf } from "~/platform/ratio";
import type { Scope } from "~/platform/server/context";
import { CSV_ROUTE, csvOf } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { countRatings, type RatingTally } from "./ratings";
import { countSkills, type SkillTally } from "./skills";

function skillsOf({ skills, students, requirements }: Omit<SkillTally, "programmeId">): SkillFigures[] {
  return skills
    .map(({ skill, asked, openings, have, earned }) => ({
      ...{ skill, openings },
      asked: ratioOf(asked, requirements),
      have: ratioOf(have, students),
      earned: ratioOf(earned, students),
      gap: students === 0 ? null : (asked * (students - have)) / (requirements * students),
    }))
    .sort(
      (a, b) => (b.gap ?? 0) - (a.gap ?? 0) || b.asked.numerator - a.asked.numerator || a.skill.localeCompare(b.skill),
    );
}

function ratingsOf(tallies: RatingTally[]): RatingFigures[] {
  return tallies
    .map(({ rating, given, points, low }) => ({ rating, points, mean: points / given, low: ratioOf(low, given) }))
    .sort((a, b) => a.mean - b.mean || b.low.numerator - a.low.numerator || a.rating.localeCompare(b.rating));
}

async function readSkillGaps(scope: Scope, filters: ReportFilters): Promise<SkillGapsReport> {
  const selection = await selectionOf(scope, filters);
  const chosen = await scope.db
    .select()
    .from(programmes)
    .where(selection.inProgramme(programmes.id))
    .orderBy(programmes.position);
  const [skills, ratings] = await Promise.all([countSkills(scope, selection, chosen), countRatings(scope, selection)]);
  return {
    programmes: chosen.flatMap(({ id, code, name }) =>
      skills
        .filter(({ programmeId }) => programmeId === id)
        .map((tally) => ({
          ...{ ...tally, course: code, name },
          skills: skillsOf(tally),
          ratings: ratingsOf(ratings.filter(({ programmeId }) => programmeId === id)),
        })),
    ),
  };
}

export const getSkillGaps = procedure({
  access: ["reports.school"],
  route: "GET /reports/skill-gaps",
  summary: "Skills asked for against skills held, and interview ratings; the dates select requirements and feedback",
})
  .input(reportFilters)
  .output(skillGapsReport)
  .handler(({ input, context }) => readSkillGaps(context, input));

interface Line {
  name: string;
  skill?: SkillFigures;
  rating?: RatingFigures;
}

export const exportSkillGaps = procedure({
  access: ["reports.school"],
  route: "GET /reports/skill-gaps/export",
  summary: "Export what employers miss, with a row per program and skill or rating",
  ...CSV_ROUTE,
})
  .input(reportFilters)
  .output(download)
  .handler(async ({ input, context }) => {
    const report = await readSkillGaps(context, input);
    return csvOf<Line>(
      "skill-gaps",
      {
        Program: ({ name }) => name,
        Skill: ({ skill }) => skill?.skill ?? null,
        ...ratioColumns<Line>("Requirements that ask", ({ skill }) => skill?.asked ?? null),
        Openings: ({ skill }) => skill?.openings ?? null,
        ...ratioColumns<Line>("Students who have it", ({ skill }) => skill?.have ?? null),
        ...ratioColumns<Line>("Students graded or tested in it", ({ skill }) => skill?.earned ?? null),
        Gap: ({ skill }) => rounded(skill?.gap),
        "Interview rating": ({ rating }) => (rating ? RATINGS[rating.rating] : null),
        "Sum of ratings": ({ rating }) => rating?.points ?? null,
        "Mean rating": ({ rating }) => rounded(rating?.mean),
        ...ratioColumns<Line>(`Rated ${LOW_RATING} or less`, ({ rating }) => rating?.low ?? null),
      },
      report.programmes.flatMap(({ name, skills, ratings }) => [
        ...skills.map((skill) => ({ name, skill })),
        ...ratings.map((rating) => ({ name, rating })),
      ]),
    );
  });
