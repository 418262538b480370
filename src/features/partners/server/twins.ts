import { eq, getTableName, inArray } from "drizzle-orm";
import { getTableConfig, type PgColumn } from "drizzle-orm/pg-core";
import { lockStaffing } from "~/features/accounts/server/deactivation";
import { mayLetIn } from "~/features/accounts/server/invitations";
import type { OrganizationRow } from "~/features/accounts/server/organization-writes";
import {
  dropTwinInvitations,
  editOrganizations,
  removeOrganization,
} from "~/features/accounts/server/organization-writes";
import { organizations, users } from "~/features/accounts/server/tables";
import { holdPeople } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { readProcesses } from "~/features/interviews/server/processes";
import { interviews } from "~/features/interviews/server/tables";
import type { Contact } from "~/features/partners/schemas";
import { twinsInput, twinsPreview } from "~/features/partners/schemas";
import { byId } from "~/platform/fields";
import { candidateIdsOf, idsOf, perCandidate } from "~/platform/grouping";
import { fullName } from "~/platform/names";
import type { ActorScope, Scope } from "~/platform/server/context";
import { conflict, found, invalid } from "~/platform/server/errors";
import { refuseIfHeld } from "~/platform/server/holds";
import { repoint } from "~/platform/server/merging";
import { procedure } from "~/platform/server/procedure";
import { auditLog } from "~/platform/server/tables";
import { isSameContact, lockPartners } from "./contacts";
import { contacts } from "./tables";

/** By table. The rows of the others move without being counted. */
const LABELS: Record<string, string> = {
  users: "Logins",
  contacts: "Contacts",
  candidates: "Linked students",
  requirements: "Requirements",
  interviews: "Interviews",
  offers: "Offers",
  postings: "Posted jobs",
  shortlists: "Shortlists",
  notes: "Notes",
  tasks: "Tasks",
};

/** Every column that points at an organization, so that a new table cannot be left behind. */
function columnsNamingOne({ services }: Scope): PgColumn[] {
  return services.features
    .flatMap(({ tables = [] }) => tables)
    .flatMap(({ table }) => getTableConfig(table).foreignKeys.map((key) => key.reference()))
    .flatMap(({ foreignTable, columns }) => (foreignTable === organizations ? columns : []));
}

async function obstaclesTo(scope: ActorScope, kept: OrganizationRow, other: OrganizationRow): Promise<string[]> {
  if (kept.kind !== other.kind) return ["One is a company and the other a university."];
  // A merge would let in somebody whom nobody has vouched for.
  const waiting = [kept, other].filter(({ approvedAt }) => !approvedAt).map(({ name }) => `${name} is not approved.`);
  if (waiting.length > 0) return waiting;
  for (const [holder, joining] of [
    [kept, other],
    [other, kept],
  ] as const) {
    if (!(await mayLetIn(scope, holder.id)) && (await scope.db.$count(users, eq(users.organizationId, joining.id))))
      return [`${holder.name} holds hiring documents, which your account may not open. Ask an admin to merge the two.`];
  }
  const processes = await readProcesses(scope, inArray(interviews.organizationId, [kept.id, other.id]));
  const theirs = perCandidate(processes);
  const tangled = candidateIdsOf(processes).filter(
    (id) => theirs(id).length > 1 && theirs(id).some(({ state }) => state !== "closed" && state !== "hired"),
  );
  const who = tangled.length === 1 ? "1 candidate is" : `${tangled.length} candidates are`;
  return tangled.length > 0 ? [`${who} known to both, and still being considered. Finish that first.`] : [];
}

async function readTwins(
  scope: Scope,
  id: string,
  otherId: string,
): Promise<Record<"kept" | "other", OrganizationRow>> {
  if (id === otherId) throw invalid("otherId", "Please choose another one.");
  const read = async (which: string) =>
    found(await scope.db.select().from(organizations).where(eq(organizations.id, which)));
  return { kept: await read(id), other: await read(otherId) };
}

