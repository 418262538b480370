import { and, desc, eq, inArray, isNull, ne } from "drizzle-orm";
import { signInLink } from "~/features/accounts/paths";
import { mailStaff, readStaff } from "~/features/accounts/server/staff";
import { users } from "~/features/accounts/server/tables";
import { recordPath } from "~/features/candidates/paths";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { lockCandidates } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { canOpen } from "~/features/desk/server/access";
import type { TextFate } from "~/features/messages/labels";
import { keywordOf } from "~/features/messages/text-rules";
import { byId, DONE, done } from "~/platform/fields";
import { idsOf } from "~/platform/grouping";
import { fullName } from "~/platform/names";
import { may } from "~/platform/permissions";
import type { RequestScope, Scope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { lockForEdit } from "~/platform/server/edits";
import { refusal } from "~/platform/server/errors";
import { download, downloadRoute } from "~/platform/server/files/download";
import type { Write } from "~/platform/server/mail/outbox";
import { queueEnglishMail } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { readSignedBody } from "~/platform/server/signed-body";
import { textMessages } from "./tables";
import { obey, textableNumber } from "./text-consent";
import { TWILIO_HOOK, UNSUBSCRIBED } from "./texts";

// What Twilio tells us: replies, and what became of a text.

/** The signature covers the address that Twilio was given, not the one that a proxy has made of it. @english */
async function signedFields(scope: RequestScope, path: string): Promise<Record<string, string | undefined>> {
  const { relay, publicUrl, textsFrom } = scope.services.config;
  const fields = Object.fromEntries(new URLSearchParams(String(await readSignedBody(scope))));
  const signature = scope.requestHeaders.get("x-twilio-signature") ?? "";
  const isSigned =
    textsFrom &&
    relay.twilio &&
    (await import("twilio")).default.validateRequest(relay.twilio.authToken, signature, `${publicUrl}${path}`, fields);
  if (!isSigned) throw refusal(400, "BAD_SIGNATURE", "The signature is missing or wrong.");
  return fields;
}

/** Whoever was last texted at the number, and else all who have it on their record. */
async function sendersAt(scope: Scope, number: string): Promise<string[]> {
  const { db } = scope;
  const settings = await readSettings(db);
  const alike = await db
    .select()
    .from(candidates)
    .where(and(isNull(candidates.erasedAt), eq(candidates.phoneSign, number.replace(/\D/g, "").slice(-9))));
  const holders = idsOf(alike.filter(({ phone }) => textableNumber(phone, settings) === number));
  const [last] = await db
    .select()
    .from(textMessages)
    .where(and(eq(textMessages.number, number), ne(textMessages.fate, "received")))
    .orderBy(desc(textMessages.createdAt))
    .limit(1);
  return last && (holders.length === 0 || holders.includes(last.candidateId)) ? [last.candidateId] : holders;
}

/** Their owner, and else whoever handles the inbox. @english */
async function passOn(scope: Scope, person: LockedCandidate | undefined, number: string, body: string): Promise<void> {
  const write: Write = () => ({
    subject: `A text from ${person ? fullName(person) : number}`,
    blocks: [
      body,
      person
        ? { label: "Open their record", url: signInLink(scope.services.config.publicUrl, recordPath(person.id)) }
        : "It is on no record, since nobody has that number, or several people do.",
    ],
  });
  const [owner] = person?.ownerId ? await readStaff(scope, eq(users.id, person.ownerId)) : [];
  if (person && owner && may(owner, "messages.send") && (await canOpen(scope, owner, { candidateId: person.id })))
    await queueEnglishMail(scope, { to: owner.email, userId: owner.id, candidateId: person.id }, write);
  else await mailStaff(scope, "inbox.manage", person ? { candidateId: person.id } : { traceless: true }, write);
}

/** @english */
export const receiveText = procedure({
  access: "anyone",
  route: "POST /webhooks/twilio",
  summary: "Take a text that Twilio has signed: a reply, STOP or START",
  ...downloadRoute("text/xml"),
})
  .output(download)
  .handler(async ({ context }) => {
    const { From: number = "", Body = "", MessageSid: sid = "", OptOutType } = await signedFields(context, TWILIO_HOOK);
    const body = Body.replaceAll("\0", "").trim() || "(a picture, or nothing)";
    await inTransaction(context, async (scope) => {
      const { db, now } = scope;
      await lockForEdit(scope, `texts ${number}`);
      if (await db.$count(textMessages, eq(textMessages.sid, sid))) return;
      const senders = await lockCandidates(scope, isAnyOf(candidates.id, await sendersAt(scope, number)));
      // Twilio also takes "yes" for START, which may answer some other question.
      const keyword = OptOutType === "STOP" ? "stop" : keywordOf(body);
      if (keyword) await obey(scope, keyword, number, idsOf(senders));
      const person = senders.length === 1 ? senders[0] : undefined;
      if (person)
        await db
          .insert(textMessages)
          .values({ candidateId: person.id, number, body, sid, fate: "received", createdAt: now });
      await passOn(scope, person, number, body);
    });
    return { headers: { "content-type": "text/xml" }, body: new Blob(["<Response/>"]).stream() };
  });

/** They can come in any order, so only a final one moves a text on. */
const FINAL: Record<string, TextFate> = { delivered: "delivered", undelivered: "failed", failed: "failed" };

/** @english */
export const receiveTextStatus = procedure({
  access: "anyone",
  route: "POST /webhooks/twilio/{id}",
  summary: "Take what Twilio has signed about the fate of a text",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    const { MessageStatus: status = "", ErrorCode } = await signedFields(context, `${TWILIO_HOOK}/${id}`);
    const fate = Object.hasOwn(FINAL, status) ? FINAL[status] : status === "sent" ? "sent" : undefined;
    if (!fate) return DONE;
    const [row] = await context.db
      .update(textMessages)
      .set({ fate })
      .where(and(eq(textMessages.id, id), inArray(textMessages.fate, ["sending", "sent"])))
      .returning();
    if (row && Number(ErrorCode) === UNSUBSCRIBED) await obey(context, "stop", row.number, [row.candidateId]);
    return DONE;
  });
