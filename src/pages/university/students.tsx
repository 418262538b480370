import { IconSchool } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { StudentCard } from "~/features/training/ui/student-card";
import { type ClassCohort, type Student, studentQuery } from "~/features/training/university-schemas";
import { useViewer } from "~/pages/viewer";
import { optionsOf } from "~/ui/forms/fields";
import { ExportButton } from "~/ui/lists/export-button";
import { filterOf } from "~/ui/lists/filters";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { CardGrid, EmptyState, PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/students";
import { classFilters } from "./class-filters";

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ list: Listing<Student>; cohorts: ClassCohort[] }> {
  return {
    list: await loadListing(request, studentQuery, api.university.listStudents, { pageSize: "12" }),
    cohorts: (await api.university.listClassCohorts()).items,
  };
}

const GRADES = Object.fromEntries([60, 70, 80, 90].map((grade) => [grade, `${grade} or more`]));

export default function StudentProgress({ loaderData: { list, cohorts } }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader
        title="Student Progress"
        lead={`Students of ${useViewer().organization} who have agreed to share their progress.`}
      >
        <ExportButton from="/api/v1/university/students/export" />
      </PageHeader>
      <ListView
        list={list}
        searchLabel="Search by name"
        filters={[
          ...classFilters(cohorts),
          filterOf("minGrade", "Minimum grade", "Any grade", GRADES),
          { name: "sort", label: "Order", options: optionsOf({ name: "By last name", grade: "By grade" }) },
        ]}
        empty={
          <EmptyState icon={IconSchool} title="No students yet">
            They appear here once they have consented and the school has linked them to your university. Ask the school
            if somebody is missing.
          </EmptyState>
        }
      >
        <CardGrid>
          {list.items.map((student) => (
            <StudentCard key={student.id} student={student} />
          ))}
        </CardGrid>
      </ListView>
    </>
  );
}
