import type { ReactNode } from "react";
import { FUNNEL_STAGES, type Funnel, type FunnelStage, sourceLabel } from "~/features/reports/funnel";
import { formatCount } from "~/platform/ratio";
import { Footnote, Rate, RateBars } from "~/ui/figures";
import { DataTable } from "~/ui/lists/data-table";
import { useSchool } from "~/ui/school";
import { Panel } from "~/ui/surfaces";

const daysIn = (days: number | null): string => (days === null ? "–" : `${days} ${days === 1 ? "day" : "days"}`);

const SOURCE_COLUMNS: FunnelStage[] = ["admitted", "enrolled", "graduated", "hired"];

export function FunnelView({ funnel: { people, stages, sources, admissionSteps } }: { funnel: Funnel }): ReactNode {
  const { lists } = useSchool();
  const steps = stages.flatMap(({ fromPrevious, ...figures }, index) => {
    const before = stages[index - 1];
    return before && fromPrevious ? [{ ...figures, fromPrevious, id: figures.stage, before: before.stage }] : [];
  });
  const reachedBy = (wanted: FunnelStage) => (group: Pick<Funnel, "stages">) =>
    group.stages.map(({ stage, reached }) => stage === wanted && <Rate key={stage} of={reached} />);
  return (
    <>
      <Panel title="Who reached each stage">
        <RateBars
          caption="People who reached each stage"
          bars={stages.map(({ stage, reached }) => ({ key: stage, label: FUNNEL_STAGES[stage], of: reached }))}
        />
        <Footnote>
          Of {formatCount(people)} who took any step, counted once per program. Stages can be skipped, as they are by
          imported graduates and by those who find a job elsewhere, so a later bar may be longer than an earlier one.
        </Footnote>
      </Panel>
      <Panel title="From one stage to the next">
        <DataTable
          caption="Steps between stages"
          rows={steps}
          columns={{
            Step: ({ before, stage }) => `${FUNNEL_STAGES[before]} → ${FUNNEL_STAGES[stage]}`,
            "Went on": ({ fromPrevious }) => <Rate of={fromPrevious} />,
            "Median time": ({ medianDays }) => daysIn(medianDays),
            "People timed": ({ timed }) => formatCount(timed),
          }}
        />
      </Panel>
      {admissionSteps.length > 0 && (
        <Panel title="Steps of admission">
          <DataTable
            caption="Steps of admission"
            rows={admissionSteps.map((step, index) => ({ ...step, id: String(index) }))}
            columns={{
              Step: ({ title }) => title,
              Program: ({ courseName }) => courseName,
              "Got through": ({ done }) => <Rate of={done} />,
              Excused: ({ skipped }) => formatCount(skipped),
              "Median time": ({ medianDays }) => daysIn(medianDays),
            }}
          />
          <Footnote>
            Of those who have reached each step and were not excused from it, including those who are still in it.
          </Footnote>
        </Panel>
      )}
      <Panel title="By source">
        <DataTable
          caption="Stages reached, by source"
          rows={sources.map((group) => ({ ...group, id: group.source }))}
          columns={{
            "Heard of us through": ({ source }) => sourceLabel(lists, source),
            ...Object.fromEntries(SOURCE_COLUMNS.map((stage) => [FUNNEL_STAGES[stage], reachedBy(stage)])),
          }}
        />
        <Footnote>The CSV file has every stage, and its times, for each source.</Footnote>
      </Panel>
    </>
  );
}
