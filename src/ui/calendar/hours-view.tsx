import type { CSSProperties, ReactNode } from "react";
import { HOUR_MS } from "~/platform/durations";
import { Trans } from "~/platform/macros";
import { formatInstant } from "~/platform/time";
import classes from "./calendar.module.css";
import { inLanes, type ViewProps } from "./entries";
import { ItemText } from "./item-list";
import { PeriodLink } from "./links";
import { dayName } from "./period";

/** Always shown. Anything outside them adds the hours that it needs. */
const USUAL_HOURS = { from: 8, to: 18 };

const variables = (values: Record<`--${string}`, number>): CSSProperties => values;

/** A week or a day, with each entry at its time. Where there is no room for that, they are listed day by day. */
export function HoursView({ days, today, zone }: ViewProps): ReactNode {
  const all = days.flatMap(({ entries }) => entries);
  const first = Math.min(USUAL_HOURS.from, ...all.map(({ fromMinute }) => Math.floor(fromMinute / 60)));
  const last = Math.max(USUAL_HOURS.to, ...all.map(({ toMinute }) => Math.ceil(toMinute / 60)));
  const hours = Array.from({ length: last - first }, (_, index) => first + index);
  return (
    <div className={classes.hours} style={variables({ "--days": days.length, "--hours": hours.length })}>
      <div className={classes.scale} aria-hidden>
        {hours.map((hour) => (
          <span key={hour}>{formatInstant(new Date(hour * HOUR_MS), "UTC", "time").replace(":00", "")}</span>
        ))}
      </div>
      {days.map(({ date, entries }) => (
        <div key={date} className={classes.day}>
          <h4>
            <PeriodLink period={{ view: "day", date }} aria-current={date === today ? "date" : undefined}>
              {dayName(date, "weekday")} {Number(date.slice(8))}
            </PeriodLink>
          </h4>
          <ul>
            {inLanes(entries).map((entry) => (
              <li
                key={entry.id}
                className={classes.item}
                data-tone={entry.tone}
                style={variables({
                  "--from": entry.fromMinute / 60 - first,
                  "--length": (entry.toMinute - entry.fromMinute) / 60,
                  "--lane": entry.lane,
                  "--lanes": entry.lanes,
                })}
              >
                <ItemText item={entry} zone={zone} />
              </li>
            ))}
          </ul>
          {entries.length === 0 && (
            <p>
              <Trans>Nothing scheduled</Trans>
            </p>
          )}
        </div>
      ))}
    </div>
  );
}
