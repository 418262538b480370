import type { CaseSummary } from "~/features/admissions/queue-schemas";
import type { Cohort } from "~/features/school/schemas";

export function askedForAnotherCampus(
  { course, wantedCampusId }: CaseSummary,
  cohort: Pick<Cohort, "course" | "campusId">,
): boolean {
  return course === cohort.course && wantedCampusId !== null && wantedCampusId !== cohort.campusId;
}
