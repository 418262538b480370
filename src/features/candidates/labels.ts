import { msg } from "~/platform/macros";
import type { Message } from "~/platform/words";
import { worded } from "~/platform/words";
import type { RELOCATE } from "./background-labels";

/** The same answers, as somebody else reads them. */
export const RELOCATE_SUMMARY: Record<keyof typeof RELOCATE, string> = worded({
  notWilling: msg`Will not relocate`,
  willingState: msg`Will relocate within the state`,
  willingRegion: msg`Will relocate within the region`,
  willingCountry: msg`Will relocate anywhere in the country`,
});

/** From the shortest move to the longest. */
export const BY_WILLINGNESS = ["willingState", "willingRegion", "willingCountry"] as const;

export const CANDIDATE_ROLES = { PT: "In training", CAS: "Available to employers" } as const;

export const EXAM_FLAGS = { pass: "Passed", fail: "Not passed", pending: "No result yet" } as const;

/** @english */
export const AUDIENCES = { employers: "employers", university: "their university" } as const;

export type Audience = keyof typeof AUDIENCES;

export const MAX_SKILLS = 30;

export const MAX_PROJECTS = 5;

/** A merged record can hold more entries than can be added, and must still save. */
export const MAX_ENTRIES_HELD = 30;

export function tooManyEntries(most: number): Message {
  return msg`Add at most ${most} entries.`;
}

export const PROFILE_FILES = worded({
  resume: msg`Resume`,
  photo: msg`Photo`,
  video: msg`Video`,
  presentation: msg`Presentation`,
});

export type ProfileFile = keyof typeof PROFILE_FILES;

export const WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
