import type { ListedColleague } from "~/features/accounts/role-schemas";
import type { Organization } from "~/features/accounts/views";
import { CANDIDATE_ROLES, EXAM_FLAGS } from "~/features/candidates/labels";
import { STAGES } from "~/features/candidates/stages";
import { colleagueOptions } from "~/features/desk/ui/colleagues";
import { choicesOf, YES_OR_NO } from "~/features/school/field-choices";
import type { FieldType } from "~/features/school/field-kinds";
import type { OwnField } from "~/features/school/field-schemas";
import type { Programme } from "~/features/school/schemas";
import type { Campus } from "~/features/school/setting-schemas";
import { campusFilters, programmeFilter } from "~/features/school/ui/cohort-options";
import type { CohortChoice } from "~/features/training/schemas";
import { labelsOf } from "~/platform/choices";
import { uses } from "~/platform/parts";
import type { Permission, Rights } from "~/platform/permissions";
import type { School } from "~/platform/schemas";
import type { Option } from "~/ui/forms/fields";
import type { Filter } from "~/ui/lists/filters";
import { filterOf } from "~/ui/lists/filters";
import type { RareFilter } from "~/ui/lists/more-filters";

export interface Choices {
  programmes: Programme[];
  cohorts: CohortChoice[];
  universities: Organization[];
  colleagues: ListedColleague[];
}

const ROLE_LABELS: Record<keyof typeof CANDIDATE_ROLES, string> = {
  PT: `${CANDIDATE_ROLES.PT} (PT)`,
  CAS: `${CANDIDATE_ROLES.CAS} (CAS)`,
};

export function universityOptions(universities: Organization[]): Option[] {
  return universities.map(({ id, name }) => ({ value: id, label: name }));
}

const RANGES: Partial<Record<FieldType, string>> = { number: "5, or 5..10", date: "2026-01-01..2026-06-30" };

function fieldFilter(field: OwnField): RareFilter {
  const [name, { label, type }] = [`field[${field.key}]`, field];
  const choices = type === "file" ? YES_OR_NO : choicesOf(field);
  return choices.length > 0
    ? filterOf(name, label, "Any", labelsOf(choices))
    : { name, label, type: "search", placeholder: RANGES[type] ?? "" };
}

export function candidateFilters(
  {
    programmes,
    cohorts,
    universities,
    campuses,
    fields,
    colleagues,
    languages,
    limits,
    ...usage
  }: Choices &
    Pick<School, "languages" | "unusedParts"> &
    Pick<Rights, "limits"> & { campuses: Campus[]; fields: OwnField[] },
  may: (permission: Permission) => boolean,
): {
  filters: Filter[];
  more: RareFilter[];
} {
  const cohortNames = Object.fromEntries(cohorts.map(({ id, name, courseName }) => [id, `${name} · ${courseName}`]));
  const universityNames = Object.fromEntries(universities.map(({ id, name }) => [id, name]));
  const { assessed: _, ...unassessed } = STAGES;
  const owners = Object.fromEntries(
    colleagueOptions(colleagues, "people.read").map(({ value, label }) => [value, label]),
  );
  return {
    filters: [
      programmeFilter(programmes),
      filterOf("stage", "Stage", "All stages", uses(usage, "assessments") ? STAGES : unassessed),
      filterOf("ownerId", "Owner", "Any owner", { me: "Mine", none: "No owner", ...owners }),
    ],
    more: [
      filterOf("role", "Availability", "Available or not", ROLE_LABELS),
      ...(may("admissions.read") && uses(usage, "assessments")
        ? [filterOf("examFlag", "Assessment", "All results", EXAM_FLAGS)]
        : []),
      filterOf("cohortId", "Cohort", "All cohorts", cohortNames),
      ...campusFilters(campuses, { limits }),
      ...(uses(usage, "universities")
        ? [filterOf("universityId", "University", "Linked or not", { none: "Not linked", ...universityNames })]
        : []),
      ...(languages.length > 1
        ? [
            filterOf("language", "Language", "Any language", {
              ...Object.fromEntries(languages.map(({ tag, name }) => [tag, name])),
              none: "Not known",
            }),
          ]
        : []),
      ...fields.map(fieldFilter),
      ...(may("cohorts.read") ? [{ name: "minGrade", label: "Minimum grade", max: 100 }] : []),
    ],
  };
}
