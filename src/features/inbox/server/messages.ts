import { and, desc, eq } from "drizzle-orm";
import type * as z from "zod";
import { signInLink } from "~/features/accounts/paths";
import { mailStaff } from "~/features/accounts/server/staff";
import { findUser } from "~/features/accounts/server/users";
import { MESSAGE_KINDS, SENDER_TYPES } from "~/features/inbox/labels";
import { contactInput, handledInput, helpInput, type Message, message, messageQuery } from "~/features/inbox/schemas";
import { byId, DONE, done } from "~/platform/fields";
import { idsOf } from "~/platform/grouping";
import { type List, listOf, withoutPaging } from "~/platform/lists";
import { ACCOUNT_KINDS, type Role } from "~/platform/roles";
import { inTransaction, longScope, type Scope } from "~/platform/server/context";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import type { RateLimit } from "~/platform/server/rate-limit";
import { isSpam, submissionFingerprint } from "~/platform/server/spam";
import { learnersLanguage } from "~/platform/speech";
import { answersTo } from "./answers";
import { HANDLING_COLUMNS, inState, markHandled, refuseIfSenderHeld } from "./handling";
import { messages } from "./tables";

const MESSAGES_SENT: RateLimit = { name: "messages", max: 30, minutes: 60 };

/** @english */
const SENDER_TYPE_OF: Record<Role, Message["whoAreYou"]> = {
  admin: "Staff",
  instructor: "Staff",
  staff: "Staff",
  employer: "Corporate",
  hr: "HR",
  university: "University",
  student: "Student",
};

function receive(outer: Scope, sent: Omit<typeof messages.$inferInsert, "fingerprint">): Promise<void> {
  return inTransaction(outer, async (scope) => {
    const { kind, firstName, lastName, email, whoAreYou, userId } = sent;
    const row = {
      ...sent,
      language: learnersLanguage(),
      fingerprint: submissionFingerprint(scope, kind, email, sent.message),
      createdAt: scope.now,
    };
    if ((await scope.db.insert(messages).values(row).onConflictDoNothing()).rowCount === 0) return;
    await mailStaff(scope, "inbox.manage", { quotes: email, userId }, () => ({
      subject: `New ${kind} message from ${firstName} ${lastName}`,
      blocks: [
        `${firstName} ${lastName} (${SENDER_TYPES[whoAreYou]}, ${email}) wrote:`,
        sent.message,
        { label: "Open the inbox", url: signInLink(scope.services.config.publicUrl, "/contact_messages") },
      ],
    }));
  });
}

export const sendMessage = procedure({
  access: "anyone",
  route: "POST /messages",
  summary: "Write to the school",
  limit: MESSAGES_SENT,
})
  .input(contactInput)
  .output(done)
  .handler(async ({ input, context }) => {
    if (!(await isSpam(context, "messages", input))) await receive(context, input);
    return DONE;
  });

export const askForHelp = procedure({
  access: ACCOUNT_KINDS,
  route: "POST /help-messages",
  summary: "Write to the school from one's account",
  limit: MESSAGES_SENT,
})
  .input(helpInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { id: userId, first: firstName, last: lastName, email, role } = await findUser(context, context.actor.id);
    await receive(context, {
      ...input,
      kind: "help",
      userId,
      firstName,
      lastName,
      email,
      whoAreYou: SENDER_TYPE_OF[role],
    });
    return DONE;
  });

async function findMessages(scope: Scope, query: z.output<typeof messageQuery>): Promise<List<Message>> {
  const matching = and(
    inState(scope, messages, query.state),
    query.kind && eq(messages.kind, query.kind),
    query.whoAreYou && eq(messages.whoAreYou, query.whoAreYou),
    matchesWords([messages.firstName, messages.lastName, messages.email, messages.message], query.q),
  );
  const select = () => scope.db.select().from(messages).where(matching).$dynamic();
  const page = await fetchPage(scope.db, select, [desc(messages.createdAt), desc(messages.id)], query);
  const answers = await answersTo(scope.db, idsOf(page.items));
  return {
    ...page,
    items: page.items.map((row) => ({ ...row, answers: answers.filter(({ messageId }) => messageId === row.id) })),
  };
}

export const listMessages = procedure({
  access: ["inbox.manage"],
  route: "GET /messages",
  summary: "List contact, partner and help messages, newest first",
})
  .input(messageQuery)
  .output(listOf(message))
  .handler(({ input, context }) => findMessages(context, input));

export const exportMessages = procedure({
  access: ["inbox.manage"],
  route: "GET /messages/export",
  summary: "Export every message that the filters match",
  audit: "messages.exported",
  ...CSV_ROUTE,
})
  .input(messageQuery.omit(withoutPaging))
  .output(download)
  .handler(({ input, context: { services, now } }) =>
    csvExport<Message>(
      "messages",
      {
        first: (row) => row.firstName,
        last: (row) => row.lastName,
        email: (row) => row.email,
        who: (row) => SENDER_TYPES[row.whoAreYou],
        kind: (row) => MESSAGE_KINDS[row.kind],
        message: (row) => row.message,
        ...HANDLING_COLUMNS,
      },
      (paging) => findMessages(longScope(services, now), { ...input, ...paging }),
    ),
  );

export const setMessageHandled = procedure({
  access: ["inbox.manage"],
  route: "PUT /messages/{id}/handled",
  summary: "Mark a message as handled, or not",
})
  .input(handledInput)
  .output(done)
  .handler(({ input, context }) => markHandled(context, messages, input));

export const deleteMessage = procedure({
  access: ["inbox.manage"],
  route: "DELETE /messages/{id}",
  summary: "Delete a message",
  audit: "message.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    await refuseIfSenderHeld(context, messages, id);
    await context.db.delete(messages).where(eq(messages.id, id));
    context.about({ targetId: id });
    return DONE;
  });
