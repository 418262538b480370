import { and, asc, desc, eq, isNotNull, isNull, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { organizations } from "~/features/accounts/server/tables";
import { candidateFilters } from "~/features/candidates/server/list";
import { candidates, education } from "~/features/candidates/server/tables";
import { suggestionQuery, type UniversitySuggestion, universitySuggestion } from "~/features/records/schemas";
import { type List, type ListQuery, listOf, withoutPaging } from "~/platform/lists";
import { fullName } from "~/platform/names";
import type { ActorScope, Scope } from "~/platform/server/context";
import { ALL_ROWS, fetchWorkedOutPage } from "~/platform/server/database/listing";
import { invalid } from "~/platform/server/errors";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";

const isUniversity = and(eq(organizations.kind, "university"), isNotNull(organizations.approvedAt));

export async function findUniversity({ db }: Scope, id: string | undefined): Promise<{ id: string; name: string }> {
  const [university] = id
    ? await db
        .select()
        .from(organizations)
        .where(and(eq(organizations.id, id), isUniversity))
    : [];
  if (!university) throw invalid("universityId", "Please choose a university.");
  return university;
}

/** Words that most of these names share, and that would make any two look alike. */
const COMMON_WORDS = "\\m(the|of|at|and|u|uni|univ|university|college|institute|school|community)\\M";

/** Harbour State is like Harbor State; Ohio State is not. */
const LEAST_LIKENESS = 0.55;

function comparable(name: SQLWrapper): SQL {
  const folded = sql`search_text(translate(${name}, '-–/', '   '))`;
  return sql`${folded} as folded, regexp_replace(${folded}, ${COMMON_WORDS}, '', 'g') as core`;
}

/** Each spelling is compared once, however many people wrote it. */
function likelyNames(candidateId: string | undefined): SQL {
  return sql`(
    with written as materialized (
      select institution, ${comparable(sql`institution`)}
      from (select distinct institution from ${education} where ${candidateId ? eq(education.candidateId, candidateId) : sql`true`}) spellings
    ), known as materialized (
      select *, regexp_replace(regexp_replace(folded, '\\m(the|of|at|and)\\M', '', 'g'), '\\s*(\\w)\\w*', '\\1', 'g') as initials
      from (select id, name, ${comparable(organizations.name)} from ${organizations} where ${isUniversity}) partners
    )
    select institution, id, name, written.folded = known.folded as exact, similarity(written.folded, known.folded) as likeness
    from written join known
      on similarity(written.core, known.core) >= ${LEAST_LIKENESS} or (written.folded = initials and length(initials) > 2)
  ) likely`;
}

/** The best match of each person who is linked to no university. */
export function findSuggestions(
  { db, actor }: ActorScope,
  query: ListQuery & { candidateId?: string | undefined },
): Promise<List<UniversitySuggestion>> {
  const { id, first, last, email, sortName } = candidates;
  const best = db
    .selectDistinctOn([id], {
      ...{ id, first, last, email, sortName },
      consented: candidates.sharedWithUniversity,
      institution: education.institution,
      universityId: sql<string>`likely.id`.as("suggested_id"),
      university: sql<string>`likely.name`.as("university"),
      exact: sql<boolean>`likely.exact`.as("exact"),
    })
    .from(candidates)
    .innerJoin(education, eq(education.candidateId, id))
    .innerJoin(likelyNames(query.candidateId), sql`likely.institution = ${education.institution}`)
    .where(and(candidateFilters(db, actor, { q: query.q, ids: query.candidateId }), isNull(candidates.universityId)))
    .orderBy(id, sql`likely.likeness desc`, education.position, sql`likely.id`)
    .as("best");
  return fetchWorkedOutPage(
    () =>
      db
        .select({ ...best._.selectedFields, total: ALL_ROWS })
        .from(best)
        .$dynamic(),
    [desc(best.exact), asc(best.sortName), asc(best.id)],
    query,
  );
}

export const listUniversitySuggestions = procedure({
  access: ["admin"],
  route: "GET /university-suggestions",
  summary: "List people who are linked to no university, and whose education names one like a partner's",
})
  .input(suggestionQuery)
  .output(listOf(universitySuggestion))
  .handler(({ input, context }) => findSuggestions(context, input));

export const exportUniversitySuggestions = procedure({
  access: ["admin"],
  route: "GET /university-suggestions/export",
  summary: "Export the suggestions that the search matches",
  ...CSV_ROUTE,
})
  .input(suggestionQuery.omit(withoutPaging))
  .output(download)
  .handler(({ input, context }) =>
    csvExport<UniversitySuggestion>(
      "suggested-universities",
      {
        Name: fullName,
        Email: (row) => row.email,
        Education: (row) => row.institution,
        University: (row) => row.university,
      },
      (paging) => findSuggestions(context, { ...input, ...paging }),
    ),
  );
