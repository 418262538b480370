import type { Sent } from "~/features/admissions/check-application";
import { readApplication } from "~/features/admissions/check-application";
import type { BuiltInKey } from "~/features/admissions/form";
import { inputsOf, isBuiltInBlock } from "~/features/admissions/form";
import type { FormBlock } from "~/features/admissions/form-schemas";
import type { ApplicationAnswers, ApplicationInput, HeldAnswers } from "~/features/admissions/schemas";
import { askedQuestions } from "~/features/candidates/demographics";
import type { Answers } from "~/features/candidates/server/field-answers";
import { checkDemographics } from "~/features/candidates/server/self-identification";
import { checkChoice } from "~/features/school/server/lists";
import { partOf } from "~/platform/edits";
import type { Scope } from "~/platform/server/context";
import { invalid, invalidFields } from "~/platform/server/errors";
import type { CheckedUpload } from "~/platform/server/files/uploads";
import { readSettings } from "~/platform/server/settings";
import { checkApplicationFile, takesFile } from "./application-files";
import { draftFiles } from "./drafts";
import type { FormKey, FormVersion } from "./forms";
import { answeredForm } from "./forms";
/** An application as its form has it: checked, with only what was asked. */
export interface Submission {
  form: FormVersion;
  answers: ApplicationAnswers;
  held: HeldAnswers;
  /** By the names of their inputs. */
  uploads: Map<string, CheckedUpload>;
}

/** A block that is asked and left alone says no, or none, and so does not leave an earlier answer standing. */
const LEFT_ALONE: Partial<Record<BuiltInKey, Partial<ApplicationAnswers>>> = {
  accommodation: { needsAccommodation: false },
  showToEmployers: { showToEmployers: false },
  showToUniversity: { showToUniversity: false },
};

function builtInAnswers(input: ApplicationInput, asked: FormBlock[]): Partial<ApplicationAnswers> {
  const answers = {};
  for (const { key, required } of asked) {
    if (!isBuiltInBlock(key) || ["demographics", "resume", "photo"].includes(key)) continue;
    const hasNone = required && (key === "education" || key === "experience");
    const given = inputsOf(key)
      .map((name) => [name, partOf(input, name)])
      .filter(([, value]) => value !== undefined && !(Array.isArray(value) && value.length === 0));
    Object.assign(answers, LEFT_ALONE[key], hasNone && { [key]: [] }, Object.fromEntries(given));
  }
  return answers;
}

export async function checkSubmission(scope: Scope, key: FormKey, input: ApplicationInput): Promise<Submission> {
  const form = await answeredForm(scope, key, input.formId);
  if (!form) throw invalid("course", "This program has no such application.");
  const [{ lists }, kept] = [await readSettings(scope.db), await draftFiles(scope, input.draftKey)];
  const sent: Sent = (name) => partOf(input, name.replace(/^fields\.(.*)/, "fields[$1]")) ?? kept.get(name);
  const { problems, asked, answers: own } = readApplication(form, lists, sent);
  if (Object.keys(problems).length > 0) throw invalidFields(problems);

  const uploads = new Map<string, CheckedUpload>();
  for (const { key: name } of asked) {
    const file = sent(name);
    if (takesFile(form, name) && file instanceof File) uploads.set(name, await checkApplicationFile(file, name));
  }
  const ownWhere = (wanted: boolean): Answers =>
    Object.fromEntries(
      Object.entries(own).filter(([name]) => form.fields.find((field) => field.key === name)?.sensitive === wanted),
    );
  const { first, last, bootCamp } = input;
  const answers = {
    first,
    last,
    ...(form.track === "bootcamp" && { bootCamp }),
    ...builtInAnswers(input, asked),
    fields: ownWhere(false),
  };
  for (const [index, { degreeLevel }] of (answers.education ?? []).entries())
    checkChoice(lists.degreeLevels, degreeLevel, `education[${index}].degreeLevel`);
  const questions = asked.some((block) => block.key === "demographics") ? askedQuestions(lists) : [];
  const demographics = checkDemographics(lists, Object.fromEntries(questions.map((name) => [name, input[name]])));
  return { form, answers, held: { ...demographics, fields: ownWhere(true) }, uploads };
}
