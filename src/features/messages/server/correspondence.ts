import type { SQL } from "drizzle-orm";
import { and, desc, eq, getTableColumns, gt, sql } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { MAIL_FATES } from "~/features/desk/server/timeline";
import { TEXT_FATES } from "~/features/messages/labels";
import { ownAnnouncement } from "~/features/messages/schemas";
import { DAY_MS } from "~/platform/durations";
import { listOf } from "~/platform/lists";
import { may } from "~/platform/permissions";
import type { Scope } from "~/platform/server/context";
import type { Answered, Asked } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { mail } from "~/platform/server/tables";
import { announcementCopies, announcements, textMessages } from "./tables";

// What one person was sent, and what they texted back.

function readCopies({ db }: Scope, which: SQL | undefined) {
  return db
    .select({
      ...getTableColumns(announcementCopies),
      author: users.name,
      meant: announcements.subject,
      status: mail.status,
    })
    .from(announcementCopies)
    .innerJoin(announcements, eq(announcements.id, announcementCopies.announcementId))
    .innerJoin(users, eq(users.id, announcements.authorId))
    .leftJoin(mail, eq(mail.id, announcementCopies.id))
    .where(which)
    .orderBy(desc(announcementCopies.createdAt));
}

/** Those who may not write see a mail's subject, as they do for any other, and nothing of texts. */
export async function correspondence(
  scope: Scope,
  { candidateId, reader }: Asked<"correspondence">,
): Promise<Answered<"correspondence">> {
  const copies = await readCopies(scope, eq(announcementCopies.candidateId, candidateId));
  const reads = may(reader, "messages.send");
  const texts = reads
    ? await scope.db.select().from(textMessages).where(eq(textMessages.candidateId, candidateId))
    : [];
  return [
    ...copies.map(({ id, createdAt, author, subject, meant, text, state, status }) => {
      const fate = {
        waiting: "Waiting to be mailed.",
        unsubscribed: "Not sent: they have unsubscribed.",
        mailed: status && (MAIL_FATES[status] ?? "Taken by the mail server."),
      }[state];
      const texted = texts.find((one) => one.id === id)?.fate;
      const details = [reads && text, fate, texted && TEXT_FATES[texted]].flatMap((line) => line || []);
      return {
        at: createdAt,
        kind: "mail" as const,
        title: `${author} wrote: ${subject ?? meant}`,
        details,
        mailId: id,
      };
    }),
    ...texts.flatMap(({ fate, createdAt, body }) =>
      fate === "received"
        ? { at: createdAt, kind: "message" as const, title: "Texted the school", details: [body] }
        : [],
    ),
  ];
}

const SHOWN = { days: 30, most: 30 };

export const listOwnAnnouncements = procedure({
  access: ["student"],
  route: "GET /me/announcements",
  summary: "Read the latest messages that staff have written to one",
})
  .output(listOf(ownAnnouncement))
  .handler(async ({ context }) => {
    const { actor, now } = context;
    const { candidateId, state, createdAt } = announcementCopies;
    const own = and(
      actor.candidateId ? eq(candidateId, actor.candidateId) : sql`false`,
      eq(state, "mailed"),
      gt(createdAt, new Date(+now - SHOWN.days * DAY_MS)),
    );
    const items = (await readCopies(context, own).limit(SHOWN.most)).map((row) => ({
      ...row,
      subject: row.subject ?? "",
      text: row.text ?? "",
      at: row.createdAt,
    }));
    return { items, total: items.length };
  });
