import { and, eq, getTableColumns, sql } from "drizzle-orm";
import { organizations, users } from "~/features/accounts/server/tables";
import { isActive } from "~/features/accounts/server/users";
import type { Candidate } from "~/features/candidates/server/access";
import { visibleCandidates } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { byShortlisted, shortlistPage } from "~/features/openings/shortlist-schemas";
import { readProfile } from "~/features/talent/server/profile";
import { DAY_MS } from "~/platform/durations";
import { byToken } from "~/platform/fields";
import { idsOf } from "~/platform/grouping";
import { t } from "~/platform/macros";
import { auditSightings } from "~/platform/server/audit";
import type { Actor, ActorScope, RequestScope } from "~/platform/server/context";
import { updateRow } from "~/platform/server/database/rows";
import { found, refusal } from "~/platform/server/errors";
import { DOWNLOAD_ROUTE, download, downloadFile } from "~/platform/server/files/download";
import type { LinkKind } from "~/platform/server/links";
import { readLinkTarget } from "~/platform/server/links";
import { procedure } from "~/platform/server/procedure";
import { shortlistPlaces, shortlists } from "./tables";

export const SHORTLIST_LINK: LinkKind = { path: "/shortlist", validMs: 60 * DAY_MS };

/** Whoever has withdrawn their consent since, or taken a job, is no longer on it. The reader is the company, whoever holds the link. */
async function openShortlist(
  scope: RequestScope,
  token: string,
): Promise<{ list: typeof shortlists.$inferSelect; people: Candidate[]; asCompany: ActorScope }> {
  const { db, now } = scope;
  const list = found(
    await db
      .select()
      .from(shortlists)
      .where(eq(shortlists.id, await readLinkTarget(scope, SHORTLIST_LINK, token))),
  );
  if (list.expiresAt <= now) throw refusal(410, "LINK_EXPIRED", t`This link has expired.`);
  const { organizationId } = list;
  const company = found(await db.select().from(organizations).where(eq(organizations.id, organizationId)));
  const actor: Actor = {
    ...{
      id: list.id,
      role: "employer",
      permissions: [],
      organizationId,
      organizationApproved: company.approvedAt !== null,
    },
    ...{ sessionId: "", candidateId: null, owesTwoStep: false },
  };
  const people = await db
    .select(getTableColumns(candidates))
    .from(shortlistPlaces)
    .innerJoin(candidates, eq(candidates.id, shortlistPlaces.candidateId))
    .where(and(eq(shortlistPlaces.shortlistId, list.id), visibleCandidates(actor, "one")))
    .orderBy(shortlistPlaces.position);
  return { list, people, asCompany: { ...scope, actor } };
}

/** A look by the school's own staff is not the company's. */
async function noteLook(
  scope: RequestScope,
  list: typeof shortlists.$inferSelect,
  action: string,
  people: Candidate[],
): Promise<void> {
  if (scope.actor?.role === "staff") return;
  await auditSightings({ ...scope, actor: { id: null, organizationId: list.organizationId } }, action, idsOf(people));
  await updateRow(scope.db, shortlists, list.id, { openedAt: scope.now });
}

export const getShortlistPage = procedure({
  access: "anyone",
  route: "GET /shortlist-pages/{token}",
  summary: "Open a shortlist. Each person on it can see that the company has looked",
})
  .input(byToken)
  .output(shortlistPage)
  .handler(async ({ input: { token }, context }) => {
    const { db } = context;
    const { list, people, asCompany } = await openShortlist(context, token);
    await noteLook(context, list, "shortlist.opened", people);
    const profiles = [];
    for (const person of people) {
      const resumeUrl = person.resumeFileId && `/api/v1/shortlist-pages/${token}/resumes/${person.id}`;
      profiles.push({ ...(await readProfile(asCompany, person)), resumeUrl });
    }
    const [contact = null] = await db
      .select()
      .from(users)
      .where(and(sql`${users.id} = ${list.sentById}`, isActive));
    const { name: company } = found(
      await db.select().from(organizations).where(eq(organizations.id, list.organizationId)),
    );
    // The message may speak of somebody who is no longer on it.
    const isWhole = people.length === (await db.$count(shortlistPlaces, eq(shortlistPlaces.shortlistId, list.id)));
    return { ...list, message: isWhole ? list.message : null, company, contact, people: profiles };
  });

export const downloadShortlistResume = procedure({
  access: "anyone",
  route: "GET /shortlist-pages/{token}/resumes/{candidateId}",
  summary: "Download the resume of somebody on a shortlist",
  ...DOWNLOAD_ROUTE,
})
  .input(byShortlisted)
  .output(download)
  .handler(async ({ input, context }) => {
    const { list, people } = await openShortlist(context, input.token);
    const person = found(people.filter(({ id }) => id === input.candidateId));
    const resume = await downloadFile(context, person.resumeFileId);
    await noteLook(context, list, "resume.read", [person]);
    return resume;
  });
