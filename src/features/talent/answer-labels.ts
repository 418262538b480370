import { ETHNICITIES } from "~/features/candidates/labels";
import type { Question } from "./masking";

// Frozen totals store these strings, so a reworded one would count as a group of its own.

const { NotAnswer: _, ...ANSWERED_ETHNICITIES } = ETHNICITIES;

/** The charts' labels, by stored answer. */
export const ANSWER_LABELS: Record<Question, Record<string, string>> = {
  diversity: ANSWERED_ETHNICITIES,
  veteran: { veteran: "Veteran", notVeteran: "Not a veteran" },
  gender: { female: "Female", male: "Male" },
};

export const NO_ANSWER_LABEL = "Not answered";
