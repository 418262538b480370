export const RELOCATE = {
  notWilling: "Not willing to relocate",
  willingState: "Willing to relocate within my state",
  willingRegion: "Willing to relocate within my region",
  willingCountry: "Willing to relocate anywhere in the country",
} as const;

/** The same answers, as somebody else reads them. */
export const RELOCATE_SUMMARY: Record<keyof typeof RELOCATE, string> = {
  notWilling: "Will not relocate",
  willingState: "Will relocate within the state",
  willingRegion: "Will relocate within the region",
  willingCountry: "Will relocate anywhere in the country",
};

/** From the shortest move to the longest. */
export const BY_WILLINGNESS = ["willingState", "willingRegion", "willingCountry"] as const;

export const CANDIDATE_ROLES = { PT: "In training", CAS: "Available to employers" } as const;

export const EXAM_FLAGS = { pass: "Passed", fail: "Not passed", pending: "No result yet" } as const;

export const AUDIENCES = { employers: "employers", university: "their university" } as const;

export type Audience = keyof typeof AUDIENCES;

export const MAX_BACKGROUND_ENTRIES = 3;

export const MAX_ACCOMPLISHMENTS = 3;

export const MAX_SKILLS = 30;

export const MAX_PROJECTS = 5;

/** A merged record can hold more entries than can be added, and must still save. */
export const MAX_ENTRIES_HELD = 30;

export function tooManyEntries(most: number): string {
  return `Add at most ${most} entries.`;
}

export const PROFILE_FILES = {
  resume: "Resume",
  photo: "Photo",
  video: "Video",
  presentation: "Presentation",
} as const;

export type ProfileFile = keyof typeof PROFILE_FILES;

export const WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
