import { Progress } from "@mantine/core";
import type { ReactNode } from "react";

const FILL_MS = 25 * 65;

export function ExamProgress({ percent }: { percent: number }): ReactNode {
  return (
    <Progress
      value={percent}
      size="sm"
      color="var(--accent)"
      transitionDuration={FILL_MS}
      aria-label="Assessment progress"
    />
  );
}
