import { and, desc, eq, inArray, isNotNull, isNull, max, sql } from "drizzle-orm";
import { organizations } from "~/features/accounts/server/tables";
import { applications } from "~/features/admissions/server/tables";
import { attempts } from "~/features/assessments/server/tables";
import { consentInput } from "~/features/candidates/schemas";
import { findCandidate, visibleCandidates } from "~/features/candidates/server/access";
import { setConsents } from "~/features/candidates/server/life/consents";
import { lockCandidate } from "~/features/candidates/server/locks";
import { candidates, consents } from "~/features/candidates/server/tables";
import { OPENINGS } from "~/features/privacy/labels";
import { erasureRequestInput, type OwnPrivacy, ownPrivacy } from "~/features/privacy/schemas";
import { byId, byToken, DONE, done } from "~/platform/fields";
import type { AuditDetails } from "~/platform/server/audit";
import type { ActorScope, Scope } from "~/platform/server/context";
import { found } from "~/platform/server/errors";
import { type Download, download, downloadRoute } from "~/platform/server/files/download";
import { deliversMail } from "~/platform/server/mail/outbox";
import type { Person } from "~/platform/server/person-rows";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { auditLog } from "~/platform/server/tables";
import { archiveOf } from "./archive/archive";
import { auditSubject, findPerson } from "./person";
import { addressOfLink } from "./privacy-links";
import { openRequest, withdrawRequest } from "./requests";
import { erasureRequests } from "./tables";

// Each thing here can be done in two ways: signed in, or with a mailed link.

const OPENINGS_SHOWN = 100;

async function readOpenings({ db }: Scope, candidateId: string): Promise<OwnPrivacy["openings"]> {
  const { timeZone } = await readSettings(db);
  const at = max(auditLog.at).mapWith(auditLog.at);
  return db
    .select({ organization: organizations.name, action: sql<keyof typeof OPENINGS>`${auditLog.action}`, at })
    .from(auditLog)
    .innerJoin(organizations, eq(organizations.id, auditLog.organizationId))
    .where(and(eq(auditLog.candidateId, candidateId), inArray(auditLog.action, Object.keys(OPENINGS))))
    .groupBy(organizations.id, auditLog.action, sql`(${auditLog.at} at time zone ${timeZone})::date`)
    .orderBy(desc(at))
    .limit(OPENINGS_SHOWN + 1);
}

/** Anybody can type an address, so an unconfirmed second application and a disowned attempt are not their word. */
async function readTermsAccepted({ db }: Scope, candidateId: string): Promise<OwnPrivacy["termsAccepted"]> {
  const applied = await db
    .select({ occasion: sql<"application">`'application'`, at: applications.submittedAt })
    .from(applications)
    .where(and(eq(applications.candidateId, candidateId), isNotNull(applications.mergedAt)));
  const assessed = await db
    .select({ occasion: sql<"assessment">`'assessment'`, at: attempts.startedAt })
    .from(attempts)
    .where(and(eq(attempts.candidateId, candidateId), isNull(attempts.setAsideAt)));
  return [...applied, ...assessed].sort((a, b) => +b.at - +a.at);
}

async function readPrivacy(scope: Scope, email: string): Promise<OwnPrivacy> {
  const { db } = scope;
  const [record] = await db.select().from(candidates).where(eq(candidates.email, email));
  const [request] = await db
    .select()
    .from(erasureRequests)
    .where(eq(erasureRequests.email, email))
    .orderBy(desc(eq(erasureRequests.state, "open")), desc(erasureRequests.requestedAt))
    .limit(1);
  const openings = record ? await readOpenings(scope, record.id) : [];
  return {
    email,
    sharing: record ? { employers: record.sharedWithEmployers, university: record.sharedWithUniversity } : null,
    consents: record
      ? await db
          .select()
          .from(consents)
          .where(eq(consents.candidateId, record.id))
          .orderBy(desc(consents.at), desc(consents.id))
      : [],
    termsAccepted: record ? await readTermsAccepted(scope, record.id) : [],
    openings: openings.slice(0, OPENINGS_SHOWN),
    moreOpenings: openings.length > OPENINGS_SHOWN,
    request: request ?? null,
  };
}

async function ownAddress({ db, actor }: ActorScope): Promise<string> {
  const own = db.select({ email: sql<string>`${candidates.email}` }).from(candidates);
  return found(await own.where(visibleCandidates(actor))).email;
}

type Audited = Scope & { about(details: AuditDetails): void };

async function audited(scope: Audited, email: string): Promise<Person> {
  const person = await findPerson(scope, email);
  scope.about(auditSubject(person));
  return person;
}

