import type { ReactNode } from "react";
import type { Cohort } from "~/features/school/schemas";
import type { GradeHistory } from "~/features/training/roster-schemas";
import { ProgressChart } from "~/features/training/ui/progress-chart";
import { Instant } from "~/ui/instant";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton } from "~/ui/lists/export-button";
import { Notice } from "~/ui/notice";
import { PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/student";

export async function loader({
  params,
  context: { api },
}: Route.LoaderArgs): Promise<{ cohort: Cohort; history: GradeHistory }> {
  return { cohort: await api.training.getCohort(params), history: await api.training.getGradeHistory(params) };
}

export default function StudentGrades({ loaderData: { cohort, history }, params }: Route.ComponentProps): ReactNode {
  const { name, progress, changes, concerns } = history;
  return (
    <>
      <PageHeader
        title={name}
        lead={`Grades in ${cohort.name}`}
        back={{ to: `/cohorts/${cohort.id}/gradebook`, label: "Gradebook" }}
      >
        <ExportButton from={`/api/v1/cohorts/${cohort.id}/grades/${params.candidateId}/export`} />
      </PageHeader>
      {concerns.length > 0 && (
        <Notice tone="warm" title="Falling behind">
          {concerns.join(" · ")}
        </Notice>
      )}
      <Panel title="Week by week">
        <ProgressChart caption={`Grades of ${name} by skill and week`} progress={progress} />
      </Panel>
      {changes.length > 0 && (
        <DataTable
          caption="Every change, latest first"
          rows={changes.map((change) => ({ ...change, id: String(change.id) }))}
          columns={{
            Skill: ({ label }) => label,
            Grade: ({ value }) => value ?? "Cleared",
            "Entered by": ({ by }) => by,
            When: ({ at }) => <Instant value={at} />,
          }}
        />
      )}
    </>
  );
}
