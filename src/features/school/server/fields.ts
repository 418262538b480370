import { eq, ne } from "drizzle-orm";
import { hasChoices } from "~/features/school/field-kinds";
import type { OwnField } from "~/features/school/field-schemas";
import { fieldEdit, fieldInput, ownField, retiringInput } from "~/features/school/field-schemas";
import { offered, reviseChoices, wantedChoices } from "~/platform/choices";
import { DONE, done } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import type { Scope } from "~/platform/server/context";
import type { Database } from "~/platform/server/database/connection";
import { onlyRow } from "~/platform/server/database/connection";
import { prepared } from "~/platform/server/database/prepared";
import { readOnce } from "~/platform/server/database/read-once";
import { updateRow } from "~/platform/server/database/rows";
import { lockForEdit, mergeEdit } from "~/platform/server/edits";
import { conflict, found, invalid } from "~/platform/server/errors";
import { ask, publish } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { fold } from "~/platform/sheet-values";
import { fields, measures } from "./tables";

declare module "~/platform/server/events" {
  interface Events {
    fieldEdited: { key: string };
  }
  interface Questions {
    /** Whether a spreadsheet's column of this heading means something of Foothold's own. */
    isBuiltInColumn(column: { heading: string }): boolean;
    /** The programmes whose applications ask this field. */
    programmesAsking(field: { key: string }): string[];
  }
}

const MOST_FIELDS = 200;

const readAll = prepared((db) => db.select().from(fields).orderBy(fields.position));

/** The retired too. */
export const readFields = (db: Database): Promise<OwnField[]> => readOnce(db, fields, () => readAll(db));

/** An import finds a field by its key or its label, so neither may mean anything else. */
async function claimHeadings(scope: Scope, others: OwnField[], names: { key?: string; label: string }): Promise<void> {
  const skills = await scope.db.select().from(measures).where(ne(measures.kind, "overall"));
  for (const [part, heading] of Object.entries(names)) {
    const same = (text: string): boolean => (fold(text) || text) === (fold(heading) || heading);
    const owner = others.find(({ key, label }) => same(key) || same(label));
    if (owner)
      throw conflict(`“${owner.label}”${owner.retired ? ", which is retired," : ""} already goes by this.`, part);
    const skill = skills.find(({ label }) => same(label));
    if (skill) throw conflict(`A program has a grade called “${skill.label}”. Please choose other words.`, part);
    if ((await ask(scope, "isBuiltInColumn", { heading })).includes(true))
      throw conflict("Foothold has such a field of its own. Please choose other words.", part);
  }
}

function checkField({
  type,
  choices,
  sensitive,
  visibility,
  column,
  editable,
}: Omit<OwnField, "id" | "retired">): void {
  if (hasChoices(type) && offered({ choices }).length === 0)
    throw invalid("options", "Please give at least one choice.");
  if (!hasChoices(type) && choices.length > 0) throw invalid("options", "Only a field of choices has options.");
  if (type === "choices" && choices.some(({ label }) => label.includes(";")))
    throw invalid("options", "A spreadsheet puts semicolons between several choices, so none can have one.");
  if (sensitive && type === "file")
    throw invalid("sensitive", "A file cannot be sensitive, since admins can open every file.");
  if (sensitive && (visibility !== "staff" || column))
    throw invalid(
      "sensitive",
      "A sensitive field is read only with the special permission, so it is in no list and on no profile.",
    );
  if (editable && visibility === "staff") throw invalid("editable", "They can change only what they can see.");
}

export const listFields = procedure({
  access: ["people.read"],
  route: "GET /fields",
  summary: "List the school's own fields",
})
  .output(listOf(ownField))
  .handler(async ({ context }) => {
    const items = await readFields(context.db);
    return { items, total: items.length };
  });

export const createField = procedure({
  access: ["school.manage"],
  route: "POST /fields",
  summary: "Add a field of the school's own to every person's record",
  audit: "field.created",
})
  .input(fieldInput)
  .output(ownField)
  .handler(
    async ({ input: { options = [], visibility = "staff", editable = false, column = false, ...input }, context }) => {
      await lockForEdit(context, "fields");
      const others = await readFields(context.db);
      if (others.length >= MOST_FIELDS) throw conflict(`A school can have at most ${MOST_FIELDS} fields.`);
      await claimHeadings(context, others, { label: input.label, key: input.key });
      const field = { ...input, visibility, editable, column, choices: reviseChoices([], options) };
      checkField(field);
      const made = onlyRow(await context.db.insert(fields).values(field).returning());
      context.about({ targetId: made.id });
      return made;
    },
  );

export const editField = procedure({
  access: ["school.manage"],
  route: "PUT /fields/{key}",
  summary: "Change a field's label, choices or audience. No answer is lost",
  audit: "field.edited",
})
  .input(fieldEdit)
  .output(done)
  .handler(async ({ input, context }) => {
    await lockForEdit(context, "fields");
    const all = await readFields(context.db);
    const stored = found(all.filter(({ key }) => key === input.key));
    const edit = mergeEdit(
      input,
      { ...stored, options: wantedChoices(stored) },
      { options: "choices", visibility: "audience" },
    );
    const { label, options, visibility = stored.visibility, editable = stored.editable, column = stored.column } = edit;
    if (label !== stored.label)
      await claimHeadings(
        context,
        all.filter((other) => other !== stored),
        { label },
      );
    const change = {
      label,
      visibility,
      editable,
      column,
      choices: options ? reviseChoices(stored.choices, options) : stored.choices,
    };
    checkField({ ...stored, ...change });
    await updateRow(context.db, fields, stored.id, change);
    await publish(context, "fieldEdited", stored);
    context.about({ targetId: stored.id });
    return DONE;
  });

export const retireField = procedure({
  access: ["school.manage"],
  route: "PUT /fields/{key}/retired",
  summary: "Stop asking a field, or ask it again. Its answers stay on the records",
  audit: "field.edited",
})
  .input(retiringInput)
  .output(done)
  .handler(async ({ input: { key, retired }, context }) => {
    await lockForEdit(context, "fields");
    const asking = retired ? (await ask(context, "programmesAsking", { key })).flat() : [];
    if (asking.length > 0)
      throw conflict(`The application to ${asking.join(" and ")} asks it. Take it off there first.`);
    const { id } = found(await context.db.update(fields).set({ retired }).where(eq(fields.key, key)).returning());
    context.about({ targetId: id });
    return DONE;
  });
