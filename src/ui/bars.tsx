import type { ReactNode } from "react";
import { formatCount } from "~/platform/ratio";
import classes from "./bars.module.css";

interface Bar {
  key: string;
  label: ReactNode;
  /** Null draws no bar. */
  value: number | null;
}

/** A bar chart that is its own table of figures. */
export function Bars({
  caption,
  bars,
  max,
  missing,
}: {
  caption: string;
  bars: Bar[];
  max: number;
  missing?: string;
}): ReactNode {
  return (
    <table className={classes.bars} aria-label={caption}>
      <tbody>
        {bars.map(({ key, label, value }) => (
          <tr key={key}>
            <th scope="row">{label}</th>
            <td>
              {value === null ? (
                <span className={classes.missing}>{missing}</span>
              ) : (
                <div className={classes.figure}>
                  <span className={classes.track}>
                    <span style={{ width: `${(value / (max || 1)) * 100}%` }} />
                  </span>
                  <span>{formatCount(value)}</span>
                </div>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
