import { IconChartLine } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { NOT_GRADED } from "~/features/candidates/ui/grades";
import type { Progress } from "~/features/training/roster-schemas";
import { say } from "~/platform/words";
import { LineChart } from "~/ui/charts/line-chart";
import { EmptyState } from "~/ui/surfaces";

export function ProgressChart({ caption, progress: { lines } }: { caption: string; progress: Progress }): ReactNode {
  if (lines.every(({ graded }) => graded.every((count) => count === 0))) {
    return (
      <EmptyState icon={IconChartLine} title={say(NOT_GRADED)}>
        A line for each skill appears here once training has begun and the first grades are in.
      </EmptyState>
    );
  }
  return (
    <LineChart caption={caption} step="Week" lines={lines.map(({ label, means }) => ({ label, values: means }))} />
  );
}
