import type { ReactNode } from "react";
import classes from "./disclosure.module.css";

export function Disclosure({
  label,
  open,
  children,
}: {
  label: string;
  open?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <details className={classes.disclosure} open={open}>
      <summary>{label}</summary>
      {children}
    </details>
  );
}
