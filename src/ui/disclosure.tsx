import type { ReactNode } from "react";
import classes from "./surfaces.module.css";

export function Disclosure({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <details className={classes.disclosure}>
      <summary>{label}</summary>
      {children}
    </details>
  );
}
