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
    part("Headline", "about", profile.headline),
    part("Desired role", "about", profile.desiredRole),
    part("Location", "about", profile.location),
    part("Skills", "skills", profile.skills),
    part("Projects", "projects", profile.projects),
    part("Resume", "files", profile.resume),
    part("Experience", "experience", profile.experience, true),
    part("Education", "education", profile.education, true),
    part("Photo", "files", profile.photoUrl, true),
    part("Video or presentation", "files", profile.video ?? profile.presentation, true),
  ];
}

/** What keeps a profile from being complete. */
export function profileGaps(profile: CandidateProfile): ProfilePart[] {
  return profileParts(profile).filter(({ filled, optional }) => !filled && !optional);
}
