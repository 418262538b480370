import { Temporal } from "temporal-polyfill";
import { choicesOfBlock, fieldBlockKey, labelOfBlock } from "~/features/admissions/form";
import type { ApplicationAnswers } from "~/features/admissions/schemas";
import { textsOf } from "~/features/school/field-answers";
import type { FieldQuestion, FieldType } from "~/features/school/field-kinds";
import type { Lists } from "~/platform/choices";
import { offered } from "~/platform/choices";
import type { Place } from "~/platform/places";
import { milesBetween } from "~/platform/places";
import type { Rule, RuleQuestion } from "./plan-schemas";

const TESTS: Partial<Record<FieldType, RuleQuestion["test"]>> = {
  ...{ date: "age", number: "number", address: "place" },
  ...{ yesNo: "choice", choice: "choice", choices: "choice" },
};

/** All that a rule can read. Demographic and sensitive answers are not among them, nor stored with these. */
export function ruleQuestions(fields: FieldQuestion[], lists: Lists): RuleQuestion[] {
  const chosen = (key: string): Omit<RuleQuestion, "test"> => ({
    key,
    label: labelOfBlock(fields, key),
    choices: choicesOfBlock(fields, lists, key),
  });
  return [
    ...fields.flatMap(({ key, type, sensitive }) => {
      const test = !sensitive && TESTS[type];
      return test ? { ...chosen(fieldBlockKey(key)), test } : [];
    }),
    { ...chosen("location"), test: "place" },
    { ...chosen("education"), test: "choice", choices: offered(lists.degreeLevels) },
    { ...chosen("relocate"), test: "choice" },
    { ...chosen("seeksWork"), test: "choice" },
  ];
}

/** Undefined where there is no answer. Having no education is one, and is empty. */
export function answerTo(key: string, answers: Partial<ApplicationAnswers>): string[] | undefined {
  if (key === "education") return answers.education?.map(({ degreeLevel }) => degreeLevel ?? "");
  const given = key.startsWith(fieldBlockKey(""))
    ? answers.fields?.[key.slice(fieldBlockKey("").length)]
    : textsOf(Reflect.get(answers, key));
  return given?.length ? given : undefined;
}

function livesIn(home: Place, area: Place, miles: number): boolean | undefined {
  if (!home.known || !area.known) return undefined;
  if (area.at && home.at) return milesBetween(home.at, area.at) <= miles;
  if (home.country !== area.country) return false;
  if (area.at || (area.state && !home.state)) return undefined;
  return !area.state || home.state === area.state;
}

export interface Circumstance {
  /** On which they applied. */
  day: string;
  locate(text: string): Place;
}

/** Undefined where it cannot be told, which never stops anybody. */
export function meets(
  rule: Rule,
  test: RuleQuestion["test"],
  answer: string[] | undefined,
  { day, locate }: Circumstance,
): boolean | undefined {
  if (!answer) return undefined;
  if (test === "choice")
    return answer.some((code) => rule.codes.includes(code)) || (answer.includes("") ? undefined : false);
  const [text = ""] = answer;
  if (test === "place") {
    const home = locate(text.replace(/\r?\n/g, ", "));
    const verdicts = rule.places.map((area) => livesIn(home, locate(area), rule.miles));
    return verdicts.includes(true) || (verdicts.includes(undefined) ? undefined : false);
  }
  const value =
    test === "age" ? Temporal.PlainDate.from(text).until(day, { largestUnit: "years" }).years : Number(text);
  return value >= (rule.least ?? value) && value <= (rule.most ?? value);
}
