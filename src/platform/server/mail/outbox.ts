import { randomUUID } from "node:crypto";
import { isIP } from "node:net";
import { and, eq, lt } from "drizzle-orm";
import { createTransport, type Transporter } from "nodemailer";
import addressparser from "nodemailer/lib/addressparser";
import { DAY_MS } from "~/platform/durations";
import { paletteOf } from "~/platform/palette";
import type { Permission } from "~/platform/permissions";
import type { Config } from "~/platform/server/config";
import type { Scope, Services } from "~/platform/server/context";
import { insertRow } from "~/platform/server/database/rows";
import { ask } from "~/platform/server/events";
import { enqueue, type Job } from "~/platform/server/jobs/job";
import { reworded } from "~/platform/server/language/rewording";
import { inEnglish, learnerSpeech, PLAIN_ENGLISH, speaking } from "~/platform/server/language/speaking";
import { readSettings, type Settings } from "~/platform/server/settings";
import { mail, type Subject } from "~/platform/server/tables";
import type { Speech } from "~/platform/speech";
import { ownUrl, SOURCE_LANGUAGE } from "~/platform/speech";
import { type Letter, letterHtml, letterText } from "./letter";
import { codedRefusal, explainRefusal, isRecipientsFault } from "./refusals";

export interface Envelope extends Subject {
  to: string;
  /** For somebody whose record names none, or who has no record. */
  language?: string | null | undefined;
  quotes?: string;
  /** Who of the staff may know of it. Without one, only those who may download all of a person's data. */
  topic?: Permission;
  /** Nothing of it is kept once it has left, and where mail is not delivered it is not written at all. */
  traceless?: true;
  /** For a caller who follows its fate. */
  id?: string;
  replyTo?: string | undefined;
  unsubscribeUrl?: string | undefined;
  /** One of many. It waits in a queue of its own, and holds up no other mail. */
  bulk?: boolean;
}

/** Demo addresses are invented, so demo mail never leaves, whatever SMTP_URL says. */
export function deliversMail({ config, demo }: Services): boolean {
  return config.smtpUrl !== undefined && !demo;
}

export function sender({ config }: Services, schoolName: string): { name: string; address: string } {
  const [given] = addressparser(config.mailFrom ?? "", { flatten: true });
  const { hostname } = new URL(config.publicUrl);
  const domain = hostname.includes(".") && !isIP(hostname) ? hostname : "foothold.localhost";
  return { name: given?.name || schoolName, address: given?.address || `no-reply@${domain}` };
}

declare module "~/platform/server/events" {
  interface Questions {
    /** Whether a mail is for a learner, and in which language their record says that they read. */
    readerOf(envelope: Pick<Envelope, "to" | "userId" | "candidateId">): { language: string | null } | "inEnglish";
  }
}

/** It may find that there is nothing to say. */
export type Write = (settings: Settings) => Letter | Promise<Letter | undefined>;

/** For what is written to somebody outside a request of theirs. */
export async function speechFor(scope: Scope, reader: Omit<Envelope, "topic">, settings?: Settings): Promise<Speech> {
  const school = settings ?? (await readSettings(scope.db));
  const hasChoice = school.languages.length > 1;
  const [own] = hasChoice || reader.userId ? await ask(scope, "readerOf", reader) : [];
  if (own === "inEnglish") return PLAIN_ENGLISH;
  const speech = await learnerSpeech(scope, school, own?.language ?? reader.language);
  // Many who read another language have a phone that is set to English, so their links say which, even for the default.
  return hasChoice && speech.language !== SOURCE_LANGUAGE ? { ...speech, prefix: `/${speech.language}` } : speech;
}

/** Call it in the transaction of the write that the mail is about. `write` runs in the recipient's language, so do all wording in it. */
export async function queueMail(scope: Scope, envelope: Envelope, write: Write): Promise<void> {
  const settings = await readSettings(scope.db);
  const speech = await reworded(scope, settings, await speechFor(scope, envelope, settings));
  await speaking(speech, () => store(scope, settings, envelope, write));
}

