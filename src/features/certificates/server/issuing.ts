import { randomUUID } from "node:crypto";
import type { SQL } from "drizzle-orm";
import { and, eq, isNull, not, sql } from "drizzle-orm";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { lockCandidates } from "~/features/candidates/server/locks";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { certificatePath, type REVOCATIONS } from "~/features/certificates/labels";
import { measures, programmes } from "~/features/school/server/tables";
import { enrolments } from "~/features/training/server/tables";
import { groupedBy, idsOf } from "~/platform/grouping";
import { t } from "~/platform/macros";
import { uses } from "~/platform/parts";
import type { Actor, Scope, TransactionScope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { insertRows, isAnyOf } from "~/platform/server/database/bulk";
import { updateRow } from "~/platform/server/database/rows";
import { found } from "~/platform/server/errors";
import type { Asked, Events } from "~/platform/server/events";
import type { Job } from "~/platform/server/jobs/job";
import { enqueue, enqueueEach } from "~/platform/server/jobs/job";
import type { Letter } from "~/platform/server/mail/letter";
import { queueMail } from "~/platform/server/mail/outbox";
import { readSettings } from "~/platform/server/settings";
import { randomToken } from "~/platform/server/tokens";
import { dateIn } from "~/platform/time";
import { written } from "~/platform/words";
import { type CertificateRow, certificates } from "./tables";

// The only writers of what a certificate states.

export const isValid: SQL = isNull(certificates.revokedAt);

/** A condition on `enrolments`. */
export const lacksCertificate: SQL = sql`(${enrolments.status} = 'graduated' and not exists (select from ${certificates}
  where ${certificates.enrolmentId} = ${enrolments.id} and ${isValid}))`;

export const certificateAddress = ({ services }: Scope, { token }: CertificateRow): string =>
  `${services.config.publicUrl}${certificatePath(token)}`;

/** For the graduations among these enrolments that have none. Their people must be locked. */
export async function issueCertificates(
  scope: TransactionScope,
  which: SQL | undefined,
  keeping: Partial<CertificateRow> = {},
): Promise<CertificateRow[]> {
  const { db, now } = scope;
  const seats = await db
    .select({
      enrolmentId: enrolments.id,
      candidateId: candidates.id,
      endedAt: enrolments.endedAt,
      name: candidateName,
      programmeId: enrolments.programmeId,
    })
    .from(enrolments)
    .innerJoin(candidates, and(eq(candidates.id, enrolments.candidateId), isNull(candidates.erasedAt)))
    .where(and(which, lacksCertificate));
  if (seats.length === 0) return [];
  const { timeZone } = await readSettings(db);
  const taught = groupedBy(
    await db.select().from(measures).where(eq(measures.kind, "skill")).orderBy(measures.position),
    (skill) => skill.programmeId,
  );
  const programmeOf = groupedBy(await db.select().from(programmes), ({ id }) => id);
  const rows = seats.map(({ programmeId, endedAt, ...seat }): CertificateRow => {
    const { name, weeks, hoursPerWeek } = found(programmeOf(programmeId));
    return {
      ...{ ...seat, recordName: seat.name, id: randomUUID(), token: randomToken().slice(0, 24), salt: randomUUID() },
      ...{ programme: name, hours: weeks * hoursPerWeek, skills: taught(programmeId).map(({ label }) => label) },
      ...{
        graduatedOn: dateIn(endedAt ?? now, timeZone),
        issuedAt: now,
        revokedAt: null,
        revokedBecause: null,
        mailedAt: null,
        shared: true,
        showGrades: false,
      },
      ...keeping,
    };
  });
  await insertRows(db, certificates, rows);
  return rows;
}

async function revoke(
  { db, now }: TransactionScope,
  ids: string[],
  revokedBecause: keyof typeof REVOCATIONS,
): Promise<void> {
  if (ids.length > 0)
    await db.update(certificates).set({ revokedAt: now, revokedBecause }).where(isAnyOf(certificates.id, ids));
}

/** The new one has the name and the day that are on record now, and their choices. */
export async function replaceCertificate(
  scope: TransactionScope,
  old: CertificateRow,
  keeping: Partial<CertificateRow>,
): Promise<void> {
  await revoke(scope, [old.id], "corrected");
  const issued = await issueCertificates(scope, sql`${enrolments.id} = ${old.enrolmentId}`, {
    shared: old.shared,
    showGrades: old.showGrades,
    ...keeping,
  });
  await enqueueEach(scope, mailCertificateJob, idsOf(issued));
}

export async function certifyGraduates(
  scope: TransactionScope,
  { enrolmentIds }: Events["studentsGraduated"],
): Promise<void> {
  if (enrolmentIds.length > 0 && uses(await readSettings(scope.db), "certificates"))
    await issueCertificates(scope, isAnyOf(enrolments.id, enrolmentIds));
}

/** One graduation has one certificate. Where both records had one, the stricter choices stand, and its holder is told which. */
export async function joinCertificates(scope: TransactionScope, { from, to }: Events["seatsJoined"]): Promise<void> {
  const { db } = scope;
  const heldFor = (enrolmentId: string) =>
    db
      .select()
      .from(certificates)
      .where(and(eq(certificates.enrolmentId, enrolmentId), isValid));
  const [[spare], [kept]] = [await heldFor(from), await heldFor(to)];
  if (!spare) return;
  if (!kept) return updateRow(db, certificates, spare.id, { enrolmentId: to });
  await updateRow(db, certificates, spare.id, { enrolmentId: to, revokedAt: scope.now, revokedBecause: "merged" });
  await updateRow(db, certificates, kept.id, {
    shared: kept.shared && spare.shared,
    showGrades: kept.showGrades && spare.showGrades,
    mailedAt: null,
  });
  await enqueue(scope, mailCertificateJob, kept.id);
}

/** People can rename their own account, which must not get them a certificate in any name they like. */
export async function followGraduations(
  scope: TransactionScope & { actor?: Actor | null },
  { ids, aspects }: Events["peopleChanged"],
): Promise<void> {
  if (!aspects.has("seats") && !aspects.has("identity")) return;
  const rows = await scope.db
    .select({ held: certificates, name: candidateName, status: enrolments.status })
    .from(certificates)
    .innerJoin(candidates, eq(candidates.id, certificates.candidateId))
    .leftJoin(enrolments, eq(enrolments.id, certificates.enrolmentId))
    .where(and(isAnyOf(certificates.candidateId, ids), isValid));
  await revoke(
    scope,
    rows.flatMap(({ held, status }) => (status === "graduated" ? [] : held.id)),
    "undone",
  );
  for (const { held, name, status } of rows) {
    if (status !== "graduated" || name === held.recordName) continue;
    const { programme, hours, skills } = held;
    if (scope.actor?.role === "staff" && name !== held.name)
      await replaceCertificate(scope, held, { programme, hours, skills });
    else await updateRow(scope.db, certificates, held.id, { recordName: name });
  }
}

export const mailCertificateJob: Job = {
  name: "mail-certificate",
  label: "Mailing certificates",
  lane: "certificates",
  slow: true,
  run: (outer, id) =>
    inTransaction(outer, async (scope) => {
      const { db } = scope;
      const which = and(eq(certificates.id, id), isValid, isNull(certificates.mailedAt));
      const [waiting] = await db.select().from(certificates).where(which);
      const [person] = waiting ? await lockCandidates(scope, eq(candidates.id, waiting.candidateId)) : [];
      const [row] = person ? await db.update(certificates).set({ mailedAt: scope.now }).where(which).returning() : [];
      if (!person || !row) return;
      const earlier = and(sql`${certificates.enrolmentId} = ${row.enrolmentId}`, not(isValid));
      await mailCertificate(scope, person, row, (await db.$count(certificates, earlier)) > 0);
    }),
};

function mailCertificate(
  scope: Scope,
  { id, email, first }: LockedCandidate,
  row: CertificateRow,
  replaces: boolean,
): Promise<void> {
  return queueMail(scope, { topic: "people.read", to: email, candidateId: id, bulk: true }, () => ({
    subject: t`Your certificate for ${{ program: written(row.programme) }}`,
    blocks: [
      t`Hello ${first},`,
      ...(replaces
        ? [
            t`This certificate replaces your earlier one, which is no longer valid. If you have shared that, please share this one in its place.`,
          ]
        : []),
      ...certificateNews(scope, row),
    ],
  }));
}

function certificateNews(scope: Scope, row: CertificateRow): Letter["blocks"] {
  return [
    t`Your certificate has a page where anybody to whom you give its address can check it. There you can download it, and add it to LinkedIn.`,
    { label: t`Open your certificate`, url: certificateAddress(scope, row) },
  ];
}

export async function graduationNews(
  scope: Scope,
  { enrolmentId }: Asked<"graduationNews">,
): Promise<Letter["blocks"]> {
  const rows = await scope.db
    .select()
    .from(certificates)
    .where(and(eq(certificates.enrolmentId, enrolmentId), isValid));
  return rows.flatMap((row) => certificateNews(scope, row));
}
