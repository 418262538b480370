import type { ReactNode } from "react";
import type { Standing } from "~/features/reports/schemas";
import { Trans, t } from "~/platform/macros";
import { Notice } from "~/ui/notice";

function whyNotListed({ stage, cohort }: Standing): string {
  if (stage === "hired") return t`You have been hired, so you are off the employers' list.`;
  if (stage === "withdrew") return t`You have withdrawn from your program.`;
  return cohort?.running
    ? t`The school has not put you on the employers' list yet. That usually comes as you graduate.`
    : t`The school has not put you on the employers' list.`;
}

/** Tells a student whether employers can see them, with every reason why not. */
export function OwnVisibility({ standing }: { standing: Standing }): ReactNode {
  const reasons = [
    !standing.sharedWithEmployers && t`“Show my profile to employers” is switched off.`,
    !standing.available && whyNotListed(standing),
    !standing.emailConfirmed && t`Your email address is not confirmed. Please use the link that we mailed you.`,
  ].filter(Boolean);
  if (reasons.length > 0) {
    return (
      <Notice tone="warm" title={t`Employers cannot see your profile right now`}>
        {reasons.join(" ")} <Trans>A company that you apply to still sees it, until your application ends.</Trans>
      </Notice>
    );
  }
  return (
    <Notice tone="good" title={t`Employers can see your profile`}>
      <Trans>Only companies that the school has approved.</Trans>
    </Notice>
  );
}