/** For staff, employers and universities. @english */
export async function queueEnglishMail(scope: Scope, envelope: Envelope, write: Write): Promise<void> {
  const settings = await readSettings(scope.db);
  await inEnglish(() => store(scope, settings, envelope, write));
}

async function store(scope: Scope, settings: Settings, envelope: Envelope, write: Write): Promise<void> {
  const draft = await write(settings);
  if (!draft) return;
  const { subject, blocks, ics } = draft;
  const linked = blocks.map((block) =>
    typeof block === "string" ? block : { ...block, url: ownUrl(scope.services.config.publicUrl, block.url) },
  );
  const letter = { subject, blocks: linked };
  const { to, language: _, id = randomUUID(), bulk, ...rest } = envelope;
  const delivered = deliversMail(scope.services);
  if (envelope.traceless && !delivered) return;

  await insertRow(scope.db, mail, {
    id,
    ...rest,
    recipient: to,
    ics,
    subject: letter.subject.replace(/\s+/g, " "),
    text: letterText(letter, settings.schoolName),
    html: letterHtml(letter, settings.schoolName, paletteOf(settings.brandColor)[7]),
    status: delivered ? "queued" : "local",
    createdAt: scope.now,
  });
  if (delivered) await enqueue(scope, bulk ? deliverBulkMailJob : deliverMailJob, id);
}

export function mailTransport(config: Config): Transporter {
  return createTransport({
    url: config.smtpUrl,
    connectionTimeout: 15_000,
    greetingTimeout: 15_000,
    socketTimeout: 30_000,
  });
}

async function transmit({ db, services }: Scope, message: typeof mail.$inferSelect): Promise<void> {
  const from = sender(services, (await readSettings(db)).schoolName);
  await mailTransport(services.config).sendMail({
    from,
    to: message.recipient,
    subject: message.subject,
    text: message.text,
    html: message.html,
    replyTo: message.replyTo ?? undefined,
    ...(message.unsubscribeUrl && {
      headers: {
        "List-Unsubscribe": { prepared: true, value: `<${message.unsubscribeUrl}>` },
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
      },
    }),
    // The same on every retry, so that receivers can drop a repeat.
    messageId: `<${message.id}@${from.address.split("@")[1]}>`,
    ...(message.ics && {
      icalEvent: { method: /^METHOD:(\w+)/m.exec(message.ics)?.[1], content: message.ics, filename: "invite.ics" },
    }),
  });
}

export const deliverMailJob: Job = {
  name: "deliver-mail",
  label: "Sending mail",
  lane: "mail",
  laneCount: 4,
  explain: explainRefusal,
  async run(scope, id) {
    const waiting = and(eq(mail.id, id), eq(mail.status, "queued"));
    const [message] = await scope.db.select().from(mail).where(waiting);
    if (!message) return;
    const settle = (changes: Partial<typeof mail.$inferInsert>) =>
      message.traceless ? scope.db.delete(mail).where(waiting) : scope.db.update(mail).set(changes).where(waiting);
    if (!deliversMail(scope.services)) return void (await settle({ status: "local" }));
    // Bodies hold links that sign people in, so they are not kept once they have left.
    const emptied = { text: "", html: "", ics: null, unsubscribeUrl: null };
    try {
      await transmit(scope, message);
    } catch (error) {
      if (!isRecipientsFault(error)) throw codedRefusal(error);
      scope.services.log.warn({ error, mail: id }, "mail refused");
      return void (await settle({ status: "refused", ...emptied }));
    }
    await settle({ status: "sent", sentAt: scope.now, ...emptied });
  },
};

export const deliverBulkMailJob: Job = {
  ...deliverMailJob,
  name: "deliver-bulk-mail",
  label: "Sending announcements",
  lane: "bulk-mail",
  laneCount: 2,
  slow: true,
};

/** A mail server that stays away must not keep an erased person's address here for good. */
export async function sweepTracelessMail({ db, now }: Scope): Promise<void> {
  const stale = lt(mail.createdAt, new Date(now.getTime() - 7 * DAY_MS));
  await db.delete(mail).where(and(eq(mail.status, "queued"), eq(mail.traceless, true), stale));
}
