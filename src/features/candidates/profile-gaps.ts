import { t } from "~/platform/macros";
import type { CandidateProfile } from "./views";

export interface ProfilePart {
  label: string;
  /** The id of the part of the profile page where it is filled in. */
  section: string;
  filled: boolean;
  /** Not everybody has a degree, a past job or the wish to be on camera. */
  optional: boolean;
}

export function profileParts(profile: CandidateProfile): ProfilePart[] {
  const part = (label: string, section: string, value: unknown, optional = false): ProfilePart => ({
    label,
    section,
    optional,
    filled: Array.isArray(value) ? value.length > 0 : Boolean(value),
  });
  return [
    part(t`Headline`, "about", profile.headline),
    part(t`Desired role`, "about", profile.desiredRole),
    part(t`Location`, "about", profile.location),
    part(t`Skills`, "skills", profile.skills),
    part(t`Projects`, "projects", profile.projects),
    part(t`Resume`, "files", profile.resume),
    part(t`Experience`, "experience", profile.experience, true),
    part(t`Education`, "education", profile.education, true),
    part(t`Photo`, "files", profile.photoUrl, true),
    part(t`Video or presentation`, "files", profile.video ?? profile.presentation, true),
  ];
}

/** What keeps a profile from being complete. */
export function profileGaps(profile: CandidateProfile): ProfilePart[] {
  return profileParts(profile).filter(({ filled, optional }) => !filled && !optional);
}
