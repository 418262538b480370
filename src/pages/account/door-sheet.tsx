import type { ReactNode } from "react";
import { DOORS, type Door } from "~/features/accounts/ui/door-forms";
import { Sheet } from "~/ui/sheet";

/** The frame of a door's form as a page of its own. */
export function doorSheet(door: Door): (content: ReactNode, confirmed: boolean) => ReactNode {
  return (content, confirmed) => (
    <Sheet title={DOORS[door].title} lead={!confirmed && DOORS[door].lead}>
      {content}
    </Sheet>
  );
}
