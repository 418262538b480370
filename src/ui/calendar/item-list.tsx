import type { ReactNode } from "react";
import { dateIn } from "~/platform/time";
import { useViewerZone } from "~/ui/instant";
import classes from "./calendar.module.css";
import { type CalendarItem, timeSpan } from "./entries";
import { ItemLink } from "./links";
import { dayName } from "./period";

export function ItemText({ item, zone }: { item: CalendarItem; zone: string }): ReactNode {
  return (
    <>
      <strong>
        <ItemLink item={item}>{item.title}</ItemLink>
      </strong>{" "}
      {/* The server and the browser may abbreviate a zone differently. */}
      <time dateTime={item.start.toISOString()} suppressHydrationWarning>
        {timeSpan(item, zone)}
      </time>{" "}
      <span>{[item.kind, item.detail].filter(Boolean).join(" · ")}</span>
    </>
  );
}

export function DayList({ days, zone }: { days: [string, CalendarItem[]][]; zone: string }): ReactNode {
  return (
    <dl className={classes.list}>
      {days.map(([date, items]) => (
        <div key={date}>
          <dt>{dayName(date)}</dt>
          {items.map((item) => (
            <dd key={item.id} className={classes.item} data-tone={item.tone}>
              <ItemText item={item} zone={zone} />
            </dd>
          ))}
        </div>
      ))}
    </dl>
  );
}

/** Items under the days on which they start, for a "coming up" block beside a calendar. */
export function ItemList({ items }: { items: CalendarItem[] }): ReactNode {
  const zone = useViewerZone();
  const dayOf = ({ start }: CalendarItem): string => dateIn(start, zone);
  const dates = [...new Set(items.map(dayOf))];
  return <DayList zone={zone} days={dates.map((date) => [date, items.filter((item) => dayOf(item) === date)])} />;
}
