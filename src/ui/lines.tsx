import type { ReactNode } from "react";
import classes from "./lines.module.css";

/** A short list inside a panel, one line a row. */
export function Lines({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <ul className={classes.rows} aria-label={label}>
      {children}
    </ul>
  );
}

/** `children` stand at its end. */
export function Line({
  before,
  title,
  detail,
  children,
}: {
  before?: ReactNode;
  title: ReactNode;
  detail?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <li>
      {before}
      <div className={classes.words}>
        <span>{title}</span> {detail && <small>{detail}</small>}
      </div>
      {children && <div className={classes.end}>{children}</div>}
    </li>
  );
}
