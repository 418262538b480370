import { VisuallyHidden } from "@mantine/core";
import type { ReactNode } from "react";

const ID = "announcer";

/** A live region is only heard if it was on the page before its text. */
export function Announcer(): ReactNode {
  return <VisuallyHidden id={ID} aria-live="polite" />;
}

/** Tells a screen reader of something that others see happen. */
export function announce(text: string): void {
  document.getElementById(ID)?.replaceChildren(text);
}
