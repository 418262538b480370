import { and, eq, sql } from "drizzle-orm";
import { signInLink } from "~/features/accounts/paths";
import type { Colleague } from "~/features/accounts/server/staff";
import { actorOf, mailStaff, readStaff } from "~/features/accounts/server/staff";
import { users } from "~/features/accounts/server/tables";
import { holdPeople } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { ANNOUNCEMENTS_PAGE } from "~/features/messages/labels";
import { candidateIdsOf, idsOf } from "~/platform/grouping";
import { t } from "~/platform/macros";
import type { ActorTransaction, TransactionScope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { updateRow } from "~/platform/server/database/rows";
import { describeProblem } from "~/platform/server/errors";
import type { Events } from "~/platform/server/events";
import type { Job } from "~/platform/server/jobs/job";
import { enqueue } from "~/platform/server/jobs/job";
import { issueLink, UNSUBSCRIBE_LINK } from "~/platform/server/links";
import { splitParagraphs } from "~/platform/server/mail/letter";
import { queueMail } from "~/platform/server/mail/outbox";
import type { Addressee } from "./audience";
import { copyFor, reachedBy, readAddressees } from "./audience";
import type { AnnouncementRow } from "./tables";
import { announcementCopies, announcements } from "./tables";
import { agreedNumbers } from "./text-consent";
import { queueText } from "./texts";

// From an announcement to each reader's mail and text.

/** People are locked while their copies are written. */
const BATCH = 25;

/** Decides whom it reaches, and hands it to the job. */
export async function addressCopies(scope: ActorTransaction, row: AnnouncementRow): Promise<void> {
  const { db, now } = scope;
  await db.execute(sql`insert into ${announcementCopies} (announcement_id, candidate_id, created_at)
    select ${row.id}, ${candidates.id}, ${now} from ${candidates} where ${await reachedBy(scope, row)}`);
  await updateRow(db, announcements, row.id, { state: "sending" });
  await enqueue(scope, sendAnnouncementJob, row.id);
}

/** With the rights that its author has by then. Where those no longer do, the admins are told. */
async function startScheduled(scope: TransactionScope, row: AnnouncementRow): Promise<void> {
  const [author] = await readStaff(scope, eq(users.id, row.authorId));

  const isOrphaned = !row.candidateId && !row.cohortId && row.query === null;
  let canceledBecause = isOrphaned ? "Its cohort has been deleted." : "Its author has left.";
  try {
    if (author && !isOrphaned) return await addressCopies({ ...scope, actor: actorOf(author) }, row);
  } catch (error) {
    if (describeProblem(error).status >= 500) throw error;
    canceledBecause = "Its author can no longer write to these people.";
  }
  await updateRow(scope.db, announcements, row.id, { state: "canceled", canceledBecause });
  await mailStaff(scope, "staff.manage", {}, () => ({
    subject: "A scheduled message was not sent",
    blocks: [
      canceledBecause,
      { label: "See the messages", url: signInLink(scope.services.config.publicUrl, ANNOUNCEMENTS_PAGE) },
    ],
  }));
}

async function writeCopy(
  scope: TransactionScope,
  row: AnnouncementRow,
  id: string,
  person: Addressee,
  author: Colleague | undefined,
  number: string | undefined,
): Promise<void> {
  const { id: candidateId, email } = person;
  if (row.isNews && person.unsubscribed)
    return void (await updateRow(scope.db, announcementCopies, id, { state: "unsubscribed" }));
  const unsubscribeUrl = row.isNews ? await issueLink(scope, UNSUBSCRIBE_LINK, { candidateId }) : undefined;
  const envelope = {
    id,
    topic: "people.read",
    to: email ?? "",
    candidateId,
    replyTo: author?.email,
    unsubscribeUrl,
    bulk: !row.candidateId,
  } as const;
  await queueMail(scope, envelope, async ({ schoolName }) => {
    const { subject, text } = copyFor(row, person, schoolName);
    await updateRow(scope.db, announcementCopies, id, { state: "mailed", subject, text });
    if (number)
      await queueText(scope, {
        id,
        candidateId,
        number,
        body: `${schoolName}: ${text}\n${t`Reply STOP to get no more texts.`}`,
      });
    return {
      subject,
      blocks: [
        ...splitParagraphs(text),
        ...(unsubscribeUrl ? [{ label: t`Unsubscribe from our news`, url: unsubscribeUrl, quiet: true }] : []),
      ],
    };
  });
}

async function writeBatch(scope: TransactionScope, id: string): Promise<void> {
  const { db } = scope;
  const waiting = and(eq(announcementCopies.announcementId, id), eq(announcementCopies.state, "waiting"));
  const picked = await db.select().from(announcementCopies).where(waiting).limit(BATCH);
  await holdPeople(scope, candidateIdsOf(picked));
  const [row] = await db.select().from(announcements).where(eq(announcements.id, id)).for("no key update");
  if (row?.state === "scheduled" && row.sendAt <= scope.now) return startScheduled(scope, row);
  if (row?.state !== "sending") return;
  const theirs = await db
    .select()
    .from(announcementCopies)
    .where(
      and(eq(announcementCopies.announcementId, id), isAnyOf(announcementCopies.candidateId, candidateIdsOf(picked))),
    );
  const served = candidateIdsOf(theirs.filter(({ state }) => state !== "waiting"));
  const copies = theirs.filter(({ state }) => state === "waiting");
  const people = await readAddressees(scope, isAnyOf(candidates.id, candidateIdsOf(copies)), row);
  const [[author], numbers] = [
    await readStaff(scope, eq(users.id, row.authorId)),
    await agreedNumbers(scope, row.byText ? people : []),
  ];
  for (const person of people) {
    const copy = copies.find(({ candidateId }) => candidateId === person.id);
    if (copy && !served.includes(person.id))
      await writeCopy(scope, row, copy.id, person, author, numbers.get(person.id));
  }
  // What is left of these is the second copy of somebody whose two records have been merged.
  await db.delete(announcementCopies).where(and(waiting, isAnyOf(announcementCopies.id, idsOf(copies))));
  if ((await db.select().from(announcementCopies).where(waiting).limit(1)).length > 0)
    await enqueue(scope, sendAnnouncementJob, id);
  else await updateRow(db, announcements, id, { state: "sent" });
}

/** A batch at a time, so that a long announcement takes turns with a short one. */
export const sendAnnouncementJob: Job = {
  name: "send-announcement",
  label: "Writing each person's copy of an announcement",
  lane: "announcements",
  slow: true,
  run: (outer, id) => inTransaction(outer, (scope) => writeBatch(scope, id)),
};

/** A copy that was waiting for an address that has changed is written again, for the new one. */
export async function writeAgain(scope: TransactionScope, { ids }: Events["mailRecalled"]): Promise<void> {
  const copies = await scope.db
    .update(announcementCopies)
    .set({ state: "waiting" })
    .where(isAnyOf(announcementCopies.id, ids))
    .returning();
  for (const { announcementId } of copies) {
    await updateRow(scope.db, announcements, announcementId, { state: "sending" });
    await enqueue(scope, sendAnnouncementJob, announcementId);
  }
}
