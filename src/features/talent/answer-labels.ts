import { groupLabels } from "~/features/candidates/demographics";
import type { DemographicList, Lists } from "~/platform/choices";
import type { Question } from "./masking";

const LIST_OF: Record<Question, DemographicList> = { diversity: "ethnicity", veteran: "veteran", gender: "gender" };

/** The charts' labels, by group. Frozen totals store these strings, so they keep the words that people answered to. */
export const answerLabels = (lists: Lists, question: Question): Record<string, string> =>
  groupLabels(lists, LIST_OF[question]);

export const NO_ANSWER_LABEL = "Not answered";
