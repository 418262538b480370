import { and, eq, isNotNull, lte, or, type SQL, sql } from "drizzle-orm";
import type * as z from "zod";
import { ACCOUNT_STATES, COMPANY_ROLES } from "~/features/accounts/labels";
import { photoUrl } from "~/features/accounts/photo-url";
import { memberQuery, partnerInput, partnerQuery, teamMemberInput } from "~/features/accounts/schemas";
import { type Member, member, sentInvitation } from "~/features/accounts/views";
import { type List, listOf, withoutPaging } from "~/platform/lists";
import { ROLE_LABELS } from "~/platform/roles";
import type { ActorScope, Scope } from "~/platform/server/context";
import { longScope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { forbidden, invalid } from "~/platform/server/errors";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { type Download, download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import type { Members } from "./access";
import { managedUsers, teamOf } from "./access";
import { checkAppointment } from "./appointments";
import { mayReactivate } from "./deactivation";
import { INVITATIONS_SENT, inviteUser, mayLetIn } from "./invitations";
import { organizationKindOf } from "./organizations";
import { customRoleNames, roleNames } from "./staff";
import { organizations, teamInvitations, users } from "./tables";
import { inviteColleague } from "./team-invitations";
import { hasJoined, hasTwoStep, isActive } from "./users";

const state: SQL<Member["state"]> =
  sql`case when not ${isActive} then 'deactivated' when not ${hasJoined} then 'invited'
  when ${organizations.id} is not null and ${organizations.approvedAt} is null then 'waiting' else 'active' end`;

const NO_ACCOUNT = {
  photoFileId: null,
  deactivatedAt: null,
  deactivatedBy: null,
  roleCodes: [],
  campusIds: [],
  courses: [],
};

type Among = (table: Members) => SQL | undefined;

/** Accounts, and the invitations that have none yet. */
async function listMembers(
  { db, actor }: ActorScope,
  among: Among,
  query: z.output<typeof memberQuery>,
): Promise<List<Member>> {
  const listed = (table: Members, shownState: SQL) =>
    sql`select ${table.id} as id, ${table.createdAt} as since from ${table}
      left join ${organizations} on ${eq(organizations.id, table.organizationId)}
      where ${and(sql`true`, among(table), query.state && eq(shownState, query.state), matchesWords([table.first, table.last, table.email, organizations.name], query.q))}`;
  const select = () =>
    db
      .select({
        account: users,
        invitation: teamInvitations,
        organization: organizations.name,
        state,
        hasPassword: hasJoined,
        hasTwoStep,
        customRoleNames,
        managed: sql<boolean>`coalesce(${or(managedUsers(actor), managedUsers(actor, teamInvitations))}, false)`,
      })
      .from(sql`(${listed(users, state)} union all ${listed(teamInvitations, sql`'invited'`)}) members`)
      .leftJoin(users, eq(users.id, sql`members.id`))
      .leftJoin(teamInvitations, eq(teamInvitations.id, sql`members.id`))
      .leftJoin(
        organizations,
        eq(organizations.id, sql`coalesce(${users.organizationId}, ${teamInvitations.organizationId})`),
      )
      .$dynamic();
  const page = await fetchPage(db, select, [sql`members.since desc`, sql`members.id`], query);
  const people = page.items.flatMap(({ account, invitation, ...facts }) => {
    const person = account ?? (invitation && { ...invitation, ...NO_ACCOUNT });
    return person ? [{ ...person, ...facts }] : [];
  });
  const items = people.map((user) => ({
    ...user,
    photoUrl: photoUrl(user, "users"),
    roles: user.roleCodes,
    roleNames: roleNames(user.roleCodes, user.customRoleNames),
    can: {
      manage: user.managed,
      deactivate: user.managed && !user.deactivatedAt && user.id !== actor.id,
      reactivate: user.managed && user.deactivatedAt !== null && mayReactivate(actor, user),
      resetTwoStep: user.managed && user.hasTwoStep && actor.role === "staff" && user.id !== actor.id,
    },
  }));
  return { ...page, items };
}

function exportMembers(
  name: string,
  { services, now, actor }: ActorScope,
  among: Among,
  query: Omit<z.output<typeof memberQuery>, "page" | "pageSize">,
): Download {
  return csvExport<Member>(
    name,
    {
      first: (row) => row.first,
      last: (row) => row.last,
      email: (row) => row.email,
      type: (row) => row.roleNames.join(", ") || ROLE_LABELS[row.role],
      organization: (row) => row.organization,
      title: (row) => row.title,
      phone: (row) => row.phone,
      linkedin: (row) => row.linkedin,
      account: (row) => ACCOUNT_STATES[row.state],
    },
    (paging) =>
      listMembers({ ...longScope(services, now), actor }, (table) => and(among(table), lte(table.createdAt, now)), {
        ...query,
        ...paging,
      }),
  );
}

function partners({ role, organizationId }: Pick<z.output<typeof partnerQuery>, "role" | "organizationId">): Among {
  return (table) =>
    and(
      organizationId ? eq(table.organizationId, organizationId) : isNotNull(table.organizationId),
      role && eq(table.role, role),
    );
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
  access: ["partners.logins"],
  sessionOnly: true,
  route: "POST /partners",
  summary: "Invite a hiring manager, an HR user or a university's staff member",
  audit: "partner.added",
})
  .input(partnerInput)
  .output(sentInvitation)
  .handler(async ({ input, context }) => {
    const organizationId = await organizationFor(context, input);
    if (!(await mayLetIn(context, organizationId)))
      throw forbidden(
        "This company holds hiring documents, which your account may not open. One of its managers, or an admin, can invite them.",
      );
    const invitation = await inviteUser(context, { ...input, organizationId });
    context.about({ userId: invitation.userId });
    return invitation;
  });

export const listPartners = procedure({
  access: ["hiring.read"],
  route: "GET /partners",
  summary: "List partners' users",
})
  .input(partnerQuery)
  .output(listOf(member))
  .handler(({ input, context }) => listMembers(context, partners(input), input));

export const listTeam = procedure({
  access: ["staff.manage", "employer"],
  route: "GET /team",
  summary: "List the staff, or a company's managers and HR users",
})
  .input(memberQuery)
  .output(listOf(member))
  .handler(({ input, context }) => listMembers(context, (table) => teamOf(context.actor, table), input));

export const inviteTeamMember = procedure({
  access: ["staff.manage", "employer"],
  sessionOnly: true,
  route: "POST /team",
  summary: "Invite a member of staff, or a manager or HR user to one's company",
  limit: INVITATIONS_SENT,
  audit: "team_member.added",
})
  .input(teamMemberInput)
  .output(sentInvitation)
  .handler(async ({ input, context }) => {
    const { role, roles, campusIds, courses, ...person } = input;
    const wrongType = invalid("role", role ? "You cannot invite this type of user here." : "Please select a type.");
    if (context.actor.role === "staff") {
      if (role && role in COMPANY_ROLES) throw wrongType;
      const appointed = await checkAppointment(context, { roles: role ? [role, ...roles] : roles, campusIds, courses });
      const invitation = await inviteUser(context, { ...person, ...appointed });
      context.about({ userId: invitation.userId });
      return invitation;
    }
    if (!context.actor.organizationApproved)
      throw forbidden("You can invite colleagues once the school has approved your company.");
    if (role !== "hr" && role !== "employer") throw wrongType;
    const invitation = await inviteColleague(context, { ...person, role });
    context.about({ targetId: invitation.userId });
    return invitation;
  });

export const exportPartners = procedure({
  access: ["hiring.read"],
  route: "GET /partners/export",
  summary: "Export every partner's user that the filters match",
  audit: "partners.exported",
  ...CSV_ROUTE,
})
  .input(partnerQuery.omit(withoutPaging))
  .output(download)
  .handler(({ input, context }) => exportMembers("partners", context, partners(input), input));

export const exportTeam = procedure({
  access: ["staff.manage", "employer"],
  route: "GET /team/export",
  summary: "Export everyone in one's team that the filters match",
  audit: "team.exported",
  ...CSV_ROUTE,
})
  .input(memberQuery.omit(withoutPaging))
  .output(download)
  .handler(({ input, context }) => exportMembers("team", context, (table) => teamOf(context.actor, table), input));
