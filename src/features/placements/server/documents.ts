import { createHash } from "node:crypto";
import { and, asc, desc, eq, inArray, isNull, lte, type SQL, sql } from "drizzle-orm";
import type * as z from "zod";
import { organizations } from "~/features/accounts/server/tables";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { lockCandidate } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { interviews } from "~/features/interviews/server/tables";
import { DOCUMENT_STATES, type DocumentState } from "~/features/placements/labels";
import {
  BAD_DOCUMENT,
  documentInput,
  documentQuery,
  type HiringDocument,
  hiringDocument,
  signedCopyInput,
} from "~/features/placements/schemas";
import { byId, DONE, done } from "~/platform/fields";
import { type List, listOf, withoutPaging } from "~/platform/lists";
import { fullName } from "~/platform/names";
import { writeAudit } from "~/platform/server/audit";
import {
  type Actor,
  type ActorScope,
  inTransaction,
  longScope,
  organizationOf,
  type RequestScope,
  type Scope,
} from "~/platform/server/context";
import type { Database } from "~/platform/server/database/connection";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { conflict, found } from "~/platform/server/errors";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { DOWNLOAD_ROUTE, download, downloadFile } from "~/platform/server/files/download";
import { deleteFiles, keepFile, stageFile } from "~/platform/server/files/stored-files";
import { checkPaper } from "~/platform/server/files/uploads";
import { refuseIfHeld } from "~/platform/server/holds";
import { procedure } from "~/platform/server/procedure";
import type { RateLimit } from "~/platform/server/rate-limit";
import { files } from "~/platform/server/tables";
import { BOTH_SIDES, COMPANY_ROLES, handledBy, visibleDocuments } from "./access";
import { findHandover } from "./handovers";
import { mailDocument, mailSignedCopy } from "./mail";
import { documents } from "./tables";

const UPLOADS: RateLimit = { name: "hiring-documents", max: 100, minutes: 60 };

const state = sql<DocumentState>`case when exists (select from ${documents} c where c.original_id = ${documents.id}) then 'returned'
  when ${documents.needsSignature} then 'awaited' else 'sent' end`;

function selectDocuments(db: Database, which: SQL | undefined) {
  return db
    .select({
      row: documents,
      state,
      name: files.name,
      company: organizations.name,
      first: candidates.first,
      last: candidates.last,
    })
    .from(documents)
    .innerJoin(files, eq(files.id, documents.fileId))
    .innerJoin(organizations, eq(organizations.id, documents.organizationId))
    .innerJoin(candidates, eq(candidates.id, documents.candidateId))
    .where(which)
    .$dynamic();
}

const visibleOriginals = (actor: Actor): SQL | undefined => and(isNull(documents.originalId), visibleDocuments(actor));

async function findDocuments(
  { db, actor }: ActorScope,
  query: z.output<typeof documentQuery>,
  among?: SQL,
): Promise<List<HiringDocument>> {
  const matching = and(
    among,
    visibleOriginals(actor),
    query.state && eq(state, query.state),
    query.candidateId ? eq(documents.candidateId, query.candidateId) : undefined,
    matchesWords([candidates.first, candidates.last, organizations.name, files.name], query.q),
  );
  const page = await fetchPage(
    db,
    () => selectDocuments(db, matching),
    [desc(documents.sentAt), asc(documents.id)],
    query,
  );
  const copies = await selectDocuments(
    db,
    inArray(
      documents.originalId,
      page.items.map(({ row }) => row.id),
    ),
  ).orderBy(documents.sentAt);
  const items = page.items.map(({ row, ...about }) => ({
    ...row,
    ...about,
    candidate: { id: row.candidateId, name: fullName(about) },
    copies: copies.filter((copy) => copy.row.originalId === row.id).map((copy) => ({ ...copy.row, name: copy.name })),
  }));
  return { ...page, items };
}

export const listDocuments = procedure({
  access: ["hiring.documents", ...BOTH_SIDES],
  route: "GET /documents",
  summary: "List the caller's hiring documents with their signed copies, latest first",
})
  .input(documentQuery)
  .output(listOf(hiringDocument))
  .handler(({ input, context }) => findDocuments(context, input));

/** @english */
export const exportDocuments = procedure({
  access: ["hiring.documents", ...BOTH_SIDES],
  route: "GET /documents/export",
  summary: "Export the list of the caller's hiring documents that the filters match",
  audit: "documents.exported",
  ...CSV_ROUTE,
})
  .input(documentQuery.omit(withoutPaging))
  .output(download)
  .handler(({ input, context: { services, now, actor } }) =>
    csvExport<HiringDocument>(
      "documents",
      {
        candidate: (row) => row.candidate.name,
        company: (row) => row.company,
        document: (row) => row.name,
        sent: (row) => row.sentAt,
        status: (row) => DOCUMENT_STATES[row.state],
        returned: (row) => row.copies.at(-1)?.sentAt ?? null,
      },
      (paging) =>
        findDocuments({ ...longScope(services, now), actor }, { ...input, ...paging }, lte(documents.sentAt, now)),
    ),
  );

