import { and, asc, type SQL } from "drizzle-orm";
import * as z from "zod";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { RETAINED, RETAINED_KINDS, type Retained } from "~/features/privacy/labels";
import {
  duePerson,
  dueQuery,
  type RetentionPreview,
  retentionEdit,
  retentionPeriods,
  retentionPreview,
} from "~/features/privacy/schemas";
import { pickParts } from "~/platform/edits";
import { DONE, done } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import type { Scope } from "~/platform/server/context";
import { ALL_ROWS, fetchPage, matchesFolded } from "~/platform/server/database/listing";
import { lockForEdit, mergeEdit } from "~/platform/server/edits";
import { procedure } from "~/platform/server/procedure";
import { readSettings, saveSettings, schoolToday } from "~/platform/server/settings";
import { duePeople, dueRows } from "./retention-rules";

const PEOPLE_NAMED = 5;
const BY_NAME: SQL[] = [asc(candidates.sortName), asc(candidates.id)];

async function previewOf(scope: Scope, kind: Retained, months: number): Promise<RetentionPreview["due"][number]> {
  const { db } = scope;
  if (kind === "applicants" || kind === "students") {
    const people = await db
      .select({ id: candidates.id, name: candidateName, count: ALL_ROWS })
      .from(candidates)
      .where(duePeople(scope, kind, months, await schoolToday(scope)))
      .orderBy(...BY_NAME)
      .limit(PEOPLE_NAMED);
    return { kind, count: people[0]?.count ?? 0, people };
  }
  let count = 0;
  for (const { table, which } of dueRows(scope, kind, months)) count += await db.$count(table, which);
  return { kind, count, people: [] };
}

export const getRetention = procedure({
  access: ["privacy.manage"],
  route: "GET /retention",
  summary: "Read the retention periods, and the day on which they were last applied",
})
  .output(z.object({ periods: retentionPeriods, appliedOn: z.string().nullable() }))
  .handler(async ({ context }) => {
    const { retentionMonths, retentionAppliedOn } = await readSettings(context.db);
    return { periods: retentionMonths, appliedOn: retentionAppliedOn || null };
  });

export const previewRetention = procedure({
  access: ["privacy.manage"],
  route: "GET /retention/preview",
  summary: "Count what these periods would remove today; nothing is saved",
})
  .input(retentionPeriods)
  .output(retentionPreview)
  .handler(async ({ input: periods, context }) => {
    const due = [];
    for (const kind of RETAINED_KINDS) {
      const months = periods[kind];
      if (months) due.push(await previewOf(context, kind, months));
    }
    return { periods, due };
  });

export const listDuePeople = procedure({
  access: ["privacy.manage"],
  route: "GET /retention/preview/people",
  summary: "List the people whom a period would erase today",
})
  .input(dueQuery)
  .output(listOf(duePerson))
  .handler(async ({ input, context }) => {
    const { db } = context;
    const due = duePeople(context, input.kind, input.months, await schoolToday(context));
    const select = () =>
      db
        .select({ id: candidates.id, name: candidateName, email: candidates.email, createdAt: candidates.createdAt })
        .from(candidates)
        .where(and(due, matchesFolded(candidates.searchText, input.q)))
        .$dynamic();
    return fetchPage(db, select, BY_NAME, input);
  });

export const saveRetention = procedure({
  access: ["privacy.manage"],
  route: "PUT /retention",
  summary: "Set the retention periods, which apply from the next day; one that is left out is off",
  audit: "retention.changed",
})
  .input(retentionEdit)
  .output(done)
  .handler(async ({ input, context }) => {
    await lockForEdit(context, "settings");
    const stored = pickParts((await readSettings(context.db)).retentionMonths, ...RETAINED_KINDS);
    const labels = Object.fromEntries(
      RETAINED_KINDS.map((kind) => [kind, `period for ${RETAINED[kind].toLowerCase()}`]),
    );
    await saveSettings(context.db, {
      retentionMonths: mergeEdit(input, stored, labels),
      retentionSavedOn: await schoolToday(context),
    });
    return DONE;
  });
