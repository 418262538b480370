import type { ReactNode } from "react";
import { drawPart, type PartProps } from "./box";

interface Bar {
  /** From 0 to 100. */
  value: number;
  "aria-label": string;
  color?: string;
  size?: "sm";
  transitionDuration?: number;
}

/** @english */
export function Progress({ value, color, size, transitionDuration, ...props }: PartProps<"div", Bar>): ReactNode {
  const filled = (
    <div
      style={{
        width: `${value}%`,
        background: color,
        transitionDuration: transitionDuration ? `${transitionDuration}ms` : undefined,
      }}
    />
  );
  const bar = { role: "progressbar", "aria-valuenow": value, ...props, children: filled };
  return drawPart("div", bar, size ? "progress sm" : "progress");
}

export function Loader(props: PartProps<"span">): ReactNode {
  return drawPart("span", props, "loader");
}

/** Holds the place of something that is being loaded. */
export function Skeleton({ height }: { height: string }): ReactNode {
  return <div className="skeleton" style={{ height }} />;
}
