import type { ClassCohort } from "~/features/training/university-schemas";
import type { Filter } from "~/ui/lists/filters";
import { filterOf } from "~/ui/lists/filters";

/** Only the programmes and cohorts that the university has students in. */
export function classFilters(cohorts: ClassCohort[]): Filter[] {
  return [
    filterOf(
      "course",
      "Program",
      "All programs",
      Object.fromEntries(cohorts.map((row) => [row.course, row.courseName])),
    ),
    filterOf("cohortId", "Cohort", "All cohorts", Object.fromEntries(cohorts.map((row) => [row.id, row.name]))),
  ];
}
