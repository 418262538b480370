import { t } from "~/platform/macros";
import { written } from "~/platform/words";
import type { StepKind } from "./kinds";
import { STEP_KINDS } from "./kinds";
import type { Step } from "./plan-schemas";
// A program's way in: its steps in order. It always begins with the form.

export const titleOf = ({ title, kind }: Pick<Step, "title" | "kind">): string => written(title) || STEP_KINDS[kind];

export const blankStep = (kind: StepKind, id: string = kind): Step => ({
  ...{ id, kind, documents: [], staffIds: [] },
  ...{ minutes: 30, reviewers: 1, inTurn: false },
});

/** Whether there is an assessment is decided under Assessments. The plan only says where it stands. */
export function stepsInForce(stored: Step[], assessed: boolean): Step[] {
  const rest = stored.filter(({ kind }) => kind !== "form" && (assessed || kind !== "assessment"));
  const lacksIt = assessed && !rest.some(({ kind }) => kind === "assessment");
  return [blankStep("form"), ...(lacksIt ? [blankStep("assessment")] : []), ...rest];
}

/** Only then is the applicant pointed to it straight from the form. */
export const assessmentIsNext = (steps: Step[]): boolean => steps[1]?.kind === "assessment";

export const HIGHEST_SCORE = 5;

/** The keys under which a plan holds words for applicants. */
export const PLAN_TEXTS = ["title", "instructions", "label", "explanation", "agreement"];

export function requestOf({ kind }: Pick<Step, "kind">): string {
  if (kind === "form") return t`Apply now`;
  if (kind === "documents") return t`Upload your documents`;
  if (kind === "session") return t`Take a place in a session`;
  return kind === "interview" ? t`Book your interview` : t`Take the assessment`;
}
