import { and, desc, eq, inArray, type SQL, sql } from "drizzle-orm";
import { organizationPath } from "~/features/accounts/paths";
import { organizations, users } from "~/features/accounts/server/tables";
import { recordPath } from "~/features/candidates/paths";
import { candidates } from "~/features/candidates/server/tables";
import { STAGES } from "~/features/candidates/stages";
import { withoutLogin } from "~/features/partners/server/contacts";
import { contacts } from "~/features/partners/server/tables";
import { cohorts, programmes } from "~/features/school/server/tables";
import { searchIn } from "~/features/search/groups";
import { type Hit, searchQuery, searchResults } from "~/features/search/schemas";
import { CANDIDATE_ORDERS, candidateFilters } from "~/features/talent/server/list";
import { pageOfCandidates } from "~/features/talent/server/paging";
import { COHORT_STAFF, visibleCohorts } from "~/features/training/server/access";
import { idsOf } from "~/platform/grouping";
import { fullName } from "~/platform/names";
import type { Permission } from "~/platform/permissions";
import { may } from "~/platform/permissions";
import { ROLE_LABELS, type Role, STAFF } from "~/platform/roles";
import type { ActorScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { matchesWords } from "~/platform/server/database/listing";
import { procedure } from "~/platform/server/procedure";
import { formatDate } from "~/platform/time";

type Finder = (scope: ActorScope, q: string, limit: number) => Promise<Hit[]>;

/** Ranking every match of "a" would read the whole table, so only so many are ranked. */
const RANKED = 200;

const detailOf = (...parts: (string | null)[]): string => parts.filter(Boolean).join(" · ");

/** Puts Ann Lee before Joanna Aleem. */
const closestFirst = (folded: SQL, q: string): SQL =>
  desc(sql`strict_word_similarity(search_text(${q}), ${folded}) + similarity(search_text(${q}), ${folded})`);

const findCandidates: Finder = async (scope, q, limit) => {
  const { db, actor } = scope;
  const { id, first, last, email, stage, sortName } = candidates;
  const matching = await candidateFilters(db, actor, { q });
  const ranked = await pageOfCandidates(scope, matching, CANDIDATE_ORDERS.name, { q, page: 1, pageSize: RANKED });
  const matches = db
    .select({ id, first, last, email, stage, sortName })
    .from(candidates)
    .where(isAnyOf(id, idsOf(ranked.items)))
    .as("matches");
  const rows = await db
    .select()
    .from(matches)
    .orderBy(
      desc(eq(matches.email, q.toLowerCase())),
      closestFirst(sql`${matches.sortName}`, q),
      matches.sortName,
      matches.id,
    )
    .limit(limit);
  return rows.map((row) => ({
    id: row.id,
    title: fullName(row),
    detail: detailOf(STAGES[row.stage], row.email),
    path: recordPath(row.id),
  }));
};

/** They have no page of their own, so a hit leads to their row in `list`. */
function membersWith(roles: Role[], list: string): Finder {
  return async ({ db }, q, limit) => {
    const { id, name, email, role } = users;
    const rows = await db
      .select({ id, name, email, role, organization: organizations.name })
      .from(users)
      .leftJoin(organizations, eq(organizations.id, users.organizationId))
      .where(and(inArray(role, roles), matchesWords([name, email, organizations.name], q)))
      .orderBy(closestFirst(sql`search_text(${name})`, q), name, id)
      .limit(limit);
    return rows.map((row) => ({
      id: row.id,
      title: row.name,
      detail: detailOf(row.organization ?? ROLE_LABELS[row.role], row.email),
      path: searchIn(list, row.email),
    }));
  };
}

const findContacts: Finder = async ({ db }, q, limit) => {
  const { first, last, email } = contacts;
  const rows = await db
    .select({ contact: contacts, organization: organizations.name })
    .from(contacts)
    .innerJoin(organizations, eq(organizations.id, contacts.organizationId))
    .where(and(withoutLogin, matchesWords([first, last, email], q)))
    .orderBy(last, contacts.id)
    .limit(limit);
  return rows.map(({ contact, organization }) => ({
    id: contact.id,
    title: fullName(contact),
    detail: detailOf(organization, contact.email),
    path: organizationPath(contact.organizationId),
  }));
};

const findPartnersPeople: Finder = async (...asked) => [
  ...(await membersWith(["employer", "hr", "university"], "/view_partners")(...asked)),
  ...(await findContacts(...asked)),
];

const findOrganizations: Finder = async ({ db }, q, limit) => {
  const rows = await db
    .select()
    .from(organizations)
    .where(matchesWords([organizations.name, organizations.otherNames], q))
    .orderBy(closestFirst(sql`search_text(${organizations.name})`, q), organizations.name, organizations.id)
    .limit(limit);
  return rows.map(({ id, name, kind, approvedAt }) => ({
    id,
    title: name,
    detail: detailOf(kind === "company" ? "Company" : "University", approvedAt ? null : "Not approved"),
    path: organizationPath(id),
  }));
};

const findCohorts: Finder = async ({ db, actor }, q, limit) => {
  const rows = await db
    .select({ id: cohorts.id, name: cohorts.name, startsOn: cohorts.startsOn, programme: programmes.name })
    .from(cohorts)
    .innerJoin(programmes, eq(programmes.id, cohorts.programmeId))
    .where(and(visibleCohorts(actor), matchesWords([cohorts.name, programmes.name], q)))
    .orderBy(desc(cohorts.startsOn), cohorts.id)
    .limit(limit);
  return rows.map(({ id, name, startsOn, programme }) => ({
    id,
    title: name,
    detail: detailOf(programme, formatDate(startsOn)),
    path: `/cohorts/${id}`,
  }));
};

export const searchSchool = procedure({
  access: ["staff"],
  route: "GET /search",
  summary: "Find candidates, staff, partners, organizations and cohorts, each with the address of its page",
})
  .input(searchQuery)
  .output(searchResults)
  .handler(async ({ input: { q, pageSize }, context }) => {
    async function firstOf(find: Finder, ...needs: Permission[]): Promise<{ items: Hit[]; more: boolean }> {
      const hits = q && may(context.actor, ...needs) ? await find(context, q, pageSize + 1) : [];
      return { items: hits.slice(0, pageSize), more: hits.length > pageSize };
    }
    return {
      candidates: await firstOf(findCandidates, "people.read"),
      staff: await firstOf(membersWith(STAFF, "/admin/team"), "staff.manage"),
      partners: await firstOf(findPartnersPeople, "hiring.read"),
      organizations: await firstOf(findOrganizations, "hiring.read"),
      cohorts: await firstOf(findCohorts, ...COHORT_STAFF),
    };
  });
