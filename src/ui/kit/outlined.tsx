import type { IconProps } from "@tabler/icons-react";
import type { ReactNode } from "react";

/** @public The build draws every icon with this: see vite.icons.ts. */
export function outlined(path: string): (props: IconProps) => ReactNode {
  return ({ size = 24, stroke = 2, color = "currentColor", title, ...rest }) => (
    // biome-ignore lint/a11y/noSvgWithoutTitle: each use hides it or names it
    <svg
      viewBox="0 0 24 24"
      width={size}
      height={size}
      fill="none"
      stroke={color}
      strokeWidth={stroke}
      strokeLinecap="round"
      strokeLinejoin="round"
      {...rest}
    >
      {title && <title>{title}</title>}
      <path d={path} />
    </svg>
  );
}
