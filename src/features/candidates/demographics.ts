import type { Choice, DemographicList, Lists } from "~/platform/choices";
import { CODE_SEPARATOR, DEMOGRAPHIC_LISTS, labelIn, offered } from "~/platform/choices";
import { msg } from "~/platform/macros";
import { say, worded } from "~/platform/words";
// The four questions that reports compare people by. A school words them and their choices; any other is a sensitive field.

export const TOPICS: Record<DemographicList, string> = worded({
  ethnicity: msg`Ethnicity`,
  gender: msg`Gender`,
  veteran: msg`Veteran status`,
  disabilities: msg`Disability status`,
});

/** Every question offers this, whatever else it does. */
export const NO_ANSWERS: Record<DemographicList, string> = {
  ethnicity: "NotAnswer",
  gender: "preferNot",
  veteran: "preferNot",
  disabilities: "preferNot",
};

export const DECLINED = msg`I prefer not to answer`;

export const CHOOSE_OR_DECLINE = msg`Please choose an answer. You may choose not to say.`;

/** Those who chose several are one group, so that everybody counts once. */
const SEVERAL = { code: CODE_SEPARATOR, label: "Two or more" };

export const askedQuestions = (lists: Lists): DemographicList[] =>
  DEMOGRAPHIC_LISTS.filter((name) => offered(lists[name]).length > 0);

export const questionOf = (lists: Lists, name: DemographicList): string => lists[name]?.question || TOPICS[name];

/** As it is stored. Undefined for anything that the question does not take. */
export function storedAnswer(lists: Lists, name: DemographicList, given: string | string[]): string | undefined {
  const codes = new Set([given].flat().flatMap((text) => text.split(CODE_SEPARATOR)));
  if (codes.has(NO_ANSWERS[name])) return codes.size === 1 ? NO_ANSWERS[name] : undefined;
  const known = (lists[name]?.choices ?? []).flatMap(({ code }) => (codes.has(code) ? code : []));
  const fits = known.length === codes.size && (known.length === 1 || lists[name]?.multiple);
  return (fits && known.join(CODE_SEPARATOR)) || undefined;
}

export function answerInWords(lists: Lists, name: DemographicList, stored: string): string {
  if (stored === NO_ANSWERS[name]) return say(DECLINED);
  return stored
    .split(CODE_SEPARATOR)
    .map((code) => labelIn(lists[name], code))
    .join("; ");
}

export const groupOfAnswer = (stored: string | null): string =>
  stored?.includes(CODE_SEPARATOR) ? SEVERAL.code : (stored ?? "");

/** The charts' labels, by group. Those who gave no answer are in none of them. */
export function groupLabels(lists: Lists, name: DemographicList): Record<string, string> {
  const { choices = [], multiple } = lists[name] ?? {};
  // Genders go by the alphabet, which puts none first.
  const ordered = name === "gender" ? choices.toSorted((a, b) => a.label.localeCompare(b.label)) : choices;
  const groups: Choice[] = [...ordered, ...(multiple === undefined ? [] : [SEVERAL])];
  return Object.fromEntries(groups.map(({ code, label, short }) => [code, short ?? label]));
}
