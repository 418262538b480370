import type { ReactNode } from "react";
import type { Standing } from "~/features/reports/schemas";
import { Notice } from "~/ui/surfaces";

function whyNotListed({ stage, cohort }: Standing): string {
  if (stage === "hired") return "You have been hired, so you are off the employers' list.";
  if (stage === "withdrew") return "You have withdrawn from your program.";
  return `The school has not put you on the employers' list${cohort?.running ? " yet. That usually comes as you graduate" : ""}.`;
}

/** Tells a student whether employers can see them, with every reason why not. */
export function OwnVisibility({ standing }: { standing: Standing }): ReactNode {
  const reasons = [
    !standing.sharedWithEmployers && "“Show my profile to employers” is switched off.",
    !standing.available && whyNotListed(standing),
    !standing.emailConfirmed && "Your email address is not confirmed. Please use the link that we mailed you.",
  ].filter(Boolean);
  if (reasons.length > 0) {
    return (
      <Notice tone="warm" title="Employers cannot see your profile right now">
        {reasons.join(" ")}
      </Notice>
    );
  }
  return (
    <Notice tone="good" title="Employers can see your profile">
      Only companies that the school has approved.
    </Notice>
  );
}
