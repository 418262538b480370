import { SegmentedControl, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { MakeUp } from "~/features/reports/schemas";
import { NO_ANSWER_LABEL } from "~/features/talent/answer-labels";
import { PieChart } from "~/ui/charts/pie-chart";
import { Panel } from "~/ui/surfaces";

const VIEWS = { diversity: "Diversity", veteran: "Veteran", role: "Role", gender: "Gender" } as const;

type View = keyof typeof VIEWS;

export function MakeUpPanel({ makeUp }: { makeUp: MakeUp }): ReactNode {
  const [view, setView] = useState<View>("diversity");
  const data = (Object.keys(VIEWS) as View[]).map((value) => ({ value, label: VIEWS[value] }));
  return (
    <Panel
      title="Who is here"
      aside={<SegmentedControl aria-label="Chart view" size="xs" data={data} value={view} onChange={setView} />}
    >
      <PieChart caption={VIEWS[view]} unit="candidates" slices={makeUp[view]} rest={NO_ANSWER_LABEL} />
    </Panel>
  );
}

export function CoursesPanel({ makeUp }: { makeUp: MakeUp }): ReactNode {
  return (
    <Panel title="Course enrollment">
      <PieChart caption="Candidates by program" unit="candidates" slices={makeUp.courses} />
      <Text size="sm" c="dimmed">
        Everybody on record, at any stage.
      </Text>
    </Panel>
  );
}
