import type { ElementType, ReactNode } from "react";
import { drawPart, type PartProps } from "./box";

interface Type {
  size?: "xs" | "sm";
  /** "dimmed", or any CSS color. */
  c?: string | undefined;
  fw?: number;
  fz?: string;
  ta?: "center";
  /** It stands inside a line. */
  span?: boolean;
  /** It takes its size and weight from what is around it. */
  inherit?: boolean;
  truncate?: boolean;
  lineClamp?: number;
}

export function Text<As extends ElementType = "p">(given: PartProps<As, Type>): ReactNode {
  const { size, c, fw, fz, ta, span, inherit, truncate, lineClamp, ...props } = given;
  const dimmed = c === "dimmed";
  const names = [!inherit && "text", size, dimmed && "dimmed", truncate && "truncated", lineClamp && "clamped"];
  const look = {
    color: dimmed ? undefined : c,
    fontWeight: fw,
    fontSize: fz,
    textAlign: ta,
    WebkitLineClamp: lineClamp,
  };
  return drawPart(span ? "span" : "p", props, names.filter(Boolean).join(" "), look);
}

export function Title({ order, fz, ...props }: PartProps<"h2", { order: 1 | 2 | 3; fz?: string }>): ReactNode {
  return drawPart(`h${order}`, props, "heading", { fontSize: fz });
}

export function Code({ block, ...props }: PartProps<"code", { block?: boolean }>): ReactNode {
  return drawPart(block ? "pre" : "code", props, "code");
}

export function VisuallyHidden<As extends ElementType = "span">(props: PartProps<As>): ReactNode {
  return drawPart("span", props, "unseen");
}
