import type { ReactNode } from "react";
import { t } from "~/platform/macros";
import { Progress } from "~/ui/kit/progress";

const FILL_MS = 25 * 65;

export function ExamProgress({ percent }: { percent: number }): ReactNode {
  return (
    <Progress
      value={percent}
      size="sm"
      color="var(--accent)"
      transitionDuration={FILL_MS}
      aria-label={t`Assessment progress`}
    />
  );
}
