import { and, eq, ne, or, sql } from "drizzle-orm";
import {
  archivingInput,
  type ProgrammeInput,
  programmeEdit,
  programmeInput,
} from "~/features/school/programme-schemas";
import { changedSince, isSamePart } from "~/platform/edits";
import { DONE, done } from "~/platform/fields";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { emptiedOrKept, lockForEdit, mergeEdit } from "~/platform/server/edits";
import { conflict, found } from "~/platform/server/errors";
import { publish } from "~/platform/server/events";
import { describeError } from "~/platform/server/logger";
import { procedure } from "~/platform/server/procedure";
import { saveSettings } from "~/platform/server/settings";
import { saveMeasures } from "./measures";
import { takeIntoUse } from "./parts";
import { measureLabels, measuresOf, positionOf } from "./programmes";
import { measures, programmes } from "./tables";

declare module "~/platform/server/events" {
  interface Events {
    programmeAdded: { programmeId: string };
    /** It was free until now. */
    priceIntroduced: { programmeId: string };
    programmeRenamed: { programmeId: string; position: string; formerly: string };
    /** Whatever merely configures it goes. */
    programmeDeleting: { programmeId: string };
  }
}

const FOREIGN_KEY_VIOLATION = "23503";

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

export const createProgramme = procedure({
  access: ["school.manage"],
  route: "POST /programmes",
  summary: "Add a program, with its applications closed",
  audit: "programme.created",
})
  .input(programmeInput)
  .output(done)
  .handler(async ({ input, context }) => {
    // Before any programme, as `setRegion` takes them: a price may switch payments on.
    await lockForEdit(context, "settings");
    const { db } = context;
    await claimNames(context, input);
    const position = sql`(select coalesce(max(position), 0) + 1 from ${programmes})`;
    const { id } = onlyRow(
      await db
        .insert(programmes)
        .values({ ...input, priceCents: input.priceCents ?? 0, position, applicationsOpen: false })
        .returning(),
    );
    await saveMeasures(context, id, input);
    await saveSettings(db, { programmeSaved: true });
    if (input.priceCents) await takeIntoUse(context, "payments");
    await publish(context, "programmeAdded", { programmeId: id });
    context.about({ targetId: id });
    return DONE;
  });

export const editProgramme = procedure({
  access: ["school.manage"],
  route: "PUT /programmes/{code}",
  summary: "Change a program; a renamed skill keeps its grades",
  audit: "programme.edited",
})
  .input(programmeEdit)
  .output(done)
  .handler(async ({ input: sent, context }) => {
    // Before any programme, as `setRegion` takes them: a price may switch payments on.
    await lockForEdit(context, "settings");
    const { db } = context;
    const stored = found(await db.select().from(programmes).where(eq(programmes.code, sent.code)).for("no key update"));
    const { id, moodleCourseId } = stored;
    const labels = measureLabels(await measuresOf(context, id));
    const input = mergeEdit(sent, { ...stored, ...labels }, { extras: "further measures", formatNote: "format" });
    const { was = {} } = sent;
    // Their places may have shifted, so this form could put a name or a weight on another skill's grades.
    const shifted =
      Array.isArray(was.skills) && ![was.skills, sent.skills].some((skills) => isSamePart(skills, labels.skills));
    if (shifted && changedSince(was, sent).some((part) => part === "skills" || part === "weights"))
      throw conflict("The skills have changed since you opened this. Please load the page again.");
    await claimNames(context, input, id);
    const renamed = input.name !== stored.name;
    await db
      .update(programmes)
      .set({
        ...{ ...input, ...emptiedOrKept(sent, input, "format", "formatNote", "description") },
        priceCents: input.priceCents === null ? 0 : input.priceCents,
        moodleCourseId: input.moodleCourseId ?? null,
        ...(renamed && { shortName: null }),
      })
      .where(eq(programmes.id, id));
    await saveMeasures(context, id, input);
    await saveSettings(db, { programmeSaved: true });
    if (renamed)
      await publish(context, "programmeRenamed", {
        programmeId: id,
        position: input.name,
        formerly: positionOf(stored),
      });
    if (input.priceCents) await takeIntoUse(context, "payments");
    if (stored.priceCents === 0 && input.priceCents) await publish(context, "priceIntroduced", { programmeId: id });
    if ((input.moodleCourseId ?? null) !== moodleCourseId) await publish(context, "courseChanged", { programmeId: id });
    context.about({ targetId: id });
    return DONE;
  });

export const archiveProgramme = procedure({
  access: ["school.manage"],
  route: "PUT /programmes/{code}/archived",
  summary: "Take a program off every public page and form, or bring it back closed. Its people and cohorts stay",
  audit: "programme.archived",
})
  .input(archivingInput)
  .output(done)
  .handler(async ({ input: { code, archived }, context }) => {
    const change = { archived, ...(archived && { applicationsOpen: false }) };
    const { id } = found(await context.db.update(programmes).set(change).where(eq(programmes.code, code)).returning());
    context.about({ targetId: id });
    return DONE;
  });

/** False, with nothing changed, for one that anybody has had to do with: the foreign keys decide that. */
export async function removeIfUnused(scope: TransactionScope, programmeId: string): Promise<boolean> {
  const { db } = scope;
  await db.execute(sql`savepoint removing_programme`);
  try {
    await publish(scope, "programmeDeleting", { programmeId });
    await db.delete(measures).where(eq(measures.programmeId, programmeId));
    await db.delete(programmes).where(eq(programmes.id, programmeId));
    return true;
  } catch (error) {
    if (describeError(error).cause?.code !== FOREIGN_KEY_VIOLATION) throw error;
    await db.execute(sql`rollback to savepoint removing_programme`);
    return false;
  }
}

export const deleteProgramme = procedure({
  access: ["school.manage"],
  route: "DELETE /programmes/{code}",
  summary: "Delete a program that has never had an applicant, a cohort or a payment",
  audit: "programme.deleted",
})
  .input(archivingInput.pick({ code: true }))
  .output(done)
  .handler(async ({ input: { code }, context }) => {
    const { id } = found(await context.db.select().from(programmes).where(eq(programmes.code, code)).for("update"));
    if (!(await removeIfUnused(context, id)))
      throw conflict("This program has had people, cohorts or payments, so it can only be archived.");
    context.about({ targetId: id });
    return DONE;
  });
