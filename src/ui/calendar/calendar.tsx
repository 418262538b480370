import { IconChevronLeft, IconChevronRight } from "@tabler/icons-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useSearchParams } from "react-router";
import { Trans, t } from "~/platform/macros";
import { dateIn, zoneLabel } from "~/platform/time";
import { useViewerZone } from "~/ui/instant";
import { focusWasLost } from "~/ui/keep-focus";
import { AgendaView } from "./agenda-view";
import classes from "./calendar.module.css";
import { type CalendarItem, entriesOn } from "./entries";
import { HoursView } from "./hours-view";
import { PeriodLink } from "./links";
import { MonthView } from "./month-view";
import { CALENDAR_VIEWS, type CalendarView, daysOf, type Period, stepFrom, titleOf } from "./period";

interface CalendarProps {
  /** From `readPeriod` in the page's loader. */
  period: Period;
  /** Those between the period's `from` and `to`. */
  items: CalendarItem[];
}

const VIEWS = { month: MonthView, week: HoursView, day: HoursView, agenda: AgendaView };

/** Month, week, day and agenda, in the viewer's zone. The view and the date live in the address. */
export function Calendar({ period, items }: CalendarProps): ReactNode {
  const zone = useViewerZone();
  const today = dateIn(new Date(), zone);
  // The loader's own choice is today at the school, which may be yesterday here.
  const date = useSearchParams()[0].has("date") ? period.date : today;
  const days = daysOf(period).map((day) => ({ date: day, entries: entriesOn(day, items, zone) }));
  const [previous, next] = {
    month: [t`Previous month`, t`Next month`],
    week: [t`Previous week`, t`Next week`],
    day: [t`Previous day`, t`Next day`],
    agenda: [t`Previous ${{ count: days.length }} days`, t`Next ${{ count: days.length }} days`],
  }[period.view];
  const View = VIEWS[period.view];
  const title = useRef<HTMLHeadingElement>(null);
  const lastView = useRef(period.view);
  useEffect(() => {
    // Opening a day takes away the link that had the focus.
    if (lastView.current !== period.view && focusWasLost()) title.current?.focus();
    lastView.current = period.view;
  }, [period.view]);
  return (
    <div className={classes.calendar}>
      <div className={classes.toolbar}>
        <h3 ref={title} tabIndex={-1} aria-live="polite">
          {titleOf(period)}
        </h3>
        <nav className={classes.buttons} aria-label={t`Calendar dates`}>
          <PeriodLink period={stepFrom(period, -1)} aria-label={previous}>
            <IconChevronLeft size={18} aria-hidden />
          </PeriodLink>
          <PeriodLink period={{ view: period.view, date: today }}>
            <Trans>Today</Trans>
          </PeriodLink>
          <PeriodLink period={stepFrom(period, 1)} aria-label={next}>
            <IconChevronRight size={18} aria-hidden />
          </PeriodLink>
        </nav>
        <nav className={classes.buttons} aria-label={t`Calendar views`}>
          {(Object.keys(CALENDAR_VIEWS) as CalendarView[]).map((view) => (
            <PeriodLink key={view} period={{ view, date }} aria-current={view === period.view || undefined}>
              {CALENDAR_VIEWS[view]}
            </PeriodLink>
          ))}
        </nav>
      </div>
      <View key={`${period.view} ${period.date}`} date={period.date} days={days} today={today} zone={zone} />
      <p className={classes.note}>
        <Trans>Time zone: {zoneLabel(zone)}</Trans>
      </p>
    </div>
  );
}
