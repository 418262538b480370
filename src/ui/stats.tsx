import type { ReactNode } from "react";
import { Link } from "react-router";
import { formatCount } from "~/platform/ratio";
import classes from "./stats.module.css";

interface Stat {
  label: string;
  value: number;
  to: string;
  /** Somebody is waiting for the viewer, as long as the value is not zero. */
  urgent?: boolean;
}

/** A dashboard's headline figures. Each opens the list behind it. */
export function Stats({ items }: { items: Stat[] }): ReactNode {
  return (
    <div className={classes.stats}>
      {items.map(({ label, value, to, urgent }) => (
        <Link key={label} to={to} data-urgent={(urgent && value > 0) || undefined}>
          <strong>{formatCount(value)}</strong> {label}
        </Link>
      ))}
    </div>
  );
}
