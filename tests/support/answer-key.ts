import { SHIPPED_ASSESSMENTS } from "~/features/assessments/server/shipped/published";

export const shippedQuestions = (path: string) =>
  SHIPPED_ASSESSMENTS.find((shipped) => shipped.path === path).pages.flat();

/** The text of the right option of each multiple-choice question, in order. */
export function rightAnswers(path = "/bc-exam") {
  return shippedQuestions(path).flatMap(({ options, key }) => (options ? options[key - 1] : []));
}
