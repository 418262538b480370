import { type Parts, pickParts } from "~/platform/edits";
import type { CandidateProfile } from "./views";

/** A profile's two lists as their forms send them. */
export function backgroundParts({
  education,
  experience,
}: Pick<CandidateProfile, "education" | "experience">): Record<"education" | "experience", Parts[]> {
  return {
    education: education.map((entry) => pickParts(entry, "institution", "degreeLevel", "degree", "start", "end")),
    experience: experience.map((entry) => pickParts(entry, "title", "company", "accomplishments", "start", "end")),
  };
}
