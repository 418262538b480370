import { and, eq, isNull } from "drizzle-orm";
import { ownMail } from "~/features/accounts/server/platform-rules";
import { findCandidate } from "~/features/candidates/server/access";
import { personOf } from "~/features/candidates/server/addresses";
import { stageEvents } from "~/features/candidates/server/tables";
import { STAGES, type StageEvent } from "~/features/candidates/stages";
import type { TimelineEntry } from "~/features/desk/schemas";
import { timelineEntry } from "~/features/desk/schemas";
import { answersTo } from "~/features/inbox/server/answers";
import { messages } from "~/features/inbox/server/tables";
import { readPersonHistory } from "~/features/reports/server/history";
import { byId } from "~/platform/fields";
import { idsOf } from "~/platform/grouping";
import { listOf } from "~/platform/lists";
import type { Permission } from "~/platform/permissions";
import { may } from "~/platform/permissions";
import type { Actor, ActorScope } from "~/platform/server/context";
import { ask } from "~/platform/server/events";
import type { Person } from "~/platform/server/person-rows";
import { rowsOf } from "~/platform/server/person-rows";
import { procedure } from "~/platform/server/procedure";
import { mail } from "~/platform/server/tables";
import { readNotes } from "./notes";
import { notes } from "./tables";

declare module "~/platform/server/events" {
  interface Questions {
    /** What staff have written to somebody, and their replies. An entry takes the place of the mail that it names. */
    correspondence(asked: { candidateId: string; reader: Actor }): (TimelineEntry & { mailId?: string | null })[];
  }
}

export const MAIL_FATES: Partial<Record<(typeof mail.$inferSelect)["status"], string>> = {
  queued: "Waiting for the mail server.",
  refused: "The mail server refused it. The address may be mistyped.",
  local: "Not delivered: it is in the local mailbox.",
};

/** By their subjects alone, since their bodies hold links that sign the person in. */
async function mailedTo(scope: ActorScope, person: Person): Promise<TimelineEntry[]> {
  const told = (await ask(scope, "correspondence", { candidateId: person.candidateId, reader: scope.actor })).flat();
  const { id, subject, status, topic, createdAt } = mail;
  const sent = await scope.db
    .select({ id, subject, status, topic, createdAt })
    .from(mail)
    .where(ownMail(person, scope))
    .orderBy(mail.position);
  const others = sent.filter(
    (one) => may(scope.actor, one.topic ?? "privacy.manage") && !told.some(({ mailId }) => mailId === one.id),
  );
  return [
    ...told,
    ...others.map(
      (one): TimelineEntry => ({
        at: one.createdAt,
        kind: "mail",
        title: `Mailed: ${one.subject}`,
        details: [MAIL_FATES[one.status] ?? []].flat(),
      }),
    ),
  ];
}

async function writtenBy({ db, actor }: ActorScope, person: Person): Promise<TimelineEntry[]> {
  if (!may(actor, "inbox.manage")) return [];
  const written = await db.select().from(messages).where(rowsOf(messages, person));
  if (written.length === 0) return [];
  const answers = await answersTo(db, idsOf(written));
  return written.map(({ id, createdAt, message, userId }) => ({
    at: createdAt,
    kind: "message",
    title: userId ? "Asked for help" : "A message came with their address",
    details: [
      message,
      ...answers.flatMap(({ messageId, by, text }) => (messageId === id ? `${by} answered: ${text}` : [])),
    ],
  }));
}

/** The permission whose entries tell of a stage in full. */
const TOLD_BY: Partial<Record<StageEvent, Permission>> = {
  ...{
    applied: "admissions.read",
    assessed: "admissions.read",
    admitted: "admissions.read",
    rejected: "admissions.read",
  },
  ...{ interviewed: "hiring.read", accepted: "hiring.read", offered: "hiring.read", hired: "hiring.read" },
};

/** Everybody who opens a record sees its stage, and so when that was reached. */
async function bareStages({ db, actor }: ActorScope, { candidateId }: Person): Promise<TimelineEntry[]> {
  if (Object.values(TOLD_BY).every((needs) => may(actor, needs))) return [];
  const events = await db
    .select()
    .from(stageEvents)
    .where(and(eq(stageEvents.candidateId, candidateId), isNull(stageEvents.undoneAt)))
    .orderBy(stageEvents.id);
  return events.flatMap(({ stage, at }) => {
    const needs = TOLD_BY[stage];
    if (stage === "unavailable" || !needs || may(actor, needs)) return [];
    return { at, kind: needs === "hiring.read" ? "employer" : "application", title: STAGES[stage], details: [] };
  });
}

export const getTimeline = procedure({
  access: ["people.read"],
  route: "GET /candidates/{id}/timeline",
  summary: "A person's history, notes, files and messages, as far as the caller may read them, latest first",
})
  .input(byId)
  .output(listOf(timelineEntry))
  .handler(async ({ input, context }) => {
    const candidate = await findCandidate(context, input.id);
    const person = personOf({ ...candidate, email: candidate.email ?? "" });
    const written = await readNotes(context, eq(notes.candidateId, candidate.id));
    const entries: TimelineEntry[] = [
      ...(await bareStages(context, person)),
      ...(await readPersonHistory(context, person)),
      ...(await mailedTo(context, person)),
      ...(await writtenBy(context, person)),
      ...written.map(
        (one): TimelineEntry => ({ at: one.createdAt, kind: "note", title: one.author, details: [], note: one }),
      ),
    ];
    return { items: entries.sort((a, b) => +a.at - +b.at).reverse(), total: entries.length };
  });
