import { CYBER_ASSESSMENT } from "~/features/assessments/server/shipped/cyber";
import { FULL_STACK_ASSESSMENT } from "~/features/assessments/server/shipped/full-stack";

/** The text of the right option of each question, in order. */
export function rightAnswers(path = "/bc-exam") {
  const { pages } = path === "/bc-exam" ? FULL_STACK_ASSESSMENT : CYBER_ASSESSMENT;
  return pages.flat().map(({ options, key }) => options[key - 1]);
}
