import { Button, Text } from "@mantine/core";
import { IconUsers } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { STAGES } from "~/features/candidates/stages";
import { NOT_GRADED } from "~/features/candidates/ui/grades";
import { StageTag } from "~/features/candidates/ui/stage-tag";
import type { CandidateSummary } from "~/features/candidates/views";
import { programmeFilter } from "~/features/training/ui/programme-options";
import { type CandidateListing, loadCandidates } from "~/pages/candidate-listing";
import { fullName } from "~/platform/names";
import { optionsOf } from "~/ui/forms/fields";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton, ListView } from "~/ui/lists/list-view";
import { Person } from "~/ui/person";
import { EmptyState, PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/candidates";

export function loader(args: Route.LoaderArgs): Promise<CandidateListing> {
  return loadCandidates(args, { sort: "newest" });
}

function quiet(text: string | null): ReactNode {
  return (
    <Text c="dimmed" size="sm">
      {text}
    </Text>
  );
}

function Name({ candidate }: { candidate: CandidateSummary }): ReactNode {
  const name = fullName(candidate);
  return (
    <Person
      name={name}
      photoUrl={candidate.photoUrl}
      label={<Link to={`/admin/candidates/${candidate.id}`}>{name}</Link>}
      detail={candidate.email}
    />
  );
}

export default function AdminCandidates({ loaderData: { list, programmes } }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader title="Candidates" lead="One record per person, from application to hire.">
        <ExportButton from="/api/v1/candidates/export" />
        <Button component={Link} to="/admin/candidates/import">
          Import a spreadsheet
        </Button>
      </PageHeader>
      <ListView
        list={list}
        searchLabel="Search by name or email"
        filters={[
          programmeFilter(programmes),
          { name: "stage", label: "Stage", options: optionsOf({ "": "All stages", ...STAGES }) },
          {
            name: "sort",
            label: "Order",
            options: optionsOf({ newest: "Newest first", name: "By last name", grade: "By grade" }),
          },
        ]}
        empty={
          <EmptyState icon={IconUsers} title="Nobody has applied yet">
            People appear here as soon as they send the <Link to="/future-cohorts">application</Link> or start an
            assessment. You can also import the people you already have.
          </EmptyState>
        }
      >
        <DataTable
          caption="Candidates"
          rows={list.items}
          columns={{
            Name: (candidate) => <Name candidate={candidate} />,
            Program: ({ courseName, cohort }) => (
              <>
                {courseName} {quiet(cohort)}
              </>
            ),
            Stage: ({ stage }) => stage && <StageTag stage={stage} />,
            Assessment: ({ examFlag, examScore }) =>
              examFlag === "pending"
                ? quiet("Pending")
                : `${examFlag === "pass" ? "Passed" : "Not passed"} (${examScore})`,
            Grade: ({ grades }) => grades[0] ?? quiet(NOT_GRADED),
          }}
        />
      </ListView>
    </>
  );
}
