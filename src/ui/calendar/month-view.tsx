import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { plural, Trans, t } from "~/platform/macros";
import { addDays, formatInstant } from "~/platform/time";
import { VisuallyHidden } from "~/ui/kit/text";
import classes from "./calendar.module.css";
import type { Day, ViewProps } from "./entries";
import { ItemLink, PeriodLink } from "./links";
import { dayName } from "./period";

const MOST_SHOWN = 3;

const ARROW_DAYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };

function DayEntries({ entries, zone }: Pick<Day, "entries"> & { zone: string }): ReactNode {
  const shown = entries.length > MOST_SHOWN ? entries.slice(0, MOST_SHOWN - 1) : entries;
  return (
    <>
      <ul className={classes.chips}>
        {shown.map((entry) => (
          <li key={entry.id} data-tone={entry.tone} title={`${entry.kind}: ${entry.title}`}>
            <ItemLink item={entry}>
              {!entry.startsEarlier && <b>{formatInstant(entry.start, zone, "time").replace(":00", "")} </b>}
              {entry.title}
            </ItemLink>
          </li>
        ))}
        {shown.length < entries.length && (
          <li data-more>
            <Trans>{entries.length - shown.length} more</Trans>
          </li>
        )}
      </ul>
      <div className={classes.dots}>
        {entries.slice(0, MOST_SHOWN).map(({ id, tone }) => (
          <span key={id} data-tone={tone} />
        ))}
      </div>
    </>
  );
}

/** The days are one stop for the Tab key; the arrow keys move between them. */
export function MonthView({ date, days, today, zone }: ViewProps): ReactNode {
  const [current, setCurrent] = useState(date);
  const table = useRef<HTMLTableElement>(null);
  const weeks = Array.from({ length: days.length / 7 }, (_, week) => days.slice(week * 7, week * 7 + 7));

  function move(event: KeyboardEvent, from: string): void {
    const step = ARROW_DAYS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    table.current?.querySelector<HTMLElement>(`[data-date="${addDays(from, step)}"]`)?.focus();
  }

  return (
    <table ref={table} className={classes.month}>
      <VisuallyHidden component="caption">
        <Trans>Arrow keys move between days, and Enter opens one.</Trans>
      </VisuallyHidden>
      <thead>
        <tr>
          {weeks[0]?.map((day) => (
            <th key={day.date} scope="col">
              {dayName(day.date, "weekday")}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {weeks.map((week) => (
          <tr key={week[0]?.date}>
            {week.map(({ date: day, entries }) => (
              <td key={day} data-outside={day.slice(0, 7) !== date.slice(0, 7) || undefined}>
                <PeriodLink
                  period={{ view: "day", date: day }}
                  className={classes.dayNumber}
                  data-date={day}
                  aria-label={`${dayName(day)}, ${entries.length > 0 ? plural({ count: entries.length }, { one: "# scheduled", other: "# scheduled" }) : t`nothing scheduled`}`}
                  aria-current={day === today ? "date" : undefined}
                  tabIndex={day === current ? 0 : -1}
                  onFocus={() => setCurrent(day)}
                  onKeyDown={(event) => move(event, day)}
                >
                  {Number(day.slice(8))}
                </PeriodLink>
                {entries.length > 0 && <DayEntries entries={entries} zone={zone} />}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
