import type { ReactNode } from "react";
import type { CandidateSummary } from "~/features/candidates/views";
import { Bars } from "~/ui/bars";
import classes from "./candidates.module.css";

export const NOT_GRADED = "Not graded yet";

/** The overall grade, and a bar for each skill. */
export function Grades({
  candidate,
  extras = [],
}: {
  candidate: CandidateSummary;
  extras?: { label: string; value: number | null }[];
}): ReactNode {
  const [overall] = candidate.grades;
  const skills = [...candidate.skillGrades, ...extras].map(({ label, value }) => ({ key: label, label, value }));
  return (
    <div>
      <p className={classes.overall}>
        <span>Overall grade</span> {overall == null ? NOT_GRADED : <strong>{overall}</strong>}
      </p>
      <Bars caption="Grades out of 100" bars={skills} max={100} missing={NOT_GRADED} />
    </div>
  );
}
