import type { ReactNode } from "react";
import type { CandidateSummary } from "~/features/candidates/views";
import { Bars } from "~/ui/bars";
import classes from "./candidates.module.css";

export const NOT_GRADED = "Not graded yet";

/** The overall grade, and a bar for each skill. */
export function Grades({ candidate }: { candidate: CandidateSummary }): ReactNode {
  const [overall, ...skills] = candidate.gradeLabels.map((label, index) => ({
    key: label,
    label,
    value: candidate.grades[index] ?? null,
  }));
  return (
    <div>
      <p className={classes.overall}>
        <span>Overall grade</span> {overall?.value == null ? NOT_GRADED : <strong>{overall.value}</strong>}
      </p>
      <Bars caption="Grades out of 100" bars={skills} max={100} missing={NOT_GRADED} />
    </div>
  );
}
