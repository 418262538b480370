import { IconCheck, IconPoint } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { STAGES, type Stage } from "~/features/candidates/stages";
import type { Standing } from "~/features/reports/schemas";
import { Instant } from "~/ui/instant";
import classes from "./timeline.module.css";

/** Shown ahead of time; the other stages appear once reached. */
const MILESTONES: Stage[] = ["applied", "assessed", "enrolled", "available", "interviewed", "hired"];

export function Tracker({ reached }: Pick<Standing, "reached">): ReactNode {
  const steps = (Object.keys(STAGES) as Stage[])
    .map((stage) => ({ stage, at: reached.find((step) => step.stage === stage)?.at }))
    .filter(({ stage, at }) => at || MILESTONES.includes(stage));
  return (
    <ol className={classes.timeline}>
      {steps.map(({ stage, at }) => (
        <li key={stage} data-look={at ? "done" : "ahead"}>
          {at ? <IconCheck aria-hidden /> : <IconPoint aria-hidden />}
          <div>
            <strong>{STAGES[stage]}</strong>
            {at ? <Instant value={at} as="date" /> : <p>Not yet</p>}
          </div>
        </li>
      ))}
    </ol>
  );
}
