import type { ComponentProps, ElementType, MouseEvent, ReactNode } from "react";
import { drawPart, type PartProps } from "./box";

interface ButtonLook {
  variant?: "filled" | "default" | "light" | "subtle" | undefined;
  size?: "compact-xs" | "compact-sm" | "xs" | "sm" | "md" | undefined;
  color?: "red" | undefined;
  leftSection?: ReactNode;
  rightSection?: ReactNode;
  /** It ignores presses. Disabling it would throw the keyboard off it. */
  busy?: boolean | undefined;
  children?: ReactNode;
}

export type ButtonProps<As extends ElementType = "button"> = PartProps<As, ButtonLook>;

const IGNORING = { "aria-disabled": true, "data-busy": "", onClick: (event: MouseEvent) => event.preventDefault() };

export function Button<As extends ElementType = "button">(given: ButtonProps<As>): ReactNode {
  const { variant = "filled", size, color, leftSection, rightSection, busy, children, ...props } = given;
  const content =
    leftSection || rightSection ? (
      <>
        {leftSection}
        <span>{children}</span>
        {rightSection}
      </>
    ) : (
      <span>{children}</span>
    );
  return drawPart(
    "button",
    { type: given.component ? undefined : "button", ...props, ...(busy && IGNORING), children: content },
    ["button", color ?? variant, size].filter(Boolean).join(" "),
  );
}

/** A button that shows only an icon. @english */
export function IconButton({
  variant = "default",
  size = 34,
  ...props
}: PartProps<"button", { variant?: "default" | "subtle"; size?: number; "aria-label": string }>): ReactNode {
  return drawPart("button", { type: "button", ...props }, `button icon ${variant}`, { width: size, minHeight: size });
}

/** A button inside a sentence, which looks like a link. */
export function TextButton(props: ComponentProps<"button">): ReactNode {
  return <button type="button" className="text-button" {...props} />;
}
