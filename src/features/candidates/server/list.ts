import { and, asc, desc, eq, gte, inArray, notInArray, type SQL, sql } from "drizzle-orm";
import type * as z from "zod";
import { candidateQuery, candidateSummary } from "~/features/candidates/views";
import { savedCandidates } from "~/features/talent/server/tables";
import { programmes } from "~/features/training/server/tables";
import { listOf } from "~/platform/lists";
import type { Actor } from "~/platform/server/context";
import type { Database } from "~/platform/server/database/connection";
import { fetchPage, matchesFolded } from "~/platform/server/database/listing";
import { procedure } from "~/platform/server/procedure";
import { visibleCandidates } from "./access";
import { summarize } from "./summaries";
import { candidates } from "./tables";

export const CANDIDATE_ORDERS = {
  name: [asc(candidates.sortName), asc(candidates.id)],
  grade: [sql`${candidates.overallGrade} desc nulls last`, asc(candidates.id)],
  newest: [desc(candidates.createdAt), desc(candidates.id)],
};

export function candidateFilters(
  db: Database,
  actor: Actor,
  { q, course, stage, available, minGrade, saved }: Partial<z.output<typeof candidateQuery>>,
): SQL | undefined {
  const isAdmin = actor.role === "admin";
  const programme = db
    .select({ id: programmes.id })
    .from(programmes)
    .where(eq(programmes.code, course ?? ""));
  const favourites = db
    .select({ id: savedCandidates.candidateId })
    .from(savedCandidates)
    .where(eq(savedCandidates.userId, actor.id));
  return and(
    visibleCandidates(actor),
    // Searching by address would reveal it, letter by letter, to those who may not read it.
    matchesFolded(isAdmin ? candidates.searchText : candidates.sortName, q),
    course ? inArray(candidates.programmeId, programme) : undefined,
    stage && isAdmin ? eq(candidates.stage, stage) : undefined,
    available !== undefined && isAdmin ? eq(candidates.available, available) : undefined,
    minGrade ? gte(candidates.overallGrade, minGrade) : undefined,
    saved === undefined ? undefined : (saved ? inArray : notInArray)(candidates.id, favourites),
  );
}

export const listCandidates = procedure({
  access: ["admin", "employer", "university"],
  route: "GET /candidates",
  summary: "List the candidates in the caller's scope",
})
  .input(candidateQuery)
  .output(listOf(candidateSummary))
  .handler(async ({ input, context: { db, actor } }) => {
    const matching = candidateFilters(db, actor, input);
    const select = () => db.select().from(candidates).where(matching).$dynamic();
    const page = await fetchPage(db, select, CANDIDATE_ORDERS[input.sort], input);
    return { ...page, items: await summarize(db, actor, page.items) };
  });
