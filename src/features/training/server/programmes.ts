import { and, eq, getTableColumns, sql } from "drizzle-orm";
import { programme } from "~/features/training/schemas";
import { listOf } from "~/platform/lists";
import type { Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { prepared } from "~/platform/server/database/prepared";
import { invalid } from "~/platform/server/errors";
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
