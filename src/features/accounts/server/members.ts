import { and, asc, desc, eq, getTableColumns, isNotNull, lte, type SQL, sql } from "drizzle-orm";
import type * as z from "zod";
import { ACCOUNT_STATES, STAFF_ROLES } from "~/features/accounts/labels";
import { photoUrl } from "~/features/accounts/photo-url";
import { memberQuery, partnerInput, partnerQuery, teamMemberInput } from "~/features/accounts/schemas";
import { type Member, member, sentInvitation } from "~/features/accounts/views";
import { type List, listOf, withoutPaging } from "~/platform/lists";
import { ROLE_LABELS } from "~/platform/roles";
import type { ActorScope, Scope } from "~/platform/server/context";
import { scopeOf } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { invalid, refusal } from "~/platform/server/errors";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { type Download, download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { teamOf } from "./access";
import { mayReactivate } from "./deactivation";
import { INVITATIONS_SENT, inviteUser } from "./invitations";
import { organizationKindOf } from "./organizations";
import { organizations, users } from "./tables";
import { hasPassword, hasTwoStep, isActive } from "./users";

const state: SQL<Member["state"]> =
  sql`case when not ${isActive} then 'deactivated' when not ${hasPassword} then 'invited'
  when ${organizations.id} is not null and ${organizations.approvedAt} is null then 'waiting' else 'active' end`;

async function listMembers(
  { db, actor }: ActorScope,
  among: SQL | undefined,
  query: z.output<typeof memberQuery>,
): Promise<List<Member>> {
  const matching = and(
    among,
    query.state && eq(state, query.state),
    matchesWords([users.name, users.email, organizations.name], query.q),
  );
  const columns = { ...getTableColumns(users), organization: organizations.name, state, hasPassword, hasTwoStep };
  const select = () =>
    db
      .select(columns)
      .from(users)
      .leftJoin(organizations, eq(organizations.id, users.organizationId))
      .where(matching)
      .$dynamic();
  const page = await fetchPage(db, select, [desc(users.createdAt), asc(users.id)], query);
  const items = page.items.map((user) => ({
    ...user,
    photoUrl: photoUrl(user, "users"),
    can: {
      deactivate: !user.deactivatedAt && user.id !== actor.id,
      reactivate: user.deactivatedAt !== null && mayReactivate(actor, user),
      resetTwoStep: user.hasTwoStep && actor.role === "admin" && user.id !== actor.id,
    },
  }));
  return { ...page, items };
}

function exportMembers(
  name: string,
  { services, now, actor }: ActorScope,
  among: SQL | undefined,
  query: Omit<z.output<typeof memberQuery>, "page" | "pageSize">,
): Download {
  return csvExport<Member>(
    name,
    {
      first: (row) => row.first,
      last: (row) => row.last,
      email: (row) => row.email,
      type: (row) => ROLE_LABELS[row.role],
      organization: (row) => row.organization,
      title: (row) => row.title,
      phone: (row) => row.phone,
      linkedin: (row) => row.linkedin,
      account: (row) => ACCOUNT_STATES[row.state],
    },
    (paging) =>
      listMembers({ ...scopeOf(services, now), actor }, and(among, lte(users.createdAt, now)), { ...query, ...paging }),
  );
}

function partners({ role }: Pick<z.output<typeof partnerQuery>, "role">): SQL | undefined {
  return and(isNotNull(users.organizationId), role && eq(users.role, role));
}

/** A shared name never joins an organization; only its id does. */
async function organizationFor({ db, now }: Scope, input: z.output<typeof partnerInput>): Promise<string> {
  const kind = organizationKindOf(input.role);
  if (input.organizationId) {
    const matching = and(eq(organizations.id, input.organizationId), eq(organizations.kind, kind));
    if ((await db.$count(organizations, matching)) === 0) throw invalid("organizationId", `Please choose a ${kind}.`);
    return input.organizationId;
  }
  if (input.role === "hr") {
    throw invalid("organizationId", "An HR user belongs to an existing company. Please choose one.");
  }
  if (!input.organizationName) throw invalid("organizationName", `Please enter a ${kind}.`);
  const founded = { kind, name: input.organizationName, approvedAt: now };
  return onlyRow(await db.insert(organizations).values(founded).returning()).id;
}

export const addPartner = procedure({
  access: ["admin"],
  sessionOnly: true,
  route: "POST /partners",
  summary: "Invite a hiring manager, an HR user or a university's staff member",
  audit: "partner.added",
})
  .input(partnerInput)
  .output(sentInvitation)
  .handler(async ({ input, context }) => {
    const invitation = await inviteUser(context, { ...input, organizationId: await organizationFor(context, input) });
    context.about({ userId: invitation.userId });
    return invitation;
  });

export const listPartners = procedure({ access: ["admin"], route: "GET /partners", summary: "List partners' users" })
  .input(partnerQuery)
  .output(listOf(member))
  .handler(({ input, context }) => listMembers(context, partners(input), input));

export const listTeam = procedure({
  access: ["admin", "employer"],
  route: "GET /team",
  summary: "List the admins and instructors, or a company's managers and HR users",
})
  .input(memberQuery)
  .output(listOf(member))
  .handler(({ input, context }) => listMembers(context, teamOf(context.actor), input));

export const inviteTeamMember = procedure({
  access: ["admin", "employer"],
  sessionOnly: true,
  route: "POST /team",
  summary: "Invite an admin or instructor, or a manager or HR user to one's company",
  limit: INVITATIONS_SENT,
  audit: "team_member.added",
})
  .input(teamMemberInput)
  .output(sentInvitation)
  .handler(async ({ input, context }) => {
    const { role, organizationId, organizationApproved } = context.actor;
    if (role === "employer" && !organizationApproved) {
      throw refusal(403, "FORBIDDEN", "You can invite colleagues once the school has approved your company.");
    }
    if (input.role in STAFF_ROLES !== (role === "admin"))
      throw invalid("role", "You cannot invite this type of user here.");
    const invitation = await inviteUser(context, { ...input, organizationId });
    context.about({ userId: invitation.userId });
    return invitation;
  });

export const exportPartners = procedure({
  access: ["admin"],
  route: "GET /partners/export",
  summary: "Export every partner's user that the filters match",
  audit: "partners.exported",
  ...CSV_ROUTE,
})
  .input(partnerQuery.omit(withoutPaging))
  .output(download)
  .handler(({ input, context }) => exportMembers("partners", context, partners(input), input));

export const exportTeam = procedure({
  access: ["admin", "employer"],
  route: "GET /team/export",
  summary: "Export everyone in one's team that the filters match",
  audit: "team.exported",
  ...CSV_ROUTE,
})
  .input(memberQuery.omit(withoutPaging))
  .output(download)
  .handler(({ input, context }) => exportMembers("team", context, teamOf(context.actor), input));
