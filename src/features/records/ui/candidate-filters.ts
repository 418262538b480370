import type { Organization } from "~/features/accounts/views";
import { CANDIDATE_ROLES, EXAM_FLAGS } from "~/features/candidates/labels";
import { STAGES } from "~/features/candidates/stages";
import type { Cohort, Programme } from "~/features/school/schemas";
import { programmeFilter } from "~/features/school/ui/programme-options";
import { type Option, optionsOf } from "~/ui/forms/fields";
import type { Filter } from "~/ui/lists/filters";
import { filterOf, PAGE_SIZE_FILTER } from "~/ui/lists/filters";
import type { RareFilter } from "~/ui/lists/more-filters";

export interface Choices {
  programmes: Programme[];
  cohorts: Cohort[];
  universities: Organization[];
}

const ROLE_LABELS: Record<keyof typeof CANDIDATE_ROLES, string> = {
  PT: `${CANDIDATE_ROLES.PT} (PT)`,
  CAS: `${CANDIDATE_ROLES.CAS} (CAS)`,
};

export function universityOptions(universities: Organization[]): Option[] {
  return universities.map(({ id, name }) => ({ value: id, label: name }));
}

export function candidateFilters({ programmes, cohorts, universities }: Choices): {
  filters: Filter[];
  more: RareFilter[];
} {
  const cohortNames = Object.fromEntries(cohorts.map(({ id, name, courseName }) => [id, `${name} · ${courseName}`]));
  const universityNames = Object.fromEntries(universities.map(({ id, name }) => [id, name]));
  const largerPages = optionsOf({ 50: "50 per page", 100: "100 per page" });
  return {
    filters: [programmeFilter(programmes), filterOf("stage", "Stage", "All stages", STAGES)],
    more: [
      filterOf("role", "Role", "All roles", ROLE_LABELS),
      filterOf("examFlag", "Assessment", "All results", EXAM_FLAGS),
      filterOf("cohortId", "Cohort", "All cohorts", cohortNames),
      filterOf("universityId", "University", "Linked or not", { none: "Not linked", ...universityNames }),
      { name: "minGrade", label: "Minimum grade", max: 100 },
      {
        name: "sort",
        label: "Order",
        options: optionsOf({ newest: "Newest first", name: "By last name", grade: "By grade" }),
      },
      { ...PAGE_SIZE_FILTER, options: [...PAGE_SIZE_FILTER.options, ...largerPages] },
    ],
  };
}
