import type { ReactNode } from "react";
import type { CandidateSummary } from "~/features/candidates/views";
import { msg, Trans, t } from "~/platform/macros";
import { say } from "~/platform/words";
import { Bars } from "~/ui/bars";
import classes from "./candidates.module.css";

export const NOT_GRADED = msg`Not graded yet`;

/** The overall grade, and a bar for each skill. */
export function Grades({
  candidate,
  extras = [],
}: {
  candidate: Pick<CandidateSummary, "grades" | "gradeLabels" | "skillGrades">;
  extras?: { label: string; value: number | null }[];
}): ReactNode {
  const [overall] = candidate.grades;
  const skills = [...candidate.skillGrades, ...extras].map(({ label, value }) => ({ key: label, label, value }));
  return (
    <div>
      <p className={classes.overall}>
        <span>
          <Trans>Overall grade</Trans>
        </span>{" "}
        {overall == null ? say(NOT_GRADED) : <strong>{overall}</strong>}
      </p>
      <Bars caption={t`Grades out of 100`} bars={skills} max={100} missing={say(NOT_GRADED)} />
    </div>
  );
}
