import { IconExternalLink } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { CandidateProfile } from "~/features/candidates/views";
import { t } from "~/platform/macros";
import classes from "./candidates.module.css";

export function ProjectList({ projects }: Pick<CandidateProfile, "projects">): ReactNode {
  return projects.map(({ name, description, url }, position) => (
    <div key={position} className={classes.entry}>
      <strong>{name}</strong>
      {description && <p className={classes.prose}>{description}</p>}
      {url && (
        <a href={url} target="_blank" rel="noreferrer nofollow ugc" className={classes.outward}>
          {url.replace(/^https?:\/\/|\/$/g, "")}{" "}
          <IconExternalLink size={14} role="img" aria-label={t`(opens in a new tab)`} />
        </a>
      )}
    </div>
  ));
}
