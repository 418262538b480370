import type { SQL } from "drizzle-orm";
import { and, eq, getTableColumns, gte, lte, not, sql } from "drizzle-orm";
import { z } from "zod";
import { MAX_EXTRA_MEASURES, MAX_SKILLS_TAUGHT } from "~/features/school/labels";
import type { Programme } from "~/features/school/schemas";
import { programme, programmePage } from "~/features/school/schemas";
import { isStorable } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import { t } from "~/platform/macros";
import { isStaff } from "~/platform/roles";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { prepared } from "~/platform/server/database/prepared";
import { found, invalid } from "~/platform/server/errors";
import { publish } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import { campuses, cohorts, measures, programmes } from "./tables";

const readByCode = prepared((db) =>
  db
    .select()
    .from(programmes)
    .where(eq(programmes.code, sql.placeholder("course"))),
);

const readById = prepared((db) =>
  db
    .select()
    .from(programmes)
    .where(eq(programmes.id, sql.placeholder("id"))),
);

export async function findProgramme({ db }: Scope, course: string): Promise<typeof programmes.$inferSelect> {
  const [row] = await readByCode(db, { course });
  if (!row) throw invalid("course", t`Please choose one of the programs on offer.`);
  return row;
}

/** For what anybody may start, and for new cohorts. */
export async function findOffered(scope: Scope, course: string): Promise<typeof programmes.$inferSelect> {
  const row = await findProgramme(scope, course);
  if (row.archived) throw invalid("course", t`Please choose one of the programs on offer.`);
  return row;
}

export async function programmeById({ db }: Scope, id: string): Promise<typeof programmes.$inferSelect> {
  return onlyRow(await readById(db, { id }));
}

export async function setApplicationsOpen({ db }: Scope, id: string, applicationsOpen: boolean): Promise<void> {
  await db.update(programmes).set({ applicationsOpen }).where(eq(programmes.id, id));
}

/** Every programme is a position that a company can ask for. */
export const positionOf = ({ shortName, name }: { shortName: string | null; name: string }): string =>
  shortName ?? name;

async function readProgrammes({ db }: Scope, which: SQL | undefined): Promise<(Programme & { id: string })[]> {
  const rows = await db
    .select({
      ...getTableColumns(programmes),
      skills: sql<string[]>`array_agg(${measures.label} order by ${measures.position})`,
    })
    .from(programmes)
    .innerJoin(measures, and(eq(measures.programmeId, programmes.id), eq(measures.kind, "skill")))
    .where(which)
    .groupBy(programmes.id)
    .orderBy(programmes.archived, programmes.position);
  return rows.map((row) => ({ ...row, position: positionOf(row) }));
}

export const listProgrammes = procedure({ access: "anyone", route: "GET /programmes", summary: "List the programs" })
  .input(
    z
      .object({ withArchived: z.boolean().default(false).describe("For staff, whose people may be in those.") })
      .prefault({}),
  )
  .output(listOf(programme))
  .handler(async ({ input, context }) => {
    const seesArchived = input.withArchived && context.actor && isStaff(context.actor.role);
    const items = await readProgrammes(context, seesArchived ? undefined : not(programmes.archived));
    return { items, total: items.length };
  });

export const getProgrammePage = procedure({
  access: "anyone",
  route: "GET /programmes/{code}",
  summary: "Read a program, with the dates and campuses of its coming cohorts",
})
  .input(z.object({ code: z.string().max(200).refine(isStorable) }))
  .output(programmePage)
  .handler(async ({ input, context }) => {
    const named = sql`lower(${programmes.code}) = lower(${input.code})`;
    const shown = found(await readProgrammes(context, and(named, not(programmes.archived))));
    const [own, today] = [eq(cohorts.programmeId, shown.id), await schoolToday(context)];
    const coming = await context.db
      .select({
        name: cohorts.name,
        startsOn: cohorts.startsOn,
        endsOn: cohorts.endsOn,
        campus: { name: campuses.name, address: campuses.address },
      })
      .from(cohorts)
      .leftJoin(campuses, eq(campuses.id, cohorts.campusId))
      .where(and(own, gte(cohorts.startsOn, today)))
      .orderBy(cohorts.startsOn, cohorts.name);
    const current = and(own, lte(cohorts.startsOn, today), gte(cohorts.endsOn, today));
    return { ...shown, cohorts: coming, underway: (await context.db.$count(cohorts, current)) > 0 };
  });

export function measuresOf({ db }: Scope, programmeId: string): Promise<(typeof measures.$inferSelect)[]> {
  return db.select().from(measures).where(eq(measures.programmeId, programmeId)).orderBy(measures.position);
}

declare module "~/platform/server/events" {
  interface Events {
    /** The programme has been given another course in the learning system, or none. */
    courseChanged: { programmeId: string };
  }
}

export async function setCourse(scope: TransactionScope, id: string, moodleCourseId: number | null): Promise<void> {
  await scope.db.update(programmes).set({ moodleCourseId }).where(eq(programmes.id, id));
  await publish(scope, "courseChanged", { programmeId: id });
}

export const FIRST_EXTRA = MAX_SKILLS_TAUGHT + 1;

export const EXTRA_PLACES = Array.from({ length: MAX_EXTRA_MEASURES }, (_, index) => index);

/** As a programme's form has them. The measures are its own, in order. */
export function measureLabels(own: Pick<typeof measures.$inferSelect, "kind" | "label" | "position" | "weight">[]): {
  skills: string[];
  weights: number[];
  extras: (string | null)[];
} {
  return {
    skills: own.filter(({ kind }) => kind === "skill").map(({ label }) => label),
    weights: own.filter(({ kind }) => kind === "skill").map(({ weight }) => weight),
    extras: EXTRA_PLACES.map((index) => own.find(({ position }) => position === FIRST_EXTRA + index)?.label ?? null),
  };
}
