import { and, eq, getTableColumns, sql } from "drizzle-orm";
import { MAX_EXTRA_MEASURES, SKILLS_PER_PROGRAMME } from "~/features/school/labels";
import { programme } from "~/features/school/schemas";
import { listOf } from "~/platform/lists";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { prepared } from "~/platform/server/database/prepared";
import { invalid } from "~/platform/server/errors";
import { publish } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { measures, programmes } from "./tables";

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
  if (!row) throw invalid("course", "Please choose one of the programs on offer.");
  return row;
}

export async function programmeById({ db }: Scope, id: string): Promise<typeof programmes.$inferSelect> {
  return onlyRow(await readById(db, { id }));
}

export async function setApplicationsOpen({ db }: Scope, id: string, applicationsOpen: boolean): Promise<void> {
  await db.update(programmes).set({ applicationsOpen }).where(eq(programmes.id, id));
}

export const listProgrammes = procedure({ access: "anyone", route: "GET /programmes", summary: "List the programs" })
  .output(listOf(programme))
  .handler(async ({ context: { db } }) => {
    const items = await db
      .select({
        ...getTableColumns(programmes),
        skills: sql<string[]>`array_agg(${measures.label} order by ${measures.position})`,
      })
      .from(programmes)
      .innerJoin(measures, and(eq(measures.programmeId, programmes.id), eq(measures.kind, "skill")))
      .groupBy(programmes.id)
      .orderBy(programmes.position);
    return { items, total: items.length };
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

export const FIRST_EXTRA = SKILLS_PER_PROGRAMME + 1;

export const EXTRA_PLACES = Array.from({ length: MAX_EXTRA_MEASURES }, (_, index) => index);

/** As a programme's form has them. The measures are its own, in order. */
export function measureLabels(own: Pick<typeof measures.$inferSelect, "kind" | "label" | "position">[]): {
  skills: string[];
  extras: (string | null)[];
} {
  return {
    skills: own.filter(({ kind }) => kind === "skill").map(({ label }) => label),
    extras: EXTRA_PLACES.map((index) => own.find(({ position }) => position === FIRST_EXTRA + index)?.label ?? null),
  };
}
