import { z } from "zod";
import {
  BUILT_IN_BLOCKS,
  blocksOf,
  canBeMet,
  FIRST_FORM,
  fieldOfBlock,
  isBuiltInBlock,
  labelOfBlock,
} from "~/features/admissions/form";
import type { EditableForm, FormPage } from "~/features/admissions/form-schemas";
import { byForm, editableForm, embedInput, formInput } from "~/features/admissions/form-schemas";
import { isAssessed } from "~/features/assessments/server/versions";
import { readFields } from "~/features/school/server/fields";
import { findProgramme } from "~/features/school/server/programmes";
import { isSamePart, UNSEEN_DRAFT } from "~/platform/edits";
import { DONE, done } from "~/platform/fields";
import type { Scope } from "~/platform/server/context";
import { editSettings, lockForEdit, mergeEdit } from "~/platform/server/edits";
import { conflict, invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import type { FormKey } from "./forms";
import { campusesTeaching, fieldsAskedIn, latestForm, ofForm, publishForm } from "./forms";
import { formDrafts } from "./tables";

/** Refuses a form that could not be filled in, or that would give a sensitive answer away. */
async function checkPages({ db }: Scope, pages: FormPage[]): Promise<void> {
  const [fields, { lists }] = [(await readFields(db)).filter(({ retired }) => !retired), await readSettings(db)];
  const blocks = blocksOf(pages);
  for (const [index, { key, required, when }] of blocks.entries()) {
    const refuse = (why: string): never => {
      throw invalid("pages", `“${labelOfBlock(fields, key)}” ${why}`);
    };
    const [field, earlier] = [fieldOfBlock(fields, key), blocks.slice(0, index)];
    if (!field && !isBuiltInBlock(key)) refuse("is not a field that can be asked. It may have been retired.");
    if (earlier.some((block) => block.key === key)) refuse("is asked twice.");
    if (required && isBuiltInBlock(key) && BUILT_IN_BLOCKS[key].missing === undefined) refuse("cannot be required.");
    if (!when) continue;
    if (!earlier.some((block) => block.key === when.key)) refuse("depends on a question that does not come before it.");
    if (!canBeMet(fields, lists, when)) refuse("depends on an answer that nobody can give.");
    if (fieldOfBlock(fields, when.key)?.sensitive && !field?.sensitive)
      refuse("would show how a sensitive question was answered.");
  }
  const empty = pages.findIndex((page, index) => index > 0 && index < pages.length - 1 && page.blocks.length === 0);
  if (empty > 0) throw invalid("pages", `Page ${empty + 1} has no questions.`);
}

async function readEditable(scope: Scope, { course, track }: z.output<typeof byForm>): Promise<EditableForm & FormKey> {
  const { id: programmeId, name: courseName } = await findProgramme(scope, course);
  const key = { programmeId, track };
  const [draft] = await scope.db.select().from(formDrafts).where(ofForm(formDrafts, key));
  const latest = await latestForm(scope, key);
  const { pages } = draft ??
    latest ??
    (await latestForm(scope, { programmeId, track: "standard" })) ?? { pages: FIRST_FORM };
  return {
    ...{ ...key, course, courseName, pages, fields: await fieldsAskedIn(scope, pages) },
    ...{ id: draft ? null : (latest?.id ?? null), version: latest?.number ?? null, hasDraft: draft !== undefined },
    assessed: await isAssessed(scope, programmeId),
    campuses: (await campusesTeaching(scope))(programmeId),
  };
}

export const getEditableForm = procedure({
  access: ["admissions.setup"],
  route: "GET /programmes/{course}/forms/{track}",
  summary: "Read a program's application form: its draft, or else its latest version",
})
  .input(byForm)
  .output(editableForm)
  .handler(({ input, context }) => readEditable(context, input));

export const saveForm = procedure({
  access: ["admissions.setup"],
  route: "PUT /programmes/{course}/forms/{track}",
  summary: "Save a program's application form as a draft, or publish it as a new version",
  audit: "application_form.saved",
})
  .input(formInput)
  .output(done)
  .handler(async ({ input, context }) => {
    await lockForEdit(context, "fields");
    const stored = await readEditable(context, input);
    const { pages, publish: goesLive } = mergeEdit(input, { pages: stored.pages }, { pages: "form" });
    if (goesLive && !isSamePart(pages, input.pages)) throw conflict(UNSEEN_DRAFT);
    await checkPages(context, pages);
    const { programmeId, track } = stored;
    await context.db.delete(formDrafts).where(ofForm(formDrafts, stored));
    if (goesLive) await publishForm(context, stored, pages);
    else if (!isSamePart(pages, (await latestForm(context, stored))?.pages))
      await context.db.insert(formDrafts).values({ programmeId, track, pages });
    context.about({ targetId: programmeId });
    return DONE;
  });

export const discardFormDraft = procedure({
  access: ["admissions.setup"],
  route: "DELETE /programmes/{course}/forms/{track}/draft",
  summary: "Drop the changes to an application form that are not published",
  audit: "application_form.draft_discarded",
})
  .input(byForm)
  .output(done)
  .handler(async ({ input: { course, track }, context }) => {
    const { id: programmeId } = await findProgramme(context, course);
    await context.db.delete(formDrafts).where(ofForm(formDrafts, { programmeId, track }));
    context.about({ targetId: programmeId });
    return DONE;
  });

export const getEmbedding = procedure({
  access: ["admissions.setup"],
  route: "GET /settings/embedding",
  summary: "List the sites that may embed an application form",
})
  .output(z.object({ embedOrigins: z.array(z.string()) }))
  .handler(({ context }) => readSettings(context.db));

export const setEmbedding = procedure({
  access: ["admissions.setup"],
  route: "PUT /settings/embedding",
  summary: "Say which sites may embed an application form",
  audit: "settings.changed",
})
  .input(embedInput)
  .output(done)
  .handler(({ input, context }) => editSettings(context, input));