async function ownArchive(scope: Audited, email: string): Promise<Download> {
  const person = await audited(scope, email);
  // Whoever reads the local mailbox can follow anybody's links.
  const mailIsPrivate = deliversMail(scope.services) || scope.services.demo;
  const sealed = await scope.db.$count(
    candidates,
    and(eq(candidates.id, person.candidateId), candidates.answersSealed),
  );
  return archiveOf(scope, person, mailIsPrivate && !sealed ? "own" : "sealed");
}

const READ = { summary: "Read one's consents, who opened one's profile, and one's request for erasure" };

const DOWNLOAD = {
  summary: "Download what is held on oneself, as a ZIP archive of JSON and files",
  audit: "personal_data.downloaded",
  limit: { name: "data-archives", max: 30, minutes: 60 },
  ...downloadRoute("application/zip"),
};

const ASK = {
  summary: "Ask the school to erase one's data; asking again while it waits changes nothing",
  audit: "erasure.requested",
  limit: { name: "erasure-requests", max: 30, minutes: 60 },
};

const WITHDRAW = { summary: "Take back one's request for erasure", audit: "erasure.withdrawn" };

export const getOwnPrivacy = procedure({ access: ["student"], route: "GET /me/privacy", ...READ })
  .output(ownPrivacy)
  .handler(async ({ context }) => readPrivacy(context, await ownAddress(context)));

export const getPrivacyByLink = procedure({ access: "anyone", route: "GET /privacy-links/{token}", ...READ })
  .input(byToken)
  .output(ownPrivacy)
  .handler(async ({ input, context }) => readPrivacy(context, await addressOfLink(context, input.token)));

export const downloadOwnData = procedure({ access: ["student"], route: "GET /me/privacy/archive", ...DOWNLOAD })
  .output(download)
  .handler(async ({ context }) => ownArchive(context, await ownAddress(context)));

export const downloadDataByLink = procedure({
  access: "anyone",
  route: "GET /privacy-links/{token}/archive",
  ...DOWNLOAD,
})
  .input(byToken)
  .output(download)
  .handler(async ({ input, context }) => ownArchive(context, await addressOfLink(context, input.token)));

export const downloadCandidateData = procedure({
  access: ["privacy.manage"],
  route: "GET /candidates/{id}/archive",
  ...DOWNLOAD,
  summary: "Download what is held on a candidate, with the ratings and notes that their own download leaves out",
})
  .input(byId)
  .output(download)
  .handler(async ({ input, context }) => {
    const { email } = await findCandidate(context, input.id);
    return archiveOf(context, await audited(context, email ?? ""), "school");
  });

export const requestOwnErasure = procedure({ access: ["student"], route: "PUT /me/privacy/erasure-request", ...ASK })
  .input(erasureRequestInput)
  .output(done)
  .handler(async ({ input, context }) =>
    openRequest(context, await audited(context, await ownAddress(context)), input.note),
  );

export const requestErasureByLink = procedure({
  access: "anyone",
  route: "PUT /privacy-links/{token}/erasure-request",
  ...ASK,
})
  .input(erasureRequestInput.extend(byToken.shape))
  .output(done)
  .handler(async ({ input, context }) =>
    openRequest(context, await audited(context, await addressOfLink(context, input.token)), input.note),
  );

export const withdrawOwnErasure = procedure({
  access: ["student"],
  route: "DELETE /me/privacy/erasure-request",
  ...WITHDRAW,
})
  .output(done)
  .handler(async ({ context }) => withdrawRequest(context, await audited(context, await ownAddress(context))));

export const withdrawErasureByLink = procedure({
  access: "anyone",
  route: "DELETE /privacy-links/{token}/erasure-request",
  ...WITHDRAW,
})
  .input(byToken)
  .output(done)
  .handler(async ({ input, context }) =>
    withdrawRequest(context, await audited(context, await addressOfLink(context, input.token))),
  );

export const setConsentByLink = procedure({
  access: "anyone",
  route: "PUT /privacy-links/{token}/consents/{audience}",
  summary: "Give or withdraw consent to being shown",
  audit: "consent.changed",
})
  .input(consentInput.extend(byToken.shape))
  .output(done)
  .handler(async ({ input: { token, audience, granted }, context }) => {
    const candidate = await lockCandidate(context, eq(candidates.email, await addressOfLink(context, token)));
    context.about({ candidateId: candidate.id });
    await setConsents(context, [{ candidateId: candidate.id, audience, granted, via: "link" }]);
    return DONE;
  });
