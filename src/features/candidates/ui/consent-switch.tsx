import type { ReactNode } from "react";
import type { Audience } from "~/features/candidates/labels";
import { msg } from "~/platform/macros";
import { worded } from "~/platform/words";
import { InstantSwitch } from "~/ui/forms/instant-switch";
import { usePart } from "~/ui/school";

const LABELS: Record<Audience, string> = worded({
  employers: msg`Show my profile to employers`,
  university: msg`Let my university follow my progress`,
});

/** The page's action handles the intent "consent". */
export function ConsentSwitch({ audience, granted }: { audience: Audience; granted: boolean }): ReactNode {
  const universities = usePart("universities");
  // A consent that was given can always be taken back.
  if (!universities && audience === "university" && !granted) return null;
  return (
    <InstantSwitch intent="consent" values={{ audience }} name="granted" label={LABELS[audience]} checked={granted} />
  );
}
