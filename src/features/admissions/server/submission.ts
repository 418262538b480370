import { eq } from "drizzle-orm";
import type { Sent } from "~/features/admissions/check-application";
import { readApplication } from "~/features/admissions/check-application";
import type { BuiltInKey } from "~/features/admissions/form";
import { blocksOf, fieldOfBlock, inputsOf, isBuiltInBlock } from "~/features/admissions/form";
import type { FormBlock } from "~/features/admissions/form-schemas";
import type { ApplicationAnswers, ApplicationInput, HeldAnswers } from "~/features/admissions/schemas";
import { askedQuestions } from "~/features/candidates/demographics";
import type { Answers } from "~/features/candidates/server/field-answers";
import { checkDemographics } from "~/features/candidates/server/self-identification";
import { textsOf } from "~/features/school/field-answers";
import { checkChoice } from "~/features/school/server/lists";
import { campuses } from "~/features/school/server/tables";
import { partOf } from "~/platform/edits";
import { t } from "~/platform/macros";
import { uses } from "~/platform/parts";
import type { Scope } from "~/platform/server/context";
import { conflict, invalid, invalidFields } from "~/platform/server/errors";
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

/** A field that an answer has ruled out has no answer, whatever it had before. */
function ruledOut({ pages, fields }: FormVersion, asked: FormBlock[], sent: Sent): Answers {
  const isAsked = (key: string): boolean => asked.some((block) => block.key === key);
  const dropped = blocksOf(pages).filter(
    ({ key, when }) => when && !isAsked(key) && (!isAsked(when.key) || textsOf(sent(when.key)).length > 0),
  );
  return Object.fromEntries(
    dropped.flatMap(({ key }) => {
      const field = fieldOfBlock(fields, key);
      return field ? [[field.key, []]] : [];
    }),
  );
}

export async function checkSubmission(scope: Scope, key: FormKey, input: ApplicationInput): Promise<Submission> {
  const form = await answeredForm(scope, key, input.formId);
  if (!form) throw invalid("course", t`This program has no such application.`);
  const [settings, kept] = [await readSettings(scope.db), await draftFiles(scope, input.draftKey)];
  const { lists } = settings;
  const sent: Sent = (name) => partOf(input, name.replace(/^fields\.(.*)/, "fields[$1]")) ?? kept.get(name);
  const { problems, asked: blocks, answers: given } = readApplication(form, lists, sent);
  // The form leaves that box out, and one that was not shown says neither yes nor no.
  const asked = blocks.filter((block) => block.key !== "showToUniversity" || uses(settings, "universities"));
  for (const { key: name } of asked)
    if (input.keptFiles?.includes(name) && !sent(name))
      problems[name] =
        t`This file is no longer with this draft, which may have been opened elsewhere. Please attach it again.`;
  if (Object.keys(problems).length > 0) {
    if (input.formId && input.formId !== form.id)
      throw conflict(t`The form has changed since you opened it. Please load the page again.`);
    throw invalidFields(problems);
  }
  const own = { ...ruledOut(form, asked, sent), ...given };

  const uploads = new Map<string, CheckedUpload>();
  for (const { key: name } of asked) {
    const file = sent(name);
    if (takesFile(form, name) && file instanceof File) uploads.set(name, await checkApplicationFile(file, name));
  }
  const ownWhere = (wanted: boolean): Answers =>
    Object.fromEntries(
      Object.entries(own).filter(([name]) => form.fields.find((field) => field.key === name)?.sensitive === wanted),
    );
  const { first, last, bootCamp, campusId } = input;
  const [campus] = campusId ? await scope.db.select().from(campuses).where(eq(campuses.id, campusId)) : [];
  if (campusId && !campus) throw invalid("campusId", t`Please choose from the list.`);
  const answers = {
    first,
    last,
    ...(form.track === "bootcamp" && { bootCamp }),
    ...(campus && { campusId, campus: campus.name }),
    ...builtInAnswers(input, asked),
    fields: ownWhere(false),
  };
  for (const [index, { degreeLevel }] of (answers.education ?? []).entries())
    checkChoice(lists.degreeLevels, degreeLevel, `education[${index}].degreeLevel`);
  const questions = asked.some((block) => block.key === "demographics") ? askedQuestions(lists) : [];
  const demographics = checkDemographics(lists, Object.fromEntries(questions.map((name) => [name, input[name]])));
  return { form, answers, held: { ...demographics, fields: ownWhere(true) }, uploads };
}
