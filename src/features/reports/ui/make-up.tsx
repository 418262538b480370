import { type ReactNode, useState } from "react";
import type { MakeUp } from "~/features/reports/schemas";
import { NO_ANSWER_LABEL } from "~/features/talent/answer-labels";
import { NOT_SHOWN } from "~/features/talent/labels";
import { PieChart } from "~/ui/charts/pie-chart";
import { Segments } from "~/ui/kit/segments";
import { Text } from "~/ui/kit/text";
import { PageLink } from "~/ui/rights";
import { Panel } from "~/ui/surfaces";

const VIEWS = { diversity: "Diversity", veteran: "Veteran", role: "Role", gender: "Gender" } as const;

type View = keyof typeof VIEWS;

export function MakeUpPanel({ makeUp }: { makeUp: MakeUp }): ReactNode {
  const [view, setView] = useState<View>("diversity");
  const closed = !makeUp.live && view !== "role";

  return (
    <Panel title="Who is here" aside={<Segments label="Chart view" views={VIEWS} value={view} onChange={setView} />}>
      {closed && makeUp[view].length === 0 ? (
        <Text c="dimmed">Answers appear here once cohorts of 20 students in all are past their last refund date.</Text>
      ) : (
        <PieChart
          caption={VIEWS[view]}
          unit={closed ? "students" : "candidates"}
          slices={makeUp[view]}
          rest={closed ? NOT_SHOWN : NO_ANSWER_LABEL}
        />
      )}
      {closed && (
        <Text size="sm" c="dimmed">
          Students of closed cohorts, with small groups hidden. Live figures take a{" "}
          <PageLink to="/admin/team">grant</PageLink>.
        </Text>
      )}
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
