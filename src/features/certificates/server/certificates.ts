import type { SQL } from "drizzle-orm";
import { and, desc, eq, sql } from "drizzle-orm";
import { z } from "zod";
import { cohortWithin } from "~/features/accounts/server/reach";
import { findCandidate, visibleCandidate } from "~/features/candidates/server/access";
import { holdPeople, lockCandidate } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import {
  bulkIssueInput,
  certificate,
  certificateChoiceInput,
  certifiedCohort,
  reissueInput,
} from "~/features/certificates/schemas";
import { cohorts, programmes } from "~/features/school/server/tables";
import { enrolments } from "~/features/training/server/tables";
import { byId, DONE, done } from "~/platform/fields";
import { candidateIdsOf, idsOf } from "~/platform/grouping";
import { listOf } from "~/platform/lists";
import { t } from "~/platform/macros";
import type { AuditDetails } from "~/platform/server/audit";
import type { Actor, ActorTransaction } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { updateRow } from "~/platform/server/database/rows";
import { conflict, found } from "~/platform/server/errors";
import { enqueueEach } from "~/platform/server/jobs/job";
import { procedure } from "~/platform/server/procedure";
import { signBadge } from "./badge";
import { issueCertificates, isValid, lacksCertificate, mailCertificateJob, replaceCertificate } from "./issuing";
import { statedBy } from "./public-page";
import { type CertificateRow, certificates } from "./tables";

export const listCertificates = procedure({
  // Its address may open their grades.
  access: ["cohorts.read", "student"],
  route: "GET /candidates/{id}/certificates",
  summary: "A person's certificates, the valid ones first",
})
  .input(byId)
  .output(listOf(certificate))
  .handler(async ({ input, context }) => {
    const { id, email } = await findCandidate(context, input.id);
    const rows = await context.db
      .select()
      .from(certificates)
      .where(eq(certificates.candidateId, id))
      .orderBy(desc(certificates.revokedAt), desc(certificates.issuedAt));
    const items = [];
    for (const row of rows)
      items.push({ ...row, ...statedBy(context, row), jwt: await signBadge(context, row, email ?? "") });
    return { items, total: items.length };
  });

async function lockCertificate(
  scope: ActorTransaction & { about(details: AuditDetails): void },
  id: string,
): Promise<CertificateRow> {
  const read = async () => found(await scope.db.select().from(certificates).where(eq(certificates.id, id)));
  const { id: candidateId } = await lockCandidate(scope, visibleCandidate(scope.actor, (await read()).candidateId));
  scope.about({ candidateId, targetId: id });
  const row = await read();
  if (row.revokedAt) throw conflict(t`This certificate has been revoked. Please load the page again.`);
  return row;
}

export const setCertificateChoice = procedure({
  access: ["student"],
  route: "PUT /certificates/{certificateId}/choices/{choice}",
  summary: "Open or close the page of one's certificate, or show or hide the grades on it",
  audit: "certificate.choice_made",
})
  .input(certificateChoiceInput)
  .output(done)
  .handler(async ({ input: { certificateId, choice, on }, context }) => {
    await updateRow(context.db, certificates, (await lockCertificate(context, certificateId)).id, { [choice]: on });
    return DONE;
  });

export const correctCertificate = procedure({
  access: ["seats.manage"],
  route: "POST /certificates/{certificateId}/correction",
  summary: "Revoke a certificate, and mail the graduate one with the name, program and skills that are on record now",
  audit: "certificate.corrected",
})
  .input(reissueInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const old = await lockCertificate(context, input.certificateId);
    found(
      await context.db
        .select()
        .from(enrolments)
        .where(and(sql`${enrolments.id} = ${old.enrolmentId}`, cohortWithin(context.actor, enrolments.cohortId))),
    );
    await replaceCertificate(context, old, { hours: input.hours ?? old.hours });
    return DONE;
  });

const graduatesWithin = (actor: Actor): SQL | undefined =>
  and(
    eq(enrolments.status, "graduated"),
    cohortWithin(actor, enrolments.cohortId),
    sql`${enrolments.candidateId} not in (select id from ${candidates} where erased_at is not null)`,
  );

export const listCertifiedCohorts = procedure({
  access: ["seats.manage"],
  route: "GET /certified-cohorts",
  summary: "The cohorts that have graduates, with how many of them lack a certificate",
})
  .output(z.object({ items: z.array(certifiedCohort) }))
  .handler(async ({ context: { db, actor } }) => ({
    items: await db
      .select({
        ...{ id: cohorts.id, name: cohorts.name, endsOn: cohorts.endsOn, courseName: programmes.name },
        graduates: sql<number>`count(*)::int`,
        lacking: sql<number>`(count(*) - count(${certificates.id}))::int`,
      })
      .from(enrolments)
      .innerJoin(cohorts, eq(cohorts.id, enrolments.cohortId))
      .innerJoin(programmes, eq(programmes.id, cohorts.programmeId))
      .leftJoin(certificates, and(eq(certificates.enrolmentId, enrolments.id), isValid))
      .where(graduatesWithin(actor))
      .groupBy(cohorts.id, programmes.id)
      .orderBy(desc(cohorts.endsOn), cohorts.name),
  }));

export const issueInBulk = procedure({
  access: ["seats.manage"],
  pool: "long",
  route: "POST /certificates",
  summary: "Issue certificates to the graduates who have none: all, a cohort's or one person's",
  audit: "certificates.issued",
})
  .input(bulkIssueInput)
  .output(z.object({ issued: z.int() }))
  .handler(async ({ input: { cohortId, candidateId, notify }, context }) => {
    const which = and(
      graduatesWithin(context.actor),
      cohortId ? eq(enrolments.cohortId, cohortId) : undefined,
      candidateId ? eq(enrolments.candidateId, candidateId) : undefined,
    );
    const seats = await context.db
      .select({ id: enrolments.id, candidateId: enrolments.candidateId })
      .from(enrolments)
      .where(and(which, lacksCertificate));
    await holdPeople(context, candidateIdsOf(seats));
    const issued = await issueCertificates(context, isAnyOf(enrolments.id, idsOf(seats)));
    if (notify) await enqueueEach(context, mailCertificateJob, idsOf(issued));
    return { issued: issued.length };
  });
