import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { SQL } from "drizzle-orm";
import { and, asc, desc, eq, getTableColumns, gt, sql } from "drizzle-orm";
import { z } from "zod";
import { personWithin } from "~/features/accounts/server/reach";
import { organizations, users } from "~/features/accounts/server/tables";
import { appliedTo, shownTo, shownToEmployers, visibleCandidates } from "~/features/candidates/server/access";
import { lockCandidates } from "~/features/candidates/server/locks";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import {
  shortlist,
  shortlistChoice,
  shortlistChoiceQuery,
  shortlistInput,
} from "~/features/openings/shortlist-schemas";
import { programmes } from "~/features/school/server/tables";
import { DAY_MS } from "~/platform/durations";
import { byId, DONE, done } from "~/platform/fields";
import { candidateIdsOf, idsOf } from "~/platform/grouping";
import { listOf, listQuery } from "~/platform/lists";
import { fullName } from "~/platform/names";
import type { Actor, ActorScope } from "~/platform/server/context";
import { insertRows, isAnyOf } from "~/platform/server/database/bulk";
import { fetchPage, matchesFolded, matchesWords } from "~/platform/server/database/listing";
import { conflict, found, notFound, sentWithOtherContent } from "~/platform/server/errors";
import { issueLink } from "~/platform/server/links";
import { queueEnglishMail } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import { formatInstant } from "~/platform/time";
import { chooseCompany } from "./postings";
import { SHORTLIST_LINK } from "./shortlist-page";
import { shortlistPlaces, shortlists } from "./tables";

export const listShortlistChoices = procedure({
  access: ["hiring.manage"],
  route: "GET /shortlist-choices",
  summary: "Who can be on a shortlist: a company's applicants, then those who are shown to employers",
})
  .input(shortlistChoiceQuery)
  .output(listOf(shortlistChoice))
  .handler(({ input, context: { db, actor } }) => {
    const { organizationId, course, q } = input;
    const applied = sql<boolean>`${organizationId ? appliedTo(organizationId) : sql`${candidates.id} is null`}`;
    const matching = and(
      visibleCandidates(actor),
      organizationId ? shownTo(organizationId) : shownToEmployers,
      course ? eq(programmes.code, course) : undefined,
      matchesFolded(candidates.searchText, q),
    );
    const select = () =>
      db
        .select({
          id: candidates.id,
          name: candidateName,
          location: candidates.location,
          courseName: programmes.name,
          applied,
        })
        .from(candidates)
        .innerJoin(programmes, eq(programmes.id, candidates.programmeId))
        .where(matching)
        .$dynamic();
    return fetchPage(db, select, [desc(applied), asc(candidates.sortName), asc(candidates.id)], input);
  });

export const sendShortlist = procedure({
  access: ["hiring.manage"],
  route: "POST /shortlists",
  summary: "Show a company some consenting people, by a link that expires and needs no account",
  limit: { name: "shortlists", max: 100, minutes: 60 },
  audit: "shortlist.sent",
})
  .input(shortlistInput)
  .output(z.object({ id: byId.shape.id, url: z.string() }))
  .handler(async ({ input: { id = randomUUID(), organizationId, email = null, message, days, ...input }, context }) => {
    const { db, actor, now } = context;
    const ids = [...new Set(input.candidateIds)];
    const people = await lockCandidates(context, and(isAnyOf(candidates.id, ids), visibleCandidates(actor)));
    if (people.length < ids.length) throw notFound();
    await chooseCompany(context, organizationId);
    const shown = idsOf(
      await db
        .select({ id: candidates.id })
        .from(candidates)
        .where(and(isAnyOf(candidates.id, ids), shownTo(organizationId))),
    );
    const hidden = people.filter((person) => !shown.includes(person.id));
    if (hidden.length > 0)
      throw conflict(
        `Not shown to employers, and no applicant there: ${hidden.map(fullName).join(", ")}.`,
        "candidateIds",
      );
    context.about({ targetId: id });
    const given = { id, organizationId, email, message: message || null, sentById: actor.id };
    const expiresAt = new Date(+now + days * DAY_MS);
    const [added] = await db
      .insert(shortlists)
      .values({ ...given, sentAt: now, expiresAt })
      .onConflictDoNothing()
      .returning();
    if (added)
      await insertRows(
        db,
        shortlistPlaces,
        ids.map((candidateId, position) => ({ shortlistId: id, candidateId, position })),
      );
    const stored = found(await db.select().from(shortlists).where(eq(shortlists.id, id)));
    const placed = candidateIdsOf(await db.select().from(shortlistPlaces).where(eq(shortlistPlaces.shortlistId, id)));
    if (!isDeepStrictEqual([{ ...stored, ...given }, ids.toSorted()], [stored, placed.toSorted()]))
      throw sentWithOtherContent("another shortlist");
    const url = await issueLink(context, SHORTLIST_LINK, { targetId: id });
    if (added && email) await mailShortlist(context, added, email, url, ids.length);
    return { id, url };
  });

