import type { ReactNode } from "react";
import type { CandidateProfile } from "~/features/candidates/views";
import { t } from "~/platform/macros";
import { formatDate } from "~/platform/time";
import { Text } from "~/ui/kit/text";
import classes from "./candidates.module.css";

type Held = CandidateProfile["credentials"][number];

export function credentialLine({ issuer, earnedOn, expiresOn }: Held): string {
  return [issuer, formatDate(earnedOn), expiresOn && t`valid until ${formatDate(expiresOn)}`]
    .filter(Boolean)
    .join(" · ");
}

export function CredentialList({ credentials }: Pick<CandidateProfile, "credentials">): ReactNode {
  return credentials.map((held) => (
    <div key={held.name + held.earnedOn} className={classes.entry}>
      <strong>{held.name}</strong>
      <Text size="sm" c="dimmed">
        {credentialLine(held)}
      </Text>
    </div>
  ));
}
