import type { StoredQuestion } from "~/features/assessments/schemas";
import { CYBER_ASSESSMENT } from "./cyber";
import { FULL_STACK_ASSESSMENT } from "./full-stack";
import { MIXED_ASSESSMENT } from "./mixed";
import type { ShippedAssessment } from "./question-bank";

export const SHIPPED_ASSESSMENTS: ShippedAssessment[] = [FULL_STACK_ASSESSMENT, MIXED_ASSESSMENT, CYBER_ASSESSMENT];

/** Without white space, which the editor may change in a question that is saved as it was. */
const fingerprint = (...parts: (string | undefined)[]): string => parts.join("|").replace(/\s/g, "");

const PUBLISHED = new Set(
  SHIPPED_ASSESSMENTS.flatMap(({ pages }) => pages.flat()).map((shipped) =>
    "options" in shipped
      ? fingerprint(shipped.prompt, shipped.snippet, shipped.options[shipped.key - 1])
      : fingerprint(shipped.prompt),
  ),
);

function isPublished(question: StoredQuestion): boolean {
  if (question.kind === "code") return PUBLISHED.has(fingerprint(question.prompt));
  const right = question.options.find(({ id }) => id === question.rightOptionId);
  return PUBLISHED.has(fingerprint(question.prompt, question.snippet, right?.text));
}

/** Whether Foothold's source code gives away half of these or more. A copy, or a few edits, leave that so. */
export function keyIsPublic(counted: StoredQuestion[]): boolean {
  return counted.length > 0 && counted.filter(isPublished).length * 2 >= counted.length;
}
