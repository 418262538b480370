import { and, eq } from "drizzle-orm";
import type { Candidate } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import type { TextFate } from "~/features/messages/labels";
import { messageSettings, textHours } from "~/features/messages/schemas";
import { nextTextTime } from "~/features/messages/text-rules";
import { zoneOfCohort } from "~/features/school/server/campuses";
import { currentSeat } from "~/features/training/server/enrolments";
import { DONE, done } from "~/platform/fields";
import { isHttps } from "~/platform/server/config";
import type { Scope } from "~/platform/server/context";
import { insertRow } from "~/platform/server/database/rows";
import { propertyOf } from "~/platform/server/health-check";
import type { Job } from "~/platform/server/jobs/job";
import { enqueue } from "~/platform/server/jobs/job";
import { letterHtml } from "~/platform/server/mail/letter";
import { procedure } from "~/platform/server/procedure";
import type { Settings } from "~/platform/server/settings";
import { readSettings, saveSettings } from "~/platform/server/settings";
import { mail } from "~/platform/server/tables";
import { twilioClient } from "~/platform/server/twilio";
import { WRITERS } from "./audience";
import { textMessages } from "./tables";
import { agreedNumbers, obey, sendsTexts } from "./text-consent";

// Sending texts through Twilio.

type TextRow = typeof textMessages.$inferSelect;

const TIMEOUT_MS = 15_000;

export const UNSUBSCRIBED = 21610;

/** These say that this text cannot go to this number. Any other refusal is the operator's to mend, and is tried again. */
const NUMBERS_FAULT = [21211, 21217, 21265, 21266, 21408, 21612, 21614, 21617, UNSUBSCRIBED];

/** The request never left, so nothing was sent. */
const NOT_CONNECTED = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "ENETUNREACH", "EHOSTUNREACH"];

export const TWILIO_HOOK = "/api/v1/webhooks/twilio";

/** The demo's go to the local mailbox, at any hour. */
export async function queueText(
  scope: Scope,
  text: Pick<TextRow, "id" | "candidateId" | "number" | "body">,
): Promise<void> {
  const [{ db, now, services }, { id, candidateId, number, body }] = [scope, text];
  if (await db.$count(textMessages, eq(textMessages.id, id))) return;
  await insertRow(db, textMessages, { ...text, fate: services.demo ? "local" : "queued", createdAt: now });
  if (!services.demo) return enqueue(scope, sendTextJob, id);
  // @english
  const letter = { subject: `Text to ${number}`, blocks: [body] };
  await db.insert(mail).values({
    candidateId,
    recipient: number,
    subject: letter.subject,
    text: body,
    html: letterHtml(letter, "", "inherit"),
    status: "local",
    createdAt: now,
  });
}

/** Where their cohort is, and else where the school is. */
async function zoneOfReader(scope: Scope, { id, programmeId }: Candidate, settings: Settings): Promise<string> {
  const seat = await currentSeat(scope, { candidateId: id, programmeId });
  return seat ? zoneOfCohort(scope, seat.cohortId) : settings.timeZone;
}

/** Twilio cannot tell a repeat, so a text whose outcome is unknown is not sent again. */
async function sendText(scope: Scope, id: string): Promise<void> {
  const {
    db,
    now,
    services: { config },
  } = scope;
  const move = async (from: TextFate, fate: TextFate): Promise<boolean> =>
    (
      await db
        .update(textMessages)
        .set({ fate })
        .where(and(eq(textMessages.id, id), eq(textMessages.fate, from)))
    ).rowCount === 1;
  const [row] = await db
    .select()
    .from(textMessages)
    .innerJoin(candidates, eq(candidates.id, textMessages.candidateId))
    .where(and(eq(textMessages.id, id), eq(textMessages.fate, "queued")));
  if (!row) return;
  const [
    {
      text_messages: { number, body },
      candidates: person,
    },
    { textsFrom: from, relay },
  ] = [row, config];
  if (!from || !relay.twilio) return void (await move("queued", "failed"));
  if ((await agreedNumbers(scope, [person])).get(person.id) !== number) return void (await move("queued", "withheld"));
  const settings = await readSettings(db);
  const allowedAt = nextTextTime(now, await zoneOfReader(scope, person, settings), settings.textHours);
  if (allowedAt > now) return enqueue(scope, sendTextJob, id, allowedAt);

  const client = await twilioClient(relay.twilio, TIMEOUT_MS);
  if (!(await move("queued", "sending"))) return;
  const callback =
    isHttps(config) || relay.twilio.apiUrl ? { statusCallback: `${config.publicUrl}${TWILIO_HOOK}/${id}` } : {};
  try {
    await client.messages.create({
      to: number,
      body,
      ...(from.startsWith("MG") ? { messagingServiceSid: from } : { from }),
      ...callback,
    });
  } catch (error) {
    const [code, status] = [propertyOf(error, "code"), Number(propertyOf(error, "status"))];
    if (code === UNSUBSCRIBED) await obey(scope, "stop", number, [person.id]);
    if (NUMBERS_FAULT.includes(Number(code))) return void (await move("sending", "failed"));
    if (status < 500 || status === 503 || NOT_CONNECTED.includes(String(code))) await move("sending", "queued");
    throw error;
  }
  await move("sending", "sent");
}

export const sendTextJob: Job = { name: "send-text", label: "Sending texts", lane: "texts", slow: true, run: sendText };

export const getMessageSettings = procedure({
  access: [...WRITERS, "school.manage", "funders.manage"],
  route: "GET /message-settings",
  summary: "Read whether texts are set up, and the hours in which they leave",
})
  .output(messageSettings)
  .handler(async ({ context }) => ({
    texts: sendsTexts(context.services),
    textHours: (await readSettings(context.db)).textHours,
  }));

export const setTextHours = procedure({
  access: ["school.manage"],
  route: "PUT /message-settings/text-hours",
  summary: "Set the hours in which texts leave, between 8 and 21 by the reader's clock",
  audit: "text_hours.set",
})
  .input(textHours)
  .output(done)
  .handler(async ({ input, context }) => {
    await saveSettings(context.db, { textHours: input });
    return DONE;
  });