export const previewTwins = procedure({
  access: ["partners.logins"],
  route: "GET /organizations/{id}/merges/{otherId}",
  summary: "See what merging another company or university into this one would move",
})
  .input(twinsInput)
  .output(twinsPreview)
  .handler(async ({ input, context }) => {
    const { kept, other } = await readTwins(context, input.id, input.otherId);
    const moves = [];
    for (const column of columnsNamingOne(context)) {
      const [label, count] = [
        LABELS[getTableName(column.table)],
        await context.db.$count(column.table, eq(column, other.id)),
      ];
      if (label && count > 0) moves.push({ label, count });
    }
    const losses = (await sharedContacts(context, kept.id, other.id)).flatMap(([own, twin]) =>
      lostOf(own, twin).length > 0
        ? `${fullName(own)} is a contact of both. This gives way: ${lostOf(own, twin).join(", ")}.`
        : [],
    );
    if (kept.externalId && other.externalId)
      losses.push(`The outside id ${other.externalId} gives way to ${kept.externalId}.`);
    return { other, moves, losses, obstacles: await obstaclesTo(context, kept, other) };
  });

const lostOf = (kept: Contact, twin: Contact): string[] => [
  ...(fullName(kept) === fullName(twin) ? [] : [fullName(twin)]),
  ...(["title", "phone"] as const).flatMap((part) => (kept[part] && twin[part] !== kept[part] && twin[part]) || []),
];

/** Those who are a contact of both: by their address, or by their name where nothing else differs. */
async function sharedContacts({ db }: Scope, keptId: string, otherId: string): Promise<[Contact, Contact][]> {
  const at = (id: string) => db.select().from(contacts).where(eq(contacts.organizationId, id));
  const [own, theirs] = [await at(keptId), await at(otherId)];
  const pairs = new Map<Contact, Contact>();
  for (const twin of theirs) for (const one of own) if (one.email && one.email === twin.email) pairs.set(one, twin);
  for (const twin of theirs.filter((one) => ![...pairs.values()].includes(one))) {
    const same = own.find((one) => !pairs.has(one) && isSameContact(one, twin) && lostOf(one, twin).length === 0);
    if (same) pairs.set(same, twin);
  }
  return [...pairs];
}

async function joinContacts(scope: Scope, keptId: string, otherId: string): Promise<void> {
  for (const [kept, twin] of await sharedContacts(scope, keptId, otherId)) {
    if (twin.email && lostOf(kept, twin).length > 0) await refuseIfHeld(scope, { email: twin.email });
    await scope.db.delete(contacts).where(eq(contacts.id, twin.id));
    const known = { email: kept.email ?? twin.email, title: kept.title ?? twin.title, phone: kept.phone ?? twin.phone };
    await scope.db.update(contacts).set(known).where(eq(contacts.id, kept.id));
  }
}

export const mergeTwins = procedure({
  access: ["partners.logins"],
  route: "POST /organizations/{id}/merges/{otherId}",
  summary: "Merge another company or university into this one. Their logins then share everything",
  audit: "organization.merged",
})
  .input(twinsInput)
  .output(byId)
  .handler(async ({ input: { id, otherId }, context }) => {
    const { db } = context;

    // Also keeps new inquiries out.
    await lockStaffing(context);
    await lockPartners(context);
    const met = await db
      .select({ candidateId: interviews.candidateId })
      .from(interviews)
      .where(inArray(interviews.organizationId, [id, otherId]));
    const linked = await db.select({ id: candidates.id }).from(candidates).where(eq(candidates.universityId, otherId));
    await holdPeople(context, [...candidateIdsOf(met), ...idsOf(linked)]);
    await db.select().from(organizations).where(eq(organizations.id, otherId)).for("update");
    const { kept, other } = await readTwins(context, id, otherId);
    const obstacles = await obstaclesTo(context, kept, other);
    if (obstacles.length > 0) throw conflict(obstacles.join(" "));
    await joinContacts(context, id, otherId);
    await dropTwinInvitations(context, id, otherId);
    for (const column of [...columnsNamingOne(context), auditLog.organizationId])
      await repoint(context, column, otherId, id);
    const otherNames = [...new Set([...kept.otherNames, other.name, ...other.otherNames])].filter(
      (name) => name !== kept.name,
    );
    await removeOrganization(context, otherId);
    const either = {
      website: kept.website ?? other.website,
      ownerId: kept.ownerId ?? other.ownerId,
      externalId: kept.externalId ?? other.externalId,
    };
    await editOrganizations(context, [{ id, otherNames, ...either }]);
    context.about({ targetId: id });
    return { id };
  });
