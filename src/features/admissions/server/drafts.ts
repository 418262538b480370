import { randomUUID } from "node:crypto";
import { arrayBuffer } from "node:stream/consumers";
import type { SQL } from "drizzle-orm";
import { and, eq, isNull, lt, or } from "drizzle-orm";
import { z } from "zod";
import { byDraftKey, draftFileInput, draftInput, linkedDraft, resumedDraft } from "~/features/admissions/draft-schemas";
import { fieldBlockKey } from "~/features/admissions/form";
import { readFields } from "~/features/school/server/fields";
import { findOffered, programmeById } from "~/features/school/server/programmes";
import { DEMOGRAPHIC_LISTS } from "~/platform/choices";
import { DAY_MS } from "~/platform/durations";
import { byToken, DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { updateRow } from "~/platform/server/database/rows";
import { found, invalid, refusal } from "~/platform/server/errors";
import { deleteFiles, keepFile, stageFile } from "~/platform/server/files/stored-files";
import type { LinkKind } from "~/platform/server/links";
import { endLinks, issueLink, readLinkTarget } from "~/platform/server/links";
import { queueMail } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import type { RateLimit } from "~/platform/server/rate-limit";
import { classroomLimit, enforceLimit } from "~/platform/server/rate-limit";
import { files, links } from "~/platform/server/tables";
import { hashToken } from "~/platform/server/tokens";
import { learnersLanguage } from "~/platform/speech";
import { written } from "~/platform/words";
import { checkApplicationFile, takesFile } from "./application-files";
import { latestForm } from "./forms";
import { applicationDrafts } from "./tables";

const KEPT_DAYS = 30;

const DRAFT_LINK: LinkKind = { path: "/apply-later", validMs: KEPT_DAYS * DAY_MS };

/** Keeps the form from being used to flood somebody. */
const MAILS_PER_ADDRESS: RateLimit = { name: "draft-links-per-address", max: 5, minutes: 60 };

type Draft = typeof applicationDrafts.$inferSelect;

const byKey = (key: string): SQL => eq(applicationDrafts.keyHash, hashToken(key));

const dropFiles = (scope: Scope, ids: string[]): Promise<void> => deleteFiles(scope, isAnyOf(files.id, ids));

export async function deleteDrafts(scope: Scope, which: SQL | undefined): Promise<void> {
  const gone = await scope.db.delete(applicationDrafts).where(which).returning();
  if (gone.length > 0)
    await dropFiles(
      scope,
      gone.flatMap((draft) => Object.values(draft.files)),
    );
}

export async function sweepDrafts(scope: Scope): Promise<void> {
  const { savedAt, submittedAt } = applicationDrafts;
  const daysAgo = (days: number): Date => new Date(+scope.now - days * DAY_MS);
  await inTransaction(scope, (inner) =>
    deleteDrafts(inner, or(lt(savedAt, daysAgo(KEPT_DAYS)), lt(submittedAt, daysAgo(1)))),
  );
}

async function lockDraft({ db }: TransactionScope, which: SQL): Promise<Draft> {
  const [draft] = await db.select().from(applicationDrafts).where(which).for("update");
  if (!draft) throw refusal(410, "DRAFT_GONE", t`This draft is no longer here. Drafts are kept for ${KEPT_DAYS} days.`);
  if (draft.submittedAt) throw refusal(410, "DRAFT_SENT", t`This application has been sent.`);
  return draft;
}

export const saveDraft = procedure({
  access: "anyone",
  route: "PUT /application-drafts",
  summary: "Keep an unfinished application",
  limit: { name: "application-drafts", max: 6000, minutes: 60 },
})
  .input(draftInput)
  .output(
    z.object({
      readdressed: z.boolean().describe("Its links have ended."),
      files: z.array(z.string()).describe("The inputs whose files are kept."),
    }),
  )
  .handler(({ input: { key, known, email, course, track, typed: all }, context }) =>
    inTransaction(context, async (scope) => {
      const { id: programmeId } = await findOffered(scope, course);
      // Where staff can read the mail, they could read these through the link.
      const sensitive = (await readFields(scope.db)).flatMap((field) =>
        field.sensitive ? fieldBlockKey(field.key) : [],
      );
      const left = new Set([...DEMOGRAPHIC_LISTS, ...sensitive, "draftKey", "keptFiles"]);
      const typed = Object.fromEntries(Object.entries(all).filter(([name]) => !left.has(name)));
      const [before] = await scope.db.select().from(applicationDrafts).where(byKey(key)).for("update");
      if (known && !before)
        throw refusal(410, "DRAFT_GONE", t`This draft has been opened somewhere else, or is no longer kept.`);
      // No link may lead the owner of the first address to what somebody else goes on to type.
      const readdressed = before !== undefined && before.email !== email;
      if (readdressed)
        await endLinks(scope, and(eq(links.purpose, DRAFT_LINK.path), eq(links.targetId, before.id)), "address_asked");
      const content = { email, programmeId, track, typed, savedAt: scope.now };
      const [draft] = await scope.db
        .insert(applicationDrafts)
        .values({ keyHash: hashToken(key), ...content })
        .onConflictDoUpdate({
          target: applicationDrafts.keyHash,
          set: content,
          setWhere: isNull(applicationDrafts.submittedAt),
        })
        .returning();
      return { readdressed, files: Object.keys((draft ?? (await lockDraft(scope, byKey(key)))).files) };
    }),
  );

export const saveDraftFile = procedure({
  access: "anyone",
  route: "PUT /application-drafts/file",
  summary: "Keep a file with an unfinished application (multipart)",
  limit: classroomLimit("application-draft-files"),
})
  .input(draftFileInput)
  .output(done)
  .handler(async ({ input: { key, name, file }, context }) => {
    const form = await latestForm(context, found(await context.db.select().from(applicationDrafts).where(byKey(key))));
    if (!form || !takesFile(form, name)) throw invalid("name", t`The form takes no such file.`);
    const staged = await stageFile(context, await checkApplicationFile(file, name));
    await inTransaction(context, async (scope) => {
      const draft = await lockDraft(scope, byKey(key));
      await updateRow(scope.db, applicationDrafts, draft.id, {
        files: { ...draft.files, [name]: await keepFile(scope, staged, {}) },
      });
      if (draft.files[name]) await dropFiles(scope, [draft.files[name]]);
    });
    return DONE;
  });

export const mailDraftLink = procedure({
  access: "anyone",
  route: "POST /application-drafts/link",
  summary: "Mail the link that opens an unfinished application on any device",
  limit: classroomLimit("application-draft-links"),
})
  .input(byDraftKey)
  .output(done)
  .handler(async ({ input, context }) => {
    const { email } = found(await context.db.select().from(applicationDrafts).where(byKey(input.key)));
    await enforceLimit(context, MAILS_PER_ADDRESS, email);
    await inTransaction(context, async (scope) => {
      const draft = await lockDraft(scope, byKey(input.key));
      const { name } = await programmeById(scope, draft.programmeId);
      const url = await issueLink(scope, DRAFT_LINK, { targetId: draft.id });
      await queueMail(
        scope,
        { topic: "admissions.read", to: draft.email, language: learnersLanguage() },
        ({ schoolName }) => ({
          subject: t`Finish your application to ${schoolName}`,
          blocks: [
            t`We have kept your application to ${written(name)}, with its files. It has not been sent yet.`,
            { label: t`Carry on with it`, url },
            t`The link works on any device, for ${KEPT_DAYS} days. If you did not start an application, you can ignore this message.`,
          ],
        }),
      );
    });
    return DONE;
  });

async function linkedDraftOf(scope: TransactionScope, token: string): Promise<Draft> {
  return lockDraft(scope, eq(applicationDrafts.id, await readLinkTarget(scope, DRAFT_LINK, token)));
}

export const getLinkedDraft = procedure({
  access: "anyone",
  route: "GET /application-draft-links/{token}",
  summary: "See which unfinished application a mailed link opens",
})
  .input(byToken)
  .output(linkedDraft)
  .handler(({ input, context }) =>
    inTransaction(context, async (scope) => {
      const { programmeId, savedAt } = await linkedDraftOf(scope, input.token);
      return { courseName: (await programmeById(scope, programmeId)).name, savedAt };
    }),
  );

export const resumeDraft = procedure({
  access: "anyone",
  route: "POST /application-draft-links/{token}",
  summary: "Read an unfinished application, and take it over: its earlier key no longer writes it",
})
  .input(byToken)
  .output(resumedDraft)
  .handler(({ input, context }) =>
    inTransaction(context, async (scope) => {
      const [draft, key] = [await linkedDraftOf(scope, input.token), randomUUID()];
      await updateRow(scope.db, applicationDrafts, draft.id, { keyHash: hashToken(key) });
      const stored = await scope.db
        .select()
        .from(files)
        .where(isAnyOf(files.id, Object.values(draft.files)));
      const names = Object.entries(draft.files).map(([name, id]) => [
        name,
        stored.find((file) => file.id === id)?.name ?? "",
      ]);
      return {
        ...draft,
        key,
        course: (await programmeById(scope, draft.programmeId)).code,
        files: Object.fromEntries(names),
      };
    }),
  );

/** The files of a draft, as if they had been sent again, by the names of their inputs. */
export async function draftFiles({ db, services }: Scope, key: string | undefined): Promise<Map<string, File>> {
  const [draft] = key ? await db.select().from(applicationDrafts).where(byKey(key)) : [];
  const kept = new Map<string, File>();
  for (const [name, id] of Object.entries(draft?.files ?? {})) {
    const [row] = await db.select().from(files).where(eq(files.id, id));
    if (row) kept.set(name, new File([await arrayBuffer(await services.storage.read(id))], row.name));
  }
  return kept;
}

export async function closeDraft({ db, now }: Scope, key: string | undefined): Promise<void> {
  if (key) await db.update(applicationDrafts).set({ typed: {}, submittedAt: now }).where(byKey(key));
}
