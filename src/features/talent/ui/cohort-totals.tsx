import { IconChartPie } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { NOT_SHOWN } from "~/features/talent/labels";
import { QUESTIONS, type Question, SMALLEST_GROUP } from "~/features/talent/masking";
import type { CohortTotals } from "~/features/talent/schemas";
import { PieChart } from "~/ui/charts/pie-chart";
import { Select } from "~/ui/kit/inputs";
import { Segments } from "~/ui/kit/segments";
import { Text } from "~/ui/kit/text";
import { EmptyState, Panel } from "~/ui/surfaces";
import classes from "./talent.module.css";

const TITLE = "Who the school trains";

function DiversityPanel({ pools }: Pick<CohortTotals, "pools">): ReactNode {
  const [question, setQuestion] = useState<Question>("diversity");
  const [chosen, choose] = useState<string>();
  const pool = pools.find(({ label }) => label === chosen) ?? pools[0];
  if (!pool) {
    return (
      <Panel title={TITLE}>
        <EmptyState icon={IconChartPie} title="No totals yet">
          They appear once enrollment has closed for enough students that nobody can be picked out.
        </EmptyState>
      </Panel>
    );
  }
  return (
    <Panel
      title={TITLE}
      aside={<Segments label="Chart view" views={QUESTIONS} value={question} onChange={setQuestion} />}
    >
      <Select
        aria-label="Program and year"
        data={pools.map(({ label }) => label)}
        value={pool.label}
        onChange={({ target }) => choose(target.value)}
      />
      <PieChart
        caption={`${QUESTIONS[question]}: ${pool.label}`}
        unit="students"
        slices={pool[question]}
        rest={NOT_SHOWN}
      />
      <Text size="sm" c="dimmed">
        Counted when enrollment closed. Groups under {SMALLEST_GROUP} are not shown, nor those that would give them
        away, so each figure is a minimum.
      </Text>
    </Panel>
  );
}

export function CohortTotalsPanels({ totals: { enrolment, pools } }: { totals: CohortTotals }): ReactNode {
  return (
    <div className={classes.totals}>
      <Panel title="Cohort enrollment">
        <PieChart caption="Students of all cohorts, by program" unit="students" slices={enrolment} />
        <Text size="sm" c="dimmed">
          The whole school, in all its cohorts.
        </Text>
      </Panel>
      <DiversityPanel pools={pools} />
    </div>
  );
}
