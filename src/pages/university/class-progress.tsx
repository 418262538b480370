import { IconChartLine } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { CohortTotals } from "~/features/talent/schemas";
import { CohortTotalsPanels } from "~/features/talent/ui/cohort-totals";
import { ProgressChart } from "~/features/training/ui/progress-chart";
import { type ClassCohort, type ClassProgress, classQuery } from "~/features/training/university-schemas";
import { useViewer } from "~/pages/viewer";
import { Text } from "~/ui/kit/text";
import { ExportButton } from "~/ui/lists/export-button";
import { Controls } from "~/ui/lists/list-view";
import { readQuery } from "~/ui/lists/listing";
import { Results } from "~/ui/lists/pager";
import { EmptyState, PageHeader, Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import type { Route } from "./+types/class-progress";
import { classFilters } from "./class-filters";

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<ClassProgress & { cohorts: ClassCohort[]; totals: CohortTotals }> {
  const [progress, { items: cohorts }, totals] = await Promise.all([
    api.university.getClassProgress(readQuery(request, classQuery)),
    api.university.listClassCohorts(),
    api.finding.getCohortTotals(),
  ]);
  return { ...progress, cohorts, totals };
}

export default function ClassProgressPage({ loaderData: { items, cohorts, totals } }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader
        title="Class Progress"
        lead={`How students of ${useViewer().organization} are doing in each skill, week by week.`}
      >
        <ExportButton from="/api/v1/university/progress/export" />
      </PageHeader>
      {cohorts.length > 0 && <Controls filters={classFilters(cohorts)} />}
      <Results>
        {items.map(({ course, courseName, students, ...progress }) => (
          <Panel
            key={course}
            title={courseName}
            aside={<Tag>{students === 1 ? "1 student" : `${students} students`}</Tag>}
          >
            <ProgressChart caption={`${courseName}: mean grade by skill and week`} progress={progress} />
          </Panel>
        ))}
        {items.length > 0 ? (
          <Text size="sm" c="dimmed">
            Each point is the mean of your students who had a grade at the end of that week of their own cohort.
          </Text>
        ) : (
          <Panel>
            <EmptyState
              icon={IconChartLine}
              title={cohorts.length > 0 ? "Nothing matches" : "No students in training yet"}
            >
              {cohorts.length > 0
                ? "Try another program or cohort."
                : "Their progress appears here once they have a seat and have consented."}
            </EmptyState>
          </Panel>
        )}
      </Results>
      <CohortTotalsPanels totals={totals} />
    </>
  );
}
