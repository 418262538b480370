import { askedQuestions, CHOOSE_OR_DECLINE, storedAnswer } from "~/features/candidates/demographics";
import { checkAnswer, textsOf } from "~/features/school/field-answers";
import type { DemographicList, Lists } from "~/platform/choices";
import { t } from "~/platform/macros";
import { say } from "~/platform/words";
import type { BuiltInKey } from "./form";
import { askedBlocks, BUILT_IN_BLOCKS, fieldOfBlock, isBuiltInBlock } from "./form";
import type { ApplicationForm, FormBlock } from "./form-schemas";
/** What was sent, by the name of its input. A file that is kept with a draft counts as one that was sent. */
export type Sent = (input: string) => unknown;

export interface Reading {
  /** By the name of the input. */
  problems: Record<string, string>;
  asked: FormBlock[];
  /** To the school's own fields, by their keys. Files are not among them. */
  answers: Record<string, string[]>;
}

const isFile = (sent: unknown): boolean =>
  [sent].flat().some((item) => item instanceof File && (item.size > 0 || item.name !== ""));

function builtInProblems(key: BuiltInKey, required: boolean, lists: Lists, sent: Sent): [string, string][] {
  const { missing } = BUILT_IN_BLOCKS[key];
  if (key === "demographics") {
    const isWrong = (name: DemographicList): boolean =>
      textsOf(sent(name)).length > 0 ? !storedAnswer(lists, name, textsOf(sent(name))) : required;
    return askedQuestions(lists)
      .filter(isWrong)
      .map((name) => [name, say(CHOOSE_OR_DECLINE)]);
  }
  const given = key === "resume" || key === "photo" ? isFile(sent(key)) : textsOf(sent(key)).length > 0;
  const unknown =
    key === "hearAbout" && given && !lists.sources?.choices.some(({ code }) => textsOf(sent(key)).includes(code));
  // Education and experience have a box for having none, so the server cannot demand them.
  return missing && (unknown || (required && !given)) ? [[key === "links" ? "links[0]" : key, missing]] : [];
}

/** What a form demands beyond the shapes that `applicationInput` checks. */
export function readApplication(
  form: Pick<ApplicationForm, "track" | "pages" | "fields">,
  lists: Lists,
  sent: Sent,
): Reading {
  function chosen(key: string): string[] {
    const field = fieldOfBlock(form.fields, key);
    return field ? (checkAnswer(field, textsOf(sent(key))).values ?? []) : textsOf(sent(key));
  }
  const reading: Reading = { problems: {}, asked: askedBlocks(form, lists, chosen), answers: {} };
  if (
    form.track === "bootcamp" &&
    !lists.bootcamps?.choices.some(({ code }) => textsOf(sent("bootCamp")).includes(code))
  )
    reading.problems.bootCamp = t`Please choose your bootcamp.`;
  for (const { key, required } of reading.asked) {
    if (isBuiltInBlock(key))
      Object.assign(reading.problems, Object.fromEntries(builtInProblems(key, required, lists, sent)));
    const field = fieldOfBlock(form.fields, key);
    if (!field || (field.type === "file" && isFile(sent(key)))) continue;
    const { values, problem } = checkAnswer(field, textsOf(sent(key)));
    if (!values) reading.problems[key] = problem;
    else if (values.length > 0) reading.answers[field.key] = values;
    else if (required)
      reading.problems[key] = field.type === "file" ? t`Please upload a file.` : t`Please answer this.`;
  }
  return reading;
}
