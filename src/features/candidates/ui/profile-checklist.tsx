import type { ReactNode } from "react";
import { profileGaps, profileParts } from "~/features/candidates/profile-gaps";
import type { CandidateProfile } from "~/features/candidates/views";
import { Trans, t } from "~/platform/macros";
import { Progress } from "~/ui/kit/progress";
import { Text } from "~/ui/kit/text";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import classes from "./candidates.module.css";

export function ProfileChecklist({ profile }: { profile: CandidateProfile }): ReactNode {
  const parts = profileParts(profile);
  const needed = parts.filter(({ optional }) => !optional).length;
  const filled = needed - profileGaps(profile).length;
  const missing = parts.filter((part) => !part.filled);
  const complete = filled === needed;
  return (
    <Panel
      title={complete ? t`Your profile is complete` : t`Still missing`}
      aside={!complete && <Tag tone="warm">{t`${filled} of ${needed} done`}</Tag>}
    >
      <Progress value={Math.round((100 * filled) / needed)} aria-label={t`How complete your profile is`} />
      {missing.length > 0 && (
        <ul className={classes.missing}>
          {missing.map(({ label, section, optional }) => (
            <li key={label}>
              <a href={`#${section}`}>{label}</a>
              {optional && (
                <Text span size="sm" c="dimmed">
                  <Trans>Optional</Trans>
                </Text>
              )}
            </li>
          ))}
        </ul>
      )}
    </Panel>
  );
}
