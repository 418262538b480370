import { and, asc, desc, eq } from "drizzle-orm";
import type * as z from "zod";
import { organization, partner, partnerInput, sentInvitation } from "~/features/accounts/schemas";
import { listOf, listQuery } from "~/platform/lists";
import type { Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { conflict, invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { ADDRESS_TAKEN, createUser, mailInvitation } from "./invitations";
import { hasPassword } from "./passwords";
import { organizations, users } from "./tables";

/** A shared name never joins an organization; only its id does. */
async function organizationFor({ db, now }: Scope, input: z.output<typeof partnerInput>): Promise<string> {
  const kind = input.role === "university" ? "university" : "company";
  if (input.organizationId) {
    const matching = and(eq(organizations.id, input.organizationId), eq(organizations.kind, kind));
    if ((await db.$count(organizations, matching)) === 0) throw invalid("organizationId", `Please choose a ${kind}.`);
    return input.organizationId;
  }
  if (input.role === "hr")
    throw invalid("organizationId", "An HR user belongs to an existing company. Please choose one.");
  if (!input.organizationName) throw invalid("organizationName", `Please enter a ${kind}.`);
  const founded = { kind, name: input.organizationName, approvedAt: now } as const;
  return onlyRow(await db.insert(organizations).values(founded).returning()).id;
}

export const addPartner = procedure({
  access: ["admin"],
  route: "POST /partners",
  summary: "Invite a hiring manager, an HR user or a university's staff member",
  audit: "partner.added",
})
  .input(partnerInput)
  .output(sentInvitation)
  .handler(async ({ input, context }) => {
    const { first, last, email, role, title } = input;
    const organizationId = await organizationFor(context, input);
    const id = await createUser(context, { first, last, email, role, title, organizationId });
    if (!id) throw conflict(ADDRESS_TAKEN, "email");
    context.about({ userId: id });
    return mailInvitation(context, { id, first, email });
  });

export const listPartners = procedure({ access: ["admin"], route: "GET /partners", summary: "List partners' users" })
  .input(listQuery)
  .output(listOf(partner))
  .handler(({ input, context: { db } }) => {
    const { id, first, last, email, role, title } = users;
    const select = () =>
      db
        .select({ id, first, last, email, role, title, organization: organizations.name, hasPassword })
        .from(users)
        .innerJoin(organizations, eq(organizations.id, users.organizationId))
        .where(matchesWords([users.name, email, organizations.name], input.q))
        .$dynamic();
    return fetchPage(db, select, [desc(users.createdAt), asc(id)], input);
  });

export const listOrganizations = procedure({
  access: ["admin"],
  route: "GET /organizations",
  summary: "List every company and university",
})
  .output(listOf(organization))
  .handler(async ({ context: { db } }) => {
    const items = await db.select().from(organizations).orderBy(organizations.name);
    return { items, total: items.length };
  });
