import { and, asc, desc, eq, isNotNull, isNull, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { organizations } from "~/features/accounts/server/tables";
import { candidates, education } from "~/features/candidates/server/tables";
import { suggestionQuery, type UniversitySuggestion, universitySuggestion } from "~/features/records/schemas";
import { candidateFilters } from "~/features/talent/server/list";
import { type List, type ListQuery, listOf, withoutPaging } from "~/platform/lists";
import { fullName } from "~/platform/names";
import type { ActorScope, Scope } from "~/platform/server/context";
import { longScope } from "~/platform/server/context";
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

/**
 * The education that names something like a partner. Each spelling is compared once, however many people wrote it.
 * Hopping along the index finds the spellings without reading everybody's, and `offset 0` keeps the planner to it after.
 */
function likelyEducation(candidateId: string | undefined): SQL {
  const theirs = sql`${education} where ${candidateId ? eq(education.candidateId, candidateId) : sql`true`}`;
  return sql`(
    with recursive spellings(spelling) as (
      select min(institution) from ${theirs}
      union all select (select min(institution) from ${theirs} and institution > spelling) from spellings where spelling is not null
    ), written as materialized (
      select spelling, ${comparable(sql`spelling`)} from spellings where spelling is not null
    ), known as materialized (
      select *, regexp_replace(regexp_replace(folded, '\\m(the|of|at|and)\\M', '', 'g'), '\\s*(\\w)\\w*', '\\1', 'g') as initials
      from (select id, name, ${comparable(organizations.name)} from ${organizations} where ${isUniversity}) partners
    ), alike as materialized (
      select spelling, id, name, written.folded = known.folded as exact, similarity(written.folded, known.folded) as likeness
      from written join known
        on similarity(written.core, known.core) >= ${LEAST_LIKENESS} or (written.folded = initials and length(initials) > 2)
    )
    select * from alike, lateral (select candidate_id, position from ${theirs} and institution = spelling offset 0) entries
  ) likely`;
}

/** The best match of each person who is linked to no university. */
export async function findSuggestions(
  { db, actor }: ActorScope,
  query: ListQuery & { candidateId?: string | undefined },
): Promise<List<UniversitySuggestion>> {
  const { id, first, last, email, sortName } = candidates;
  const person = db
    .select({ id, first, last, email, sortName, consented: candidates.sharedWithUniversity })
    .from(candidates)
    .where(
      and(
        eq(id, sql`likely.candidate_id`),
        await candidateFilters(db, actor, { q: query.q }),
        isNull(candidates.universityId),
      ),
    )
    .limit(1)
    .as("person");
  const best = db
    .selectDistinctOn([person.id], {
      ...{ id: person.id, first: person.first, last: person.last, email: person.email },
      ...{ sortName: person.sortName, consented: person.consented },
      institution: sql<string>`likely.spelling`.as("institution"),
      universityId: sql<string>`likely.id`.as("suggested_id"),
      university: sql<string>`likely.name`.as("university"),
      exact: sql<boolean>`likely.exact`.as("exact"),
    })
    .from(likelyEducation(query.candidateId))
    .crossJoinLateral(person)
    .orderBy(person.id, sql`likely.likeness desc, likely.position, likely.id`)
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
  access: ["people.edit"],
  route: "GET /university-suggestions",
  summary: "List people who are linked to no university, and whose education names one like a partner's",
})
  .input(suggestionQuery)
  .output(listOf(universitySuggestion))
  .handler(({ input, context }) => findSuggestions(context, input));

export const exportUniversitySuggestions = procedure({
  access: ["people.edit"],
  route: "GET /university-suggestions/export",
  summary: "Export the suggestions that the search matches",
  audit: "university_suggestions.exported",
  ...CSV_ROUTE,
})
  .input(suggestionQuery.omit(withoutPaging))
  .output(download)
  .handler(({ input, context: { services, now, actor } }) =>
    csvExport<UniversitySuggestion>(
      "suggested-universities",
      {
        Name: fullName,
        Email: (row) => row.email,
        Education: (row) => row.institution,
        University: (row) => row.university,
      },
      (paging) => findSuggestions({ ...longScope(services, now), actor }, { ...input, ...paging }),
    ),
  );
