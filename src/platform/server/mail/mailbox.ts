import { and, desc, eq } from "drizzle-orm";
import { optionalText } from "~/platform/fields";
import { listOf, listQuery } from "~/platform/lists";
import { mailboxMessage } from "~/platform/schemas";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { notFound } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { mail } from "~/platform/server/tables";
import { deliversMail } from "./outbox";

export const listMailbox = procedure({
  access: ["mailbox.read"],
  sessionOnly: true,
  route: "GET /mail",
  summary: "Read the local mailbox, newest first",
  audit: "mailbox.read",
})
  .input(listQuery.extend({ to: optionalText(254) }))
  .output(listOf(mailboxMessage))
  .handler(async ({ input, context: { db, services } }) => {
    if (deliversMail(services))
      throw notFound("There is no local mailbox, because mail is delivered through SMTP_URL.");
    const matching = and(
      eq(mail.status, "local"),
      input.to ? eq(mail.recipient, input.to.toLowerCase()) : undefined,
      matchesWords([mail.recipient, mail.subject], input.q),
    );
    const select = () => db.select().from(mail).where(matching).$dynamic();
    const page = await fetchPage(db, select, [desc(mail.position)], input);
    return { ...page, items: page.items.map((row) => ({ ...row, to: row.recipient, ics: row.ics ?? undefined })) };
  });
