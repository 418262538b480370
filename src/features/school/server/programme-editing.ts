import { and, eq, ne, or, sql } from "drizzle-orm";
import { type ProgrammeInput, programmeEdit, programmeInput } from "~/features/school/programme-schemas";
import { DONE, done } from "~/platform/fields";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { mergeEdit } from "~/platform/server/edits";
import { conflict, found } from "~/platform/server/errors";
import { ask, publish } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { saveSettings } from "~/platform/server/settings";
import { EXTRA_PLACES, FIRST_EXTRA, measureLabels, measuresOf } from "./programmes";
import { measures, programmes } from "./tables";

declare module "~/platform/server/events" {
  interface Questions {
    isGraded(measure: { measureId: string }): boolean;
  }
}

/** Imports find a programme by its code or its name, in any letter case, so neither may be used twice. */
async function claimNames({ db }: Scope, { code, name }: ProgrammeInput, ownId?: string): Promise<void> {
  await db.execute(sql`lock table ${programmes} in share row exclusive mode`);
  for (const [field, text] of Object.entries({ code, name })) {
    const same = or(...[programmes.code, programmes.name].map((column) => sql`lower(${column}) = lower(${text})`));
    if (await db.$count(programmes, and(same, ownId ? ne(programmes.id, ownId) : undefined))) {
      throw conflict(`Another program already goes by this ${field}.`, field);
    }
  }
}

async function dropExtra(scope: TransactionScope, programmeId: string, index: number): Promise<void> {
  const { db } = scope;
  const place = and(eq(measures.programmeId, programmeId), eq(measures.position, FIRST_EXTRA + index));
  const [measure] = await db.select().from(measures).where(place);
  if (!measure) return;
  if ((await ask(scope, "isGraded", { measureId: measure.id })).includes(true)) {
    throw conflict(`${measure.label} has grades, so it can be renamed but not removed.`, `extras[${index}]`);
  }
  await db.delete(measures).where(place);
}

async function saveMeasures(
  scope: TransactionScope,
  programmeId: string,
  { skills, extras }: ProgrammeInput,
): Promise<void> {
  const wanted = ["Overall", ...skills, ...extras].flatMap((label, position) => {
    const kind = position === 0 ? "overall" : position < FIRST_EXTRA ? "skill" : "extra";
    return label ? [{ programmeId, position, label, kind } as const] : [];
  });
  await scope.db
    .insert(measures)
    .values(wanted)
    .onConflictDoUpdate({ target: [measures.programmeId, measures.position], set: { label: sql`excluded.label` } });
  for (const index of EXTRA_PLACES) if (!extras[index]) await dropExtra(scope, programmeId, index);
}

export const createProgramme = procedure({
  access: ["admin"],
  route: "POST /programmes",
  summary: "Add a program, with its applications closed",
  audit: "programme.created",
})
  .input(programmeInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { db } = context;
    await claimNames(context, input);
    const position = (await db.$count(programmes)) + 1;
    const { id } = onlyRow(
      await db
        .insert(programmes)
        .values({ ...input, position, applicationsOpen: false })
        .returning(),
    );
    await saveMeasures(context, id, input);
    await saveSettings(db, { programmeSaved: true });
    context.about({ targetId: id });
    return DONE;
  });

export const editProgramme = procedure({
  access: ["admin"],
  route: "PUT /programmes/{code}",
  summary: "Change a program; a renamed skill keeps its grades",
  audit: "programme.edited",
})
  .input(programmeEdit)
  .output(done)
  .handler(async ({ input: sent, context }) => {
    const { db } = context;
    const stored = found(await db.select().from(programmes).where(eq(programmes.code, sent.code)).for("no key update"));
    const { id, moodleCourseId } = stored;
    const input = mergeEdit(
      sent,
      { ...stored, ...measureLabels(await measuresOf(context, id)) },
      { extras: "further measures" },
    );
    await claimNames(context, input, id);
    await db
      .update(programmes)
      .set({ ...input, moodleCourseId: input.moodleCourseId ?? null })
      .where(eq(programmes.id, id));
    await saveMeasures(context, id, input);
    await saveSettings(db, { programmeSaved: true });
    if ((input.moodleCourseId ?? null) !== moodleCourseId) await publish(context, "courseChanged", { programmeId: id });
    context.about({ targetId: id });
    return DONE;
  });
