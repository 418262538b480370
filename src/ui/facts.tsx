import type { ReactNode } from "react";
import classes from "./facts.module.css";

/** Labelled facts. Those without a value are left out. */
export function Facts({ items }: { items: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className={classes.facts}>
      {Object.entries(items)
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