export const downloadDocument = procedure({
  access: ["hiring.documents", ...BOTH_SIDES],
  route: "GET /documents/{id}/file",
  summary: "Download a hiring document or a signed copy",
  audit: "document.downloaded",
  ...DOWNLOAD_ROUTE,
})
  .input(byId)
  .output(download)
  .handler(async ({ input: { id }, context }) => {
    const { row } = found(
      await selectDocuments(context.db, and(eq(documents.id, id), visibleDocuments(context.actor))),
    );
    context.about({ candidateId: row.candidateId, targetId: id });
    return downloadFile(context, row.fileId);
  });

type Sending = Omit<typeof documents.$inferInsert, "fileId"> & { file: File };

const uuidOf = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 32);

/** The bytes are stored before the candidate is locked. `announce` runs once, however often the form is sent. */
async function addDocument(
  context: RequestScope,
  { file, ...row }: Sending,
  announce: (scope: Scope, candidate: LockedCandidate, id: string) => Promise<void>,
): Promise<{ id: string }> {
  const { candidateId, organizationId, originalId } = row;
  const upload = await checkPaper(file, "file", BAD_DOCUMENT);
  const staged = await stageFile(context, upload);
  // With other content, the same form makes another document.
  const submissionKey =
    row.submissionKey && uuidOf(JSON.stringify([row.submissionKey, upload.digest, row.note, row.needsSignature]));
  return inTransaction(context, async (scope) => {
    const { db, now } = scope;
    const candidate = await lockCandidate(scope, eq(candidates.id, candidateId));
    if (originalId) found(await db.select().from(documents).where(eq(documents.id, originalId)));
    const theirs = and(eq(documents.candidateId, candidateId), eq(documents.organizationId, organizationId));
    const [repeat] = submissionKey
      ? await db
          .select()
          .from(documents)
          .where(and(theirs, eq(documents.submissionKey, submissionKey)))
      : [];
    if (repeat) return repeat;
    const fileId = await keepFile(scope, staged, { candidateId });
    const { id } = found(
      await db
        .insert(documents)
        .values({ ...row, submissionKey, fileId, sentAt: now })
        .returning(),
    );
    await announce(scope, candidate, id);
    await writeAudit(scope, originalId ? "document.returned" : "document.sent", { candidateId, targetId: id });
    return { id };
  });
}

export const sendDocument = procedure({
  access: COMPANY_ROLES,
  route: "POST /documents",
  summary: "Send a document to a candidate who was handed over to the caller (multipart)",
  limit: UPLOADS,
})
  .input(documentInput)
  .output(byId)
  .handler(async ({ input, context }) => {
    const { actor } = context;
    await findHandover(context, input.candidateId, handledBy(actor, interviews));
    const sending = { ...input, note: input.note || null, organizationId: organizationOf(actor) };
    return addDocument(context, sending, async (scope, candidate, id) => {
      const sent = found(await selectDocuments(scope.db, eq(documents.id, id)));
      await mailDocument(scope, candidate, { ...sent, needsSignature: input.needsSignature });
    });
  });

async function findOriginal({ db, actor }: ActorScope, id: string) {
  return found(await selectDocuments(db, and(eq(documents.id, id), visibleOriginals(actor))));
}

export const returnDocument = procedure({
  access: ["student"],
  route: "POST /documents/{id}/copies",
  summary: "Return a signed copy; earlier ones stay (multipart)",
  limit: UPLOADS,
})
  .input(signedCopyInput)
  .output(byId)
  .handler(async ({ input: { id, ...copy }, context }) => {
    const { row, name } = await findOriginal(context, id);
    const { candidateId, organizationId } = row;
    return addDocument(context, { ...copy, candidateId, organizationId, originalId: id }, (scope, candidate) =>
      mailSignedCopy(scope, candidate, organizationId, name),
    );
  });

export const recallDocument = procedure({
  access: ["hiring.documents", ...COMPANY_ROLES],
  route: "DELETE /documents/{id}",
  summary: "Take back a document that was sent by mistake, unless a signed copy has come back",
  audit: "document.recalled",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    const { candidateId } = (await findOriginal(context, id)).row;
    await lockCandidate(context, eq(candidates.id, candidateId));
    context.about({ candidateId, targetId: id });
    const sent = await findOriginal(context, id);
    if (sent.state === "returned") throw conflict("A signed copy has come back, so this document stays.");
    await refuseIfHeld(context, { candidateId });
    await deleteFiles(context, eq(files.id, sent.row.fileId));
    return DONE;
  });