/** The message is left out, since it may name people and the mail outlasts their erasure. @english */
async function mailShortlist(
  scope: ActorScope,
  { expiresAt }: typeof shortlists.$inferSelect,
  to: string,
  url: string,
  count: number,
): Promise<void> {
  const [sender] = await scope.db.select().from(users).where(eq(users.id, scope.actor.id));
  await queueEnglishMail(scope, { to, replyTo: sender?.email }, ({ schoolName, timeZone }) => ({
    subject: `A shortlist from ${schoolName}`,
    blocks: [
      `${sender?.name ?? schoolName} has chosen ${count === 1 ? "one candidate" : `${count} candidates`} for you. You need no account to see them.`,
      { label: "See the shortlist", url },
      `The link works until ${formatInstant(expiresAt, timeZone, "date")}. Reply to this mail to meet any of them.`,
    ],
  }));
}

/** Somebody with a limit has those on which one of their people is. */
function shortlistsOf(actor: Actor): SQL | undefined {
  return (
    actor.limits &&
    sql`${shortlists.id} in (select shortlist_id from ${shortlistPlaces} where ${personWithin(actor, shortlistPlaces.candidateId)})`
  );
}

export const listShortlists = procedure({
  access: ["hiring.read"],
  route: "GET /shortlists",
  summary: "List the shortlists that were sent, latest first",
})
  .input(listQuery)
  .output(listOf(shortlist))
  .handler(({ input, context: { db, actor, now } }) => {
    const names = sql<
      string[]
    >`array(select ${candidateName} from ${shortlistPlaces} join ${candidates} on ${candidates.id} = ${shortlistPlaces.candidateId}
      where ${shortlistPlaces.shortlistId} = ${shortlists.id} and ${visibleCandidates(actor)} order by ${shortlistPlaces.position})`;
    const select = () =>
      db
        .select({
          ...getTableColumns(shortlists),
          company: organizations.name,
          names,
          live: sql<boolean>`${gt(shortlists.expiresAt, now)}`,
        })
        .from(shortlists)
        .innerJoin(organizations, eq(organizations.id, shortlists.organizationId))
        .where(and(shortlistsOf(actor), matchesWords([organizations.name, shortlists.email], input.q)))
        .$dynamic();
    return fetchPage(db, select, [desc(shortlists.sentAt), asc(shortlists.id)], input);
  });

export const endShortlist = procedure({
  access: ["hiring.manage"],
  route: "POST /shortlists/{id}/ending",
  summary: "End a shortlist's link now",
  audit: "shortlist.ended",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    const { db, actor, now } = context;
    found(
      await db
        .update(shortlists)
        .set({ expiresAt: sql`least(${shortlists.expiresAt}, ${now})` })
        .where(and(eq(shortlists.id, id), shortlistsOf(actor)))
        .returning(),
    );
    context.about({ targetId: id });
    return DONE;
  });
