import { IconSchool } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { CandidateCard } from "~/features/candidates/ui/candidate-card";
import { programmeFilter } from "~/features/training/ui/programme-options";
import { type CandidateListing, loadCandidates } from "~/pages/candidate-listing";
import { useViewer } from "~/pages/visit";
import { ListView } from "~/ui/lists/list-view";
import { CardGrid, EmptyState, PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/students";

export function loader(args: Route.LoaderArgs): Promise<CandidateListing> {
  return loadCandidates(args, { pageSize: "12" });
}

export default function StudentProgress({ loaderData: { list, programmes } }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader
        title="Student Progress"
        lead={`Students of ${useViewer().organization} who have agreed to share their progress.`}
      />
      <ListView
        list={list}
        searchLabel="Search by name"
        filters={[programmeFilter(programmes)]}
        empty={
          <EmptyState icon={IconSchool} title="No students yet">
            They appear here once they are linked to your university and have consented.
          </EmptyState>
        }
      >
        <CardGrid>
          {list.items.map((student) => (
            <CandidateCard key={student.id} candidate={student} />
          ))}
        </CardGrid>
      </ListView>
    </>
  );
}
