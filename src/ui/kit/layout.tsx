import type { CSSProperties, ElementType, ReactNode } from "react";
import { drawPart, lengthOf, type PartProps, type Space } from "./box";

interface Flow {
  gap?: Space;
  align?: CSSProperties["alignItems"];
}

export function Stack<As extends ElementType = "div">({ gap, align, ...props }: PartProps<As, Flow>): ReactNode {
  return drawPart("div", props, "stack", { gap: lengthOf(gap), alignItems: align });
}

interface Row extends Flow {
  justify?: CSSProperties["justifyContent"];
  wrap?: "nowrap";
  /** Its children share the width evenly. */
  grow?: boolean;
}

/** @english */
export function Group<As extends ElementType = "div">(given: PartProps<As, Row>): ReactNode {
  const { gap, align, justify, wrap, grow, ...props } = given;
  const look = { gap: lengthOf(gap), alignItems: align, justifyContent: justify, flexWrap: wrap };
  return drawPart("div", props, grow ? "group even" : "group", look);
}

interface Halves {
  /** Narrower screens get one column. */
  from?: "xs" | "sm" | "md";
  gap?: Space;
  rowGap?: Space;
}

export function TwoColumns<As extends ElementType = "div">(given: PartProps<As, Halves>): ReactNode {
  const { from, gap, rowGap = gap, ...props } = given;
  return drawPart("div", { ...props, "data-from": from }, "halves", {
    columnGap: lengthOf(gap),
    rowGap: lengthOf(rowGap),
  });
}

export function Divider({ label, at }: { label?: string; at?: "start" }): ReactNode {
  if (!label) return <hr className="divider" />;
  return (
    <div className="divider" data-at={at}>
      {label}
    </div>
  );
}
