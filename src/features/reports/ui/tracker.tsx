import { IconCheck, IconMinus, IconPoint } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { STAGES } from "~/features/candidates/stages";
import type { Standing } from "~/features/reports/schemas";
import { trackerSteps } from "~/features/reports/tracker-steps";
import { Trans } from "~/platform/macros";
import { Instant } from "~/ui/instant";
import { Tag } from "~/ui/tag";
import classes from "./timeline.module.css";

export function Tracker({ standing }: { standing: Standing }): ReactNode {
  return (
    <ol className={classes.timeline}>
      {trackerSteps(standing).map(({ stage, at }) => {
        const Reached = stage === "rejected" || stage === "withdrew" ? IconMinus : IconCheck;
        const current = stage === standing.stage;
        return (
          <li key={stage} data-look={at ? "done" : "ahead"} aria-current={current ? "step" : undefined}>
            {at ? <Reached aria-hidden /> : <IconPoint aria-hidden />}
            <div>
              <strong>
                {STAGES[stage]}{" "}
                {current && (
                  <Tag tone="good">
                    <Trans>Now</Trans>
                  </Tag>
                )}
              </strong>
              {at ? (
                <Instant value={at} as="date" />
              ) : (
                <p>
                  <Trans>Not yet</Trans>
                </p>
              )}
            </div>
          </li>
        );
      })}
    </ol>
  );
}
