import type { Placeholder, SQL } from "drizzle-orm";
import { and, eq } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type { Scope } from "~/platform/server/context";
import { admissionCases } from "./tables";
export interface CaseKey {
  candidateId: string;
  programmeId: string;
}

export function rowsOfCase(
  table: Record<keyof CaseKey, PgColumn>,
  { candidateId, programmeId }: Record<keyof CaseKey, string | Placeholder | PgColumn>,
): SQL | undefined {
  return and(eq(table.candidateId, candidateId), eq(table.programmeId, programmeId));
}

export type Case = typeof admissionCases.$inferSelect;

export async function findCase({ db }: Scope, key: CaseKey): Promise<Case | undefined> {
  return (await db.select().from(admissionCases).where(rowsOfCase(admissionCases, key)))[0];
}
