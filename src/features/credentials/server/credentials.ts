import { randomUUID } from "node:crypto";
import { and, asc, desc, eq, getTableColumns, sql } from "drizzle-orm";
import type { z } from "zod";
import { signInLink } from "~/features/accounts/paths";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { findCandidate, visibleCandidate, visibleCandidates } from "~/features/candidates/server/access";
import { lockCandidate } from "~/features/candidates/server/locks";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { splitSkills } from "~/features/candidates/skills";
import { CREDENTIAL_STATES, OWN_CERTIFICATES_PAGE } from "~/features/credentials/labels";
import {
  BAD_PROOF,
  byCredential,
  confirmationInput,
  credential,
  credentialInput,
  credentialQuery,
  credentialRefusalInput,
  type OutsideCredential,
} from "~/features/credentials/schemas";
import { byId, DONE, done } from "~/platform/fields";
import type { List } from "~/platform/lists";
import { listOf, withoutPaging } from "~/platform/lists";
import { t } from "~/platform/macros";
import type { AuditDetails } from "~/platform/server/audit";
import { writeAudit } from "~/platform/server/audit";
import type { ActorScope, ActorTransaction, Scope } from "~/platform/server/context";
import { inTransaction, longScope } from "~/platform/server/context";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { insertRow, updateRow } from "~/platform/server/database/rows";
import { conflict, found, invalid } from "~/platform/server/errors";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { DOWNLOAD_ROUTE, download, downloadFile } from "~/platform/server/files/download";
import { deleteFiles, keepFile, stageFile } from "~/platform/server/files/stored-files";
import { checkPaper } from "~/platform/server/files/uploads";
import { refuseIfHeld } from "~/platform/server/holds";
import { queueMail } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import { files } from "~/platform/server/tables";
import type { CredentialRow } from "./standing";
import { credentialDateFault, credentialKey, credentialState } from "./standing";
import { outsideCredentials } from "./tables";

const MOST_EACH = 50;

async function findCredentials(
  { db, actor }: ActorScope,
  query: z.output<typeof credentialQuery>,
): Promise<List<OutsideCredential>> {
  const matching = and(
    visibleCandidates(actor),
    query.candidateId ? eq(candidates.id, query.candidateId) : undefined,
    query.state && eq(credentialState, query.state),
    matchesWords([candidates.first, candidates.last, outsideCredentials.name], query.q),
  );
  const select = () =>
    db
      .select({
        ...getTableColumns(outsideCredentials),
        state: credentialState,
        candidate: { id: candidates.id, name: candidateName, email: sql<string>`${candidates.email}` },
      })
      .from(outsideCredentials)
      .innerJoin(candidates, eq(candidates.id, outsideCredentials.candidateId))
      .where(matching)
      .$dynamic();
  const page = await fetchPage(
    db,
    select,
    [sql`${credentialState} = 'waiting' desc`, desc(outsideCredentials.earnedOn), asc(outsideCredentials.id)],
    query,
  );
  return {
    ...page,
    items: page.items.map((row) => ({ ...row, fileUrl: row.fileId && `/api/v1/credentials/${row.id}/proof` })),
  };
}

export const listCredentials = procedure({
  access: ["hiring.read", "student"],
  route: "GET /credentials",
  summary: "List outside credentials, those that wait to be confirmed first",
})
  .input(credentialQuery)
  .output(listOf(credential))
  .handler(({ input, context }) => findCredentials(context, input));

export const exportCredentials = procedure({
  access: ["hiring.read"],
  route: "GET /credentials/export",
  summary: "Export the outside credentials that the filters match",
  audit: "credentials.exported",
  ...CSV_ROUTE,
})
  .input(credentialQuery.omit(withoutPaging))
  .output(download)
  .handler(({ input, context: { services, now, actor } }) =>
    csvExport<OutsideCredential>(
      "credentials",
      {
        person: (row) => row.candidate.name,
        email: (row) => row.candidate.email,
        credential: (row) => row.name,
        issuer: (row) => row.issuer,
        earned: (row) => row.earnedOn,
        expires: (row) => row.expiresOn,
        skills: (row) => row.skills.join(", "),
        "proof link": (row) => row.proofUrl,
        confirmed: (row) => row.state === "confirmed",
        status: (row) => CREDENTIAL_STATES[row.state],
      },
      (paging) => findCredentials({ ...longScope(services, now), actor }, { ...input, ...paging }),
    ),
  );

const credentialsOf = ({ db }: Scope, candidateId: string): Promise<CredentialRow[]> =>
  db.select().from(outsideCredentials).where(eq(outsideCredentials.candidateId, candidateId));

async function checkDates(scope: Scope, dates: Parameters<typeof credentialDateFault>[0]): Promise<void> {
  const fault = credentialDateFault(dates, await schoolToday(scope));
  if (fault) throw invalid(...fault);
}

