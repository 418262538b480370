import type { ReactNode } from "react";
import { formatCount } from "~/platform/ratio";
import { formatDate } from "~/platform/time";
import { Bars } from "./bars";
import classes from "./day-chart.module.css";
import { Disclosure } from "./disclosure";

interface DayChartProps {
  caption: string;
  days: { day: string; count: number }[];
}

export function DayChart({ caption, days }: DayChartProps): ReactNode {
  const highest = Math.max(...days.map(({ count }) => count));
  const top = Math.max(10, Math.ceil(highest / 10) * 10);
  const bars = days.map(({ day, count }) => ({ key: day, label: formatDate(day), value: count }));
  return (
    <div>
      <div className={classes.plot} role="img" aria-label={`${caption}. The figures follow as a table.`}>
        <div className={classes.scale}>
          <span>{formatCount(top)}</span>
          <span>{formatCount(top / 2)}</span>
          <span>0</span>
        </div>
        <div className={classes.columns}>
          {bars.map(({ key, label, value }) => (
            <span key={key} title={`${label}: ${value}`} style={{ height: `${(value / top) * 100}%` }} />
          ))}
        </div>
        <div className={classes.dates}>
          <span>{bars[0]?.label}</span>
          <span>{bars.at(-1)?.label}</span>
        </div>
      </div>
      <Disclosure label="Show as a table">
        <Bars caption={caption} bars={bars.toReversed()} max={highest} />
      </Disclosure>
    </div>
  );
}
