import type { ReactNode } from "react";
import type { Audience } from "~/features/candidates/labels";
import { InstantSwitch } from "~/ui/forms/instant-switch";

const LABELS: Record<Audience, string> = {
  employers: "Show my profile to employers",
  university: "Let my university follow my progress",
};

/** The page's action handles the intent "consent". */
export function ConsentSwitch({ audience, granted }: { audience: Audience; granted: boolean }): ReactNode {
  return (
    <InstantSwitch intent="consent" values={{ audience }} name="granted" label={LABELS[audience]} checked={granted} />
  );
}