export const addCredential = procedure({
  access: ["hiring.manage", "student"],
  route: "POST /candidates/{id}/credentials",
  summary:
    "Record an outside credential, with its proof. The same name and day again replace one that is not confirmed (multipart)",
  limit: { name: "credentials", max: 100, minutes: 60 },
})
  .input(credentialInput)
  .output(byId)
  .handler(async ({ input: { id: personId, file, name, earnedOn, issuer, expiresOn = null, proofUrl }, context }) => {
    await findCandidate(context, personId);
    await checkDates(context, { earnedOn, expiresOn });
    const staged = file && (await stageFile(context, await checkPaper(file, "file", BAD_PROOF)));
    return inTransaction(context, async (scope) => {
      const { db, actor, now } = scope;
      const { id: candidateId } = await lockCandidate(scope, visibleCandidate(actor, personId));
      const theirs = await credentialsOf(scope, candidateId);
      const twin = theirs.find((one) => credentialKey(one) === credentialKey({ name, earnedOn }));
      if (twin?.confirmedAt) throw conflict(t`This credential is on record and confirmed already.`, "name");
      if (!twin && theirs.length >= MOST_EACH) throw conflict(t`At most ${MOST_EACH} credentials can be recorded.`);
      if (actor.role === "student" && !staged && !proofUrl && !twin?.fileId && !twin?.proofUrl)
        throw invalid("file", t`Please add a file or a link that proves it.`);
      if (staged && twin?.fileId) {
        await refuseIfHeld(scope, { candidateId });
        await deleteFiles(scope, eq(files.id, twin.fileId));
      }
      const fileId = staged && (await keepFile(scope, staged, { candidateId }));
      const given = {
        name,
        earnedOn,
        expiresOn: expiresOn ?? twin?.expiresOn,
        issuer: issuer || twin?.issuer,
        proofUrl,
        fileId,
        declinedBecause: null,
      };
      const id = twin?.id ?? randomUUID();
      await (twin
        ? updateRow(db, outsideCredentials, id, given)
        : insertRow(db, outsideCredentials, { ...given, id, candidateId, addedAt: now }));
      await writeAudit(scope, "credential.added", { candidateId, targetId: id });
      return { id };
    });
  });

async function lockCredential(
  scope: ActorTransaction & { about(details: AuditDetails): void },
  id: string,
): Promise<{ stored: CredentialRow; person: LockedCandidate }> {
  const read = async () => found(await scope.db.select().from(outsideCredentials).where(eq(outsideCredentials.id, id)));
  const person = await lockCandidate(scope, visibleCandidate(scope.actor, (await read()).candidateId));
  scope.about({ candidateId: person.id, targetId: id });
  return { stored: await read(), person };
}

export const confirmCredential = procedure({
  access: ["hiring.manage"],
  route: "PUT /credentials/{credentialId}/confirmation",
  summary: "Confirm a credential with these facts. Employers then see it, and it is evidence in matching",
  audit: "credential.confirmed",
})
  .input(confirmationInput)
  .output(done)
  .handler(
    async ({ input: { credentialId, name, earnedOn, issuer, expiresOn = null, skills = "", overrule }, context }) => {
      const { stored, person } = await lockCredential(context, credentialId);
      await checkDates(context, { earnedOn, expiresOn });
      if (stored.declinedBecause && !overrule)
        throw conflict(`A colleague has declined this: “${stored.declinedBecause}”. Please load the page again.`);
      const others = (await credentialsOf(context, person.id)).filter(({ id }) => id !== credentialId);
      if (others.some((one) => credentialKey(one) === credentialKey({ name, earnedOn })))
        throw conflict("They have another credential of this name and day.", "name");
      await updateRow(context.db, outsideCredentials, credentialId, {
        ...{ name, earnedOn, expiresOn, issuer: issuer || null, skills: splitSkills(skills) },
        ...{ confirmedAt: stored.confirmedAt ?? context.now, declinedBecause: null },
      });
      return DONE;
    },
  );

export const declineCredential = procedure({
  access: ["hiring.manage"],
  route: "POST /credentials/{credentialId}/refusal",
  summary: "Say why a credential is not accepted, or no longer is. The student is mailed",
  audit: "credential.declined",
})
  .input(credentialRefusalInput)
  .output(done)
  .handler(async ({ input: { credentialId, reason }, context }) => {
    const { stored, person } = await lockCredential(context, credentialId);
    if (stored.declinedBecause === reason) return DONE;
    await updateRow(context.db, outsideCredentials, credentialId, { confirmedAt: null, declinedBecause: reason });
    await mailDeclinedCredential(context, person, stored.name, reason);
    return DONE;
  });

function mailDeclinedCredential(
  scope: Scope,
  { id, email, first, userId }: LockedCandidate,
  name: string,
  reason: string,
): Promise<void> {
  return queueMail(scope, { topic: "hiring.read", to: email, candidateId: id }, () => ({
    subject: t`We could not confirm your ${name}`,
    blocks: [
      t`Hello ${first},`,
      `“${reason}”`,
      ...(userId
        ? [{ label: t`Send other proof`, url: signInLink(scope.services.config.publicUrl, OWN_CERTIFICATES_PAGE) }]
        : []),
    ],
  }));
}

export const deleteCredential = procedure({
  access: ["hiring.manage", "student"],
  route: "DELETE /credentials/{credentialId}",
  summary: "Delete an outside credential with its proof",
  audit: "credential.deleted",
})
  .input(byCredential)
  .output(done)
  .handler(async ({ input, context }) => {
    const { id, candidateId, fileId } = (await lockCredential(context, input.credentialId)).stored;
    await refuseIfHeld(context, { candidateId });
    await context.db.delete(outsideCredentials).where(eq(outsideCredentials.id, id));
    if (fileId) await deleteFiles(context, eq(files.id, fileId));
    return DONE;
  });

export const downloadProof = procedure({
  access: ["hiring.read", "student"],
  route: "GET /credentials/{credentialId}/proof",
  summary: "Download the proof of an outside credential",
  ...DOWNLOAD_ROUTE,
})
  .input(byCredential)
  .output(download)
  .handler(async ({ input, context }) => {
    const { candidateId, fileId } = found(
      await context.db.select().from(outsideCredentials).where(eq(outsideCredentials.id, input.credentialId)),
    );
    await findCandidate(context, candidateId);
    return downloadFile(context, fileId);
  });
