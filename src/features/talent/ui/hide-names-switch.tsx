import type { ReactNode } from "react";
import { InstantSwitch } from "~/ui/forms/instant-switch";

/** The page's action handles the intent "hideNames". */
export function HideNamesSwitch({ checked }: { checked: boolean }): ReactNode {
  return (
    <InstantSwitch
      intent="hideNames"
      name="hideNames"
      label="Hide names and photos until an inquiry"
      checked={checked}
    />
  );
}
