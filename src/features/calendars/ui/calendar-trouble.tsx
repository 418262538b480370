import type { ReactNode } from "react";
import { Link, useMatch } from "react-router";
import { CALENDAR_FAILURES, CALENDAR_PAGE, type CalendarFailure, consequenceOf } from "~/features/calendars/labels";
import { Trans, t } from "~/platform/macros";
import { Notice } from "~/ui/notice";

export function CalendarTrouble({ failure }: { failure: CalendarFailure }): ReactNode {
  const onItsPage = useMatch(CALENDAR_PAGE) !== null;
  return (
    <Notice tone="warm" title={t`Your calendar connection needs attention`}>
      <p>
        {CALENDAR_FAILURES[failure]} {consequenceOf(failure)}{" "}
        {!onItsPage && (
          <Link to={CALENDAR_PAGE}>
            <Trans>Open calendar settings</Trans>
          </Link>
        )}
      </p>
    </Notice>
  );
}
