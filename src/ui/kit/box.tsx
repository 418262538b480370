import type { ComponentProps, CSSProperties, ElementType, ReactNode } from "react";

const SPACES: Record<string, string> = { xs: "0.625rem", sm: "0.75rem", md: "1rem", lg: "1.25rem", xl: "2rem" };

/** A step of the scale (xs to xl), pixels, or any CSS length. */
export type Space = string | number;

export const lengthOf = (space: Space | undefined): Space | undefined => SPACES[space ?? ""] ?? space;

const SHORTHANDS = {
  m: "margin",
  mt: "marginTop",
  mb: "marginBottom",
  ml: "marginLeft",
  mx: "marginInline",
  my: "marginBlock",
  p: "padding",
  px: "paddingInline",
  w: "width",
  miw: "minWidth",
  maw: "maxWidth",
  mih: "minHeight",
  flex: "flex",
  display: "display",
} as const;

/** Where a part stands among its neighbors. Every part of the kit takes these. */
export type Placing = { [Name in keyof typeof SHORTHANDS]?: Space | undefined } & {
  visibleFrom?: "xs" | "sm";
  className?: string | undefined;
  style?: CSSProperties | undefined;
};

/** A part's own props, and those of the element or component that it is drawn as. */
export type PartProps<As extends ElementType, Own = unknown> = Own &
  Placing & { component?: As } & Omit<ComponentProps<As>, keyof Own | keyof Placing | "component">;

/** Turns the shorthands into one class and one style, and returns the other props beside them. */
export function placed<Props extends Placing>(
  props: Props,
  name?: string,
  look?: Record<string, Space | undefined>,
): [{ className: string | undefined; style: CSSProperties }, Omit<Props, keyof Placing>] {
  const { className, style: given, visibleFrom, ...others } = props;
  const [style, rest]: [Record<string, unknown>, Record<string, unknown>] = [{ ...look }, {}];
  for (const [key, value] of Object.entries(others)) {
    if (key in SHORTHANDS) style[SHORTHANDS[key as keyof typeof SHORTHANDS]] = lengthOf(value as Space);
    else rest[key] = value;
  }
  const names = [name, visibleFrom && `from-${visibleFrom}`, className].filter(Boolean).join(" ");
  return [{ className: names || undefined, style: Object.assign(style, given) }, rest as Omit<Props, keyof Placing>];
}

export function drawPart(
  usual: ElementType,
  { component: Element = usual, ...props }: Placing & { component?: ElementType; [name: string]: unknown },
  name?: string,
  look?: Record<string, Space | undefined>,
): ReactNode {
  const [frame, rest] = placed(props, name, look);
  return <Element {...frame} {...rest} />;
}

export function Box<As extends ElementType = "div">(props: PartProps<As>): ReactNode {
  return drawPart("div", props);
}
