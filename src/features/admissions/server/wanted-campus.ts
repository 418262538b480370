import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { cohorts } from "~/features/school/server/tables";
import type { Scope } from "~/platform/server/context";
import { type CaseKey, rowsOfCase } from "./case-key";
import { applications, admissionCases as cases } from "./tables";

/** A condition on a case: its programme has a cohort there that is not over. */
export const isTaughtAt = (campusId: SQLWrapper | string, today: string): SQL =>
  sql`exists (select from ${cohorts} taught
    where taught.programme_id = ${cases}.programme_id and taught.campus_id = ${campusId} and taught.ends_on >= ${today})`;

/** The campus that a case's applicant chose. The wish lapses once their programme is no longer taught there. */
export function wantedCampus(today: string): SQL<string | null> {
  const chosen = sql`(sent.answers ->> 'campusId')::uuid`;
  return sql`(select ${chosen} from ${applications} sent where sent.id = ${cases}.application_id and ${isTaughtAt(chosen, today)})`;
}

export async function readWantedCampus({ db }: Scope, key: CaseKey, today: string): Promise<string | null> {
  const [wish] = await db
    .select({ campusId: wantedCampus(today) })
    .from(cases)
    .where(rowsOfCase(cases, key));
  return wish?.campusId ?? null;
}
