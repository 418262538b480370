import type { ReactNode } from "react";
import { periodOf, STEPS, TOO_FEW_TO_COMPARE, TRAITS } from "~/features/reports/fairness/labels";
import type { BatchVerdict, ClosedBatch } from "~/features/reports/fairness/schemas";
import { Footnote } from "~/ui/figures";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { PageLink } from "~/ui/rights";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";

const ORDER: string[] = Object.keys(STEPS);

function Verdict({ verdict: { reference, flagged } }: { verdict: BatchVerdict }): ReactNode {
  if (!reference)
    return (
      <Text size="sm" c="dimmed">
        {TOO_FEW_TO_COMPARE}
      </Text>
    );
  if (flagged.length === 0) return <Tag tone="good">No&nbsp;flag</Tag>;
  return (
    <>
      <Tag tone="warm">Below 0.80</Tag>
      <Text size="sm">
        {flagged.join("; ")}{" "}
        <Text span inherit c="dimmed">
          against {reference}
        </Text>
      </Text>
    </>
  );
}

export function ClosedBatches({ batches }: { batches: ClosedBatch[] }): ReactNode {
  const traits = Object.entries(TRAITS).map(([code, label]) => [
    label,
    ({ verdicts }: ClosedBatch) =>
      verdicts.map((verdict) => verdict.trait === code && <Verdict key={code} verdict={verdict} />),
  ]);
  const stepOf = (batch: ClosedBatch): ReactNode => (
    <>
      {STEPS[batch.step]}
      <Text size="xs" c="dimmed">
        {periodOf(batch)} · {batch.people} people
      </Text>
    </>
  );
  return (
    <Panel title="Groups, in closed batches">
      {batches.length === 0 ? (
        <Text c="dimmed">
          No batch has closed yet. One needs 30 people who began in past quarters, with at least 5 selected and 5 not.
        </Text>
      ) : (
        <DataTable
          caption="Groups, in closed batches"
          rows={batches.toSorted((a, b) => ORDER.indexOf(a.step) - ORDER.indexOf(b.step))}
          columns={{ Step: stepOf, ...Object.fromEntries(traits) }}
        />
      )}
      <Footnote>
        A group of 5 or more is flagged when its rate is under 0.80 of the highest. A batch covers the whole school,
        whatever the filters, and never changes. Counts by group could reveal a person's answers, so they take the{" "}
        <PageLink to="/admin/team">grant to read self-identification</PageLink>.
      </Footnote>
    </Panel>
  );
}
