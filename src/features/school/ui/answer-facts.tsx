import type { ReactNode } from "react";
import type { LabelledAnswers } from "~/features/school/field-schemas";
import { t } from "~/platform/macros";
import { formatDate } from "~/platform/time";
export function Answer({ type, answer }: Omit<LabelledAnswers[number], "label">): ReactNode {
  if (answer === null) return null;
  if (Array.isArray(answer)) return answer.join("; ");
  if (typeof answer === "object") return <a href={answer.url}>{answer.name}</a>;
  if (typeof answer === "boolean") return answer ? t`Yes` : t`No`;
  return (
    <span style={{ whiteSpace: "pre-line", overflowWrap: "anywhere" }}>
      {type === "date" ? formatDate(String(answer)) : answer}
    </span>
  );
}

export function answerFacts(answers: LabelledAnswers): Record<string, ReactNode> {
  return Object.fromEntries(
    answers.map(({ label, ...shown }) => [label, shown.answer !== null && <Answer key={label} {...shown} />]),
  );
}
