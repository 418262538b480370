import { IconCheck, IconMinus, IconQuote, IconRosetteDiscountCheckFilled } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { Match, Reason } from "~/features/talent/schemas";
import { Trans } from "~/platform/macros";
import classes from "./talent.module.css";

const ICONS = { earned: IconRosetteDiscountCheckFilled, declared: IconQuote, fit: IconCheck, gap: IconMinus };

export function Reasons({ reasons }: { reasons: Reason[] }): ReactNode {
  return (
    <ul className={classes.reasons}>
      {reasons.map(({ kind, text }, position) => {
        const Icon = ICONS[kind];
        return (
          <li key={position} data-kind={kind}>
            <Icon size={17} aria-hidden />
            {text}
          </li>
        );
      })}
    </ul>
  );
}
export function Score({ match }: { match: Match }): ReactNode {
  return (
    <p className={classes.score}>
      <Trans>
        <strong>{match.score}</strong> of 100
      </Trans>
    </p>
  );
}
