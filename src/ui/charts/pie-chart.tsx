import type { ReactNode } from "react";
import { formatCount } from "~/platform/ratio";
import classes from "./charts.module.css";
import { Swatch, seriesColor } from "./series";

interface PieChartProps {
  caption: string;
  /** What is counted, under the total. */
  unit: string;
  slices: { label: string; count: number }[];
  /** The label of the slice that is drawn in grey. */
  rest?: string;
}

const GAP = 0.5;

/** A ring beside its own table of figures. */
export function PieChart({ caption, unit, slices, rest }: PieChartProps): ReactNode {
  const total = slices.reduce((sum, { count }) => sum + count, 0);
  const shareOf = (count: number): number => (count / (total || 1)) * 100;
  const drawn = slices.map(({ label, count }, index) => ({
    label,
    count,
    color: label === rest ? ("rest" as const) : index,
    from: shareOf(slices.slice(0, index).reduce((sum, slice) => sum + slice.count, 0)),
    length: count === total ? 100 : Math.max(shareOf(count) - GAP, GAP / 2),
  }));
  return (
    <div className={classes.chart}>
      <div className={classes.pie}>
        <svg viewBox="-20 -20 40 40" role="img" aria-label={`${caption}. The figures follow as a table.`}>
          <g fill="none" strokeWidth="7" transform="rotate(-90)">
            {total === 0 && <circle r="16" stroke="var(--line)" />}
            {drawn
              .filter(({ count }) => count > 0)
              .map(({ label, count, color, from, length }) => (
                <circle
                  key={label}
                  r="16"
                  pathLength="100"
                  stroke="var(--series)"
                  strokeDasharray={`${length} 100`}
                  strokeDashoffset={-from}
                  style={seriesColor(color)}
                >
                  <title>{`${label}: ${count}`}</title>
                </circle>
              ))}
          </g>
          <text textAnchor="middle" y="1.2">
            {formatCount(total)}
          </text>
          <text textAnchor="middle" y="5.2">
            {unit}
          </text>
        </svg>
        <table className={classes.figures} aria-label={caption}>
          <tbody>
            {drawn.map(({ label, count, color }) => (
              <tr key={label}>
                <th scope="row">
                  <Swatch index={color} />
                  {label}
                </th>
                <td>{formatCount(count)}</td>
                <td className={classes.share}>{Math.round(shareOf(count))}%</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
