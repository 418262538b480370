import type { CSSProperties, ReactNode } from "react";
import classes from "./charts.module.css";

const COLORS = 8;

/** Sets --series for an element inside a chart. */
export function seriesColor(index: number | "rest"): CSSProperties {
  return { "--series": `var(--series-${index === "rest" ? index : index % COLORS})` } as CSSProperties;
}

export function Swatch({ index, shaped }: { index: number | "rest"; shaped?: boolean }): ReactNode {
  return <span className={classes.mark} style={seriesColor(index)} data-shape={shaped ? index : undefined} />;
}
