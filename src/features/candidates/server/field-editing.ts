import { answersInput, fieldSheet } from "~/features/candidates/field-schemas";
import { checkAnswer, textsOf } from "~/features/school/field-answers";
import type { OwnField } from "~/features/school/field-schemas";
import { readFields } from "~/features/school/server/fields";
import { byId, DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import { may } from "~/platform/permissions";
import { writeAudit } from "~/platform/server/audit";
import type { ActorScope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { partsToWrite } from "~/platform/server/edits";
import { invalid } from "~/platform/server/errors";
import type { StagedFile } from "~/platform/server/files/stored-files";
import { keepFile, stageFile } from "~/platform/server/files/stored-files";
import { losesSomething, refuseIfHeld } from "~/platform/server/holds";
import { procedure } from "~/platform/server/procedure";
import { findCandidate, visibleCandidate } from "./access";
import type { Answers } from "./field-answers";
import { checkAnswerFile, fieldsSeenBy, readAnswers, saveAnswers, showAnswers } from "./field-answers";
import { lockCandidate } from "./locks";
/** With what is on record, for a form. */
export const getFieldSheet = procedure({
  access: ["people.read", "student"],
  route: "GET /candidates/{id}/fields",
  summary: "Read the school's own fields that the caller sees of a person, with their answers",
})
  .input(byId)
  .output(fieldSheet)
  .handler(async ({ input, context }) => {
    const { db, actor } = context;
    const { id } = await findCandidate(context, input.id);
    const seen = await fieldsSeenBy(db, actor.role);
    const [values, shown] = [(await readAnswers(db, seen, [id]))(id), (await showAnswers(db, seen, [id]))(id)];
    const writable = await writableFields(context);
    const hidden = writable.filter(({ sensitive }) => sensitive);
    return {
      items: [...seen.filter(({ key, retired }) => !retired || values[key]), ...hidden].map((field) => ({
        ...field,
        editable: writable.some(({ key }) => key === field.key),
        values: values[field.key] ?? [],
        answer: shown[field.key] ?? null,
      })),
    };
  });

async function writableFields({ db, actor }: ActorScope): Promise<OwnField[]> {
  const current = (await readFields(db)).filter(({ retired }) => !retired);
  if (actor.role === "staff") return may(actor, "people.edit") ? current : [];
  return current.filter(({ editable }) => editable);
}

/** What a legal hold refuses. A file that gives way under one is kept, where a staff-only one would reach the person's download. */
function isLoss({ type, sensitive, visibility }: OwnField, stored: string[], sent: string[]): boolean {
  if (sensitive) return sent.length === 0;
  const byEntry = type === "choices" || (type === "file" && visibility === "staff");
  return byEntry ? losesSomething(stored, sent) : losesSomething(stored[0], sent[0]);
}

export const saveFieldAnswers = procedure({
  access: ["people.edit", "student"],
  route: "PUT /candidates/{id}/fields",
  summary: "Change a person's answers to the school's own fields (multipart for a file). Those that are left out stay",
  limit: { name: "field-answers", max: 2000, minutes: 60 },
})
  .input(answersInput)
  .output(done)
  .handler(async ({ input: { id, fields: given, was = {}, overwrite, clear }, context }) => {
    await findCandidate(context, id);
    const writable = await writableFields(context);
    const unknown = Object.keys(given).find((key) => !writable.some((field) => field.key === key));
    if (unknown)
      throw invalid(`fields.${unknown}`, t`There is no such field for you to change. Please load the page again.`);
    const [sent, staged]: [Answers, Map<string, StagedFile>] = [{}, new Map()];
    for (const field of writable) {
      const [{ key }, raw] = [field, given[field.key]];
      if (raw instanceof File && field.type === "file") {
        staged.set(key, await stageFile(context, await checkAnswerFile(raw, `fields.${key}`)));
        continue;
      }
      if (raw === undefined && !Object.hasOwn(was, `fields[${key}]`) && !clear.includes(key)) continue;
      const { values, problem } =
        raw instanceof File ? { problem: t`This field takes no file.` } : checkAnswer(field, textsOf(raw));
      if (!values) throw invalid(`fields.${key}`, problem);
      // A form never shows a sensitive answer, so leaving it empty must not clear it.
      if (values.length > 0 || !field.sensitive || raw === null || clear.includes(key)) sent[key] = values;
    }
    await inTransaction(context, async (scope) => {
      const { id: candidateId } = await lockCandidate(scope, visibleCandidate(scope.actor, id));
      for (const [key, file] of staged) sent[key] = [await keepFile(scope, file, { candidateId })];
      const stored = (await readAnswers(scope.db, writable, [candidateId]))(candidateId);
      const named = writable.filter(({ key }) => sent[key]);
      // A conflict would tell whether a sensitive answer is the one that was guessed.
      const compared = named.filter(({ sensitive }) => !sensitive);
      const read = (field: OwnField) => checkAnswer(field, textsOf(was[`fields[${field.key}]`])).values;
      const base = compared.flatMap((field) =>
        Object.hasOwn(was, `fields[${field.key}]`) ? [[`fields[${field.key}]`, read(field)]] : [],
      );
      const edit = { fields: sent, was: Object.fromEntries(base), overwrite };
      const written = partsToWrite(
        edit,
        Object.fromEntries(compared.map(({ key }) => [`fields[${key}]`, stored[key]])),
        Object.fromEntries(compared.map(({ key, label }) => [`fields[${key}]`, /* @english */ `answer to “${label}”`])),
      );
      const changed = named.filter(({ key, sensitive }) => sensitive || written.includes(`fields[${key}]`));
      if (changed.some((field) => isLoss(field, stored[field.key] ?? [], sent[field.key] ?? [])))
        await refuseIfHeld(scope, { candidateId });
      await saveAnswers(
        scope,
        changed.map((field) => ({ candidateId, field, values: sent[field.key] ?? [] })),
      );
      await writeAudit(scope, scope.actor.role === "staff" ? "candidate.edited" : "profile.edited", { candidateId });
    });
    return DONE;
  });
