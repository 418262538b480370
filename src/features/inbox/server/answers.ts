import { eq, getTableColumns } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { findUser } from "~/features/accounts/server/users";
import type { Message } from "~/features/inbox/schemas";
import { inboxAnswerInput } from "~/features/inbox/schemas";
import { DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import { isAnyOf } from "~/platform/server/database/bulk";
import type { Database } from "~/platform/server/database/connection";
import { updateRow } from "~/platform/server/database/rows";
import { found } from "~/platform/server/errors";
import { splitParagraphs } from "~/platform/server/mail/letter";
import { queueMail } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import { formatInstant } from "~/platform/time";
import { inboxAnswers, messages } from "./tables";
export function answersTo(
  db: Database,
  messageIds: string[],
): Promise<(Message["answers"][number] & { messageId: string })[]> {
  return db
    .select({ ...getTableColumns(inboxAnswers), by: users.name })
    .from(inboxAnswers)
    .innerJoin(users, eq(users.id, inboxAnswers.authorId))
    .where(isAnyOf(inboxAnswers.messageId, messageIds))
    .orderBy(inboxAnswers.createdAt);
}

export const answerMessage = procedure({
  access: ["inbox.manage"],
  route: "POST /messages/{id}/answers",
  summary: "Answer a message by mail, which marks it as handled. A repeat sends nothing, and replies go to the caller",
  limit: { name: "inbox-answers", max: 500, minutes: 60 },
  audit: "message.answered",
})
  .input(inboxAnswerInput)
  .output(done)
  .handler(async ({ input: { id, text }, context }) => {
    const { db, actor, now } = context;
    const asked = found(await db.select().from(messages).where(eq(messages.id, id)).for("no key update"));
    context.about({ targetId: id });
    if ((await answersTo(db, [id])).some((answer) => answer.text === text)) return DONE;
    await db.insert(inboxAnswers).values({ messageId: id, authorId: actor.id, text, createdAt: now });
    await updateRow(db, messages, id, { handledAt: asked.handledAt ?? now });
    const [sender] = asked.userId ? await db.select().from(users).where(eq(users.id, asked.userId)) : [];
    const { name, email: replyTo } = await findUser(context, actor.id);
    await queueMail(
      context,
      {
        topic: "inbox.manage",
        to: sender?.email ?? asked.email,
        userId: sender?.id,
        replyTo,
        language: asked.language,
      },
      ({ schoolName, timeZone }) => {
        const when = formatInstant(asked.createdAt, timeZone, "date");
        return {
          subject: t`Your message to ${schoolName}`,
          blocks: [...splitParagraphs(text), name, t`You wrote on ${when}:`, asked.message],
        };
      },
    );
    return DONE;
  });
