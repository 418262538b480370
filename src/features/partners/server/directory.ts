import { and, asc, desc, eq, getTableColumns, isNull, lte, ne, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import type * as z from "zod";
import { organizations, users } from "~/features/accounts/server/tables";
import { isActive } from "~/features/accounts/server/users";
import { visibleCandidates } from "~/features/candidates/server/access";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { PARTNER_KINDS } from "~/features/partners/labels";
import { twinKey } from "~/features/partners/names";
import type { Contact, ListedPartner } from "~/features/partners/schemas";
import { companyQuery, listedPartner, partnerDetails } from "~/features/partners/schemas";
import { offers, placements } from "~/features/placements/server/tables";
import { withFilled } from "~/features/talent/server/requirements";
import { requirements } from "~/features/talent/server/tables";
import { byId } from "~/platform/fields";
import { groupedBy, idsOf } from "~/platform/grouping";
import { listOf, withoutPaging } from "~/platform/lists";
import type { Actor, ActorScope } from "~/platform/server/context";
import { longScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { updatedFilter } from "~/platform/server/database/row-changes";
import { found } from "~/platform/server/errors";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { withoutLogin } from "./contacts";
import { isUnused } from "./editing";
import { contacts } from "./tables";

type Query = z.output<typeof companyQuery>;

/** Each job beside its partner's id: by its offer, or by the name that was reported. */
function hiresAt(actor: Actor, ids: string[]): SQL {
  return sql`(
    select job.id, offer.organization_id from ${placements} job join ${offers} offer on offer.id = job.offer_id
      where offer.organization_id = any(${sql.param(ids)}::uuid[])
    union select job.id, partner.id from ${organizations} partner
      cross join unnest(partner.name || partner.other_names) spelling
      join ${placements} job on job.offer_id is null and search_text(job.employer_name) = search_text(spelling)
      where partner.id = any(${sql.param(ids)}::uuid[]) and partner.approved_at is not null) hired
    join ${placements} on ${placements.id} = hired.id and ${placements.ending} is distinct from 'never_started'
    join ${candidates} on ${candidates.id} = ${placements.candidateId} and ${visibleCandidates(actor)}`;
}

async function findPartners({ db, actor }: ActorScope, query: Query, among?: SQL) {
  const { kind, ownerId } = query;
  const { id, name } = organizations;
  const people = sql`(select string_agg(concat_ws(' ', first, last, email), ' ') from (
    select first, last, email from ${contacts} c where c.organization_id = ${organizations}.id
    union all select first, last, email from ${users} u where u.organization_id = ${organizations}.id) everybody)`;
  const matching = and(
    among,
    kind && eq(organizations.kind, kind),
    query.externalId === undefined ? undefined : eq(organizations.externalId, query.externalId),
    updatedFilter(id, query),
    ownerId === "none" ? isNull(organizations.ownerId) : undefined,
    ownerId && ownerId !== "none" ? eq(organizations.ownerId, ownerId === "me" ? actor.id : ownerId) : undefined,
    matchesWords([name, organizations.otherNames, people], query.q),
  );
  const owner = alias(users, "owner");
  const select = () =>
    db
      .select({
        ...getTableColumns(organizations),
        ownerName: sql<string | null>`${owner.name}`.as("owner_name"),
        logins: db.$count(users, and(eq(users.organizationId, id), isActive)).as("logins"),
        contacts: db.$count(contacts, and(eq(contacts.organizationId, id), withoutLogin)).as("contacts"),
      })
      .from(organizations)
      .leftJoin(owner, eq(owner.id, organizations.ownerId))
      .where(matching)
      .$dynamic();
  const page = await fetchPage(db, select, [sql`search_text(${name})`, asc(id)], query);
  const { rows } = await db.execute<{ id: string; hires: number }>(
    sql`select hired.organization_id as id, count(*)::int as hires from ${hiresAt(actor, idsOf(page.items))} group by 1`,
  );
  const hires = new Map(rows.map((row) => [row.id, row.hires]));
  const items = page.items.map((row) => ({
    ...row,
    owner: row.ownerId ? { id: row.ownerId, name: row.ownerName ?? "" } : null,
    approved: row.approvedAt !== null,
    hires: hires.get(row.id) ?? 0,
  }));
  return { ...page, items };
}

export const listCompanies = procedure({
  access: ["hiring.read"],
  route: "GET /partner-organizations",
  summary: "List companies and universities by name. The search also finds them by their people",
})
  .input(companyQuery)
  .output(listOf(listedPartner))
  .handler(({ input, context }) => findPartners(context, input));

export const exportCompanies = procedure({
  access: ["hiring.read"],
  route: "GET /partner-organizations/export",
  summary:
    "Export the companies and universities that the filters match, a row for each contact, in a form that imports back",
  audit: "partners.exported",
  ...CSV_ROUTE,
})
  .input(companyQuery.omit(withoutPaging))
  .output(download)
  .handler(({ input, context: { services, now, actor } }) => {
    const scope = { ...longScope(services, now), actor };
    return csvExport<{ partner: ListedPartner; contact?: Contact }>(
      "companies",
      {
        Organization: ({ partner }) => partner.name,
        Type: ({ partner }) => PARTNER_KINDS[partner.kind],
        Website: ({ partner }) => partner.website,
        Owner: ({ partner }) => partner.owner?.name ?? null,
        "First name": ({ contact }) => contact?.first ?? null,
        "Last name": ({ contact }) => contact?.last ?? null,
        Email: ({ contact }) => contact?.email ?? null,
        "Job title": ({ contact }) => contact?.title ?? null,
        Phone: ({ contact }) => contact?.phone ?? null,
        "Outside id": ({ partner }) => partner.externalId,
      },
      async (paging) => {
        const page = await findPartners(scope, { ...input, ...paging }, lte(organizations.createdAt, now));
        const ids = idsOf(page.items);
        const people = [
          ...(await scope.db
            .select()
            .from(users)
            .where(and(isAnyOf(users.organizationId, ids), isActive))),
          ...(await scope.db
            .select()
            .from(contacts)
            .where(and(isAnyOf(contacts.organizationId, ids), withoutLogin))),
        ];
        const peopleAt = groupedBy(people, ({ organizationId }) => organizationId ?? "");
        const items = page.items.flatMap((partner) =>
          peopleAt(partner.id).length > 0
            ? peopleAt(partner.id).map((contact) => ({ partner, contact }))
            : [{ partner }],
        );
        return { ...page, items };
      },
    );
  });

export const getPartner = procedure({
  access: ["hiring.read"],
  route: "GET /organizations/{id}",
  summary: "Read a company or university with its contacts, open roles and hires",
})
  .input(byId)
  .output(partnerDetails)
  .handler(async ({ input: { id }, context }) => {
    const { db, actor } = context;
    const partner = found((await findPartners(context, { page: 1, pageSize: 2 }, eq(organizations.id, id))).items);
    const wanted = await db
      .select()
      .from(requirements)
      .where(eq(requirements.organizationId, id))
      .orderBy(desc(requirements.createdAt));
    const jobs = await db
      .select({ job: placements, name: candidateName })
      .from(placements)
      .innerJoin(candidates, eq(candidates.id, placements.candidateId))
      .where(sql`${placements.id} in (select hired.id from ${hiresAt(actor, [id])})`)
      .orderBy(desc(placements.startsOn));
    const others = await db
      .select({ id: organizations.id, name: organizations.name })
      .from(organizations)
      .where(and(eq(organizations.kind, partner.kind), ne(organizations.id, id)));
    return {
      ...partner,
      contacts: await db
        .select()
        .from(contacts)
        .where(and(eq(contacts.organizationId, id), withoutLogin))
        .orderBy(contacts.last, contacts.id),
      openRoles: (await withFilled(context, wanted)).filter(({ filled, openings }) => filled < openings),
      hires: jobs.map(({ job, name }) => ({ ...job, candidate: { id: job.candidateId, name } })),
      students: await db.$count(candidates, and(eq(candidates.universityId, id), visibleCandidates(actor))),
      twins: others.filter(({ name }) => twinKey(name) === twinKey(partner.name)),
      deletable: await isUnused(context, id),
    };
  });
