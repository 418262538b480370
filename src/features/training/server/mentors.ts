import { and, asc, eq, getTableColumns, inArray } from "drizzle-orm";
import { photoUrl } from "~/features/accounts/photo-url";
import { findCandidate, visibleCandidate, visibleCandidates } from "~/features/candidates/server/access";
import { lockCandidate } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { type Mentor, mentor, mentorInput, mentorship, mentorshipInput } from "~/features/training/mentor-schemas";
import { byId, DONE, done } from "~/platform/fields";
import { type List, type ListQuery, listOf, listQuery, withoutPaging } from "~/platform/lists";
import { writeAudit } from "~/platform/server/audit";
import { inTransaction, type Scope } from "~/platform/server/context";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { mergeEdit } from "~/platform/server/edits";
import { found, invalid } from "~/platform/server/errors";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { DOWNLOAD_ROUTE, download, downloadFile } from "~/platform/server/files/download";
import { deleteFiles, keepFile, stageFile } from "~/platform/server/files/stored-files";
import { checkPhoto } from "~/platform/server/files/uploads";
import { refuseIfHeld } from "~/platform/server/holds";
import { procedure } from "~/platform/server/procedure";
import { files } from "~/platform/server/tables";
import { mentors, mentorships } from "./tables";

async function pageOfMentors({ db }: Scope, query: ListQuery): Promise<List<Mentor>> {
  const select = () =>
    db
      .select({ ...getTableColumns(mentors), mentees: db.$count(mentorships, eq(mentorships.mentorId, mentors.id)) })
      .from(mentors)
      .where(matchesWords([mentors.name, mentors.title], query.q))
      .$dynamic();
  const page = await fetchPage(db, select, [asc(mentors.name), asc(mentors.id)], query);
  return { ...page, items: page.items.map((row) => ({ ...row, photoUrl: photoUrl(row, "mentors") })) };
}

export const listMentors = procedure({ access: ["cohorts.read"], route: "GET /mentors", summary: "List the mentors" })
  .input(listQuery)
  .output(listOf(mentor))
  .handler(({ input, context }) => pageOfMentors(context, input));

export const exportMentors = procedure({
  access: ["cohorts.read"],
  route: "GET /mentors/export",
  summary: "Export the mentors that the search matches",
  ...CSV_ROUTE,
})
  .input(listQuery.omit(withoutPaging))
  .output(download)
  .handler(({ input, context }) =>
    csvExport<Mentor>(
      "mentors",
      { Name: (row) => row.name, Title: (row) => row.title, Students: (row) => row.mentees },
      (paging) => pageOfMentors(context, { ...input, ...paging }),
    ),
  );

export const saveMentor = procedure({
  access: ["school.manage"],
  route: "POST /mentors",
  summary: "Add or change a mentor",
})
  .input(mentorInput)
  .output(byId)
  .handler(async ({ input, context }) => {
    const { id, photo, removePhoto } = input;
    const staged = photo && (await stageFile(context, await checkPhoto(photo, "photo")));
    return inTransaction(context, async (scope) => {
      const { db } = scope;
      const [stored] = id ? await db.select().from(mentors).where(eq(mentors.id, id)).for("no key update") : [];
      const { name, title } = mergeEdit(input, stored);
      const row = found(
        id
          ? await db.update(mentors).set({ name, title }).where(eq(mentors.id, id)).returning()
          : await db.insert(mentors).values({ name, title }).returning(),
      );
      if (row.photoFileId && (staged || removePhoto)) await deleteFiles(scope, eq(files.id, row.photoFileId));
      if (staged) {
        const photoFileId = await keepFile(scope, staged, {});
        await db.update(mentors).set({ photoFileId }).where(eq(mentors.id, row.id));
      }
      await writeAudit(scope, "mentor.saved", { targetId: row.id });
      return row;
    });
  });

export const deleteMentor = procedure({
  access: ["school.manage"],
  route: "DELETE /mentors/{id}",
  summary: "Delete a mentor, with their photo and what they wrote",
  audit: "mentor.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    for (const { candidateId, recommendation } of await context.db
      .select()
      .from(mentorships)
      .where(eq(mentorships.mentorId, id)))
      if (recommendation) await refuseIfHeld(context, { candidateId });
    const { photoFileId } = found(await context.db.delete(mentors).where(eq(mentors.id, id)).returning());
    if (photoFileId) await deleteFiles(context, eq(files.id, photoFileId));
    context.about({ targetId: id });
    return DONE;
  });

export const downloadMentorPhoto = procedure({
  access: ["people.read", "employer", "student"],
  route: "GET /mentors/{id}/photo",
  summary: "Download the photo of the mentor of somebody whom the caller may see",
  ...DOWNLOAD_ROUTE,
})
  .input(byId)
  .output(download)
  .handler(async ({ input, context }) => {
    const { db, actor } = context;
    const ofVisible = db
      .select({ id: mentorships.mentorId })
      .from(mentorships)
      .innerJoin(candidates, eq(candidates.id, mentorships.candidateId))
      .where(visibleCandidates(actor));
    const visible = and(eq(mentors.id, input.id), actor.role === "staff" ? undefined : inArray(mentors.id, ofVisible));
    return downloadFile(context, found(await db.select().from(mentors).where(visible)).photoFileId);
  });

export const getMentorship = procedure({
  access: ["people.read"],
  route: "GET /candidates/{id}/mentor",
  summary: "Read who mentors a candidate",
})
  .input(byId)
  .output(mentorship)
  .handler(async ({ input, context }) => {
    const { id } = await findCandidate(context, input.id);
    const [row] = await context.db.select().from(mentorships).where(eq(mentorships.candidateId, id));
    return row ?? { mentorId: null, recommendation: null };
  });

export const setMentorship = procedure({
  access: ["people.edit"],
  route: "PUT /candidates/{id}/mentor",
  summary: "Give a candidate a mentor, with the mentor's words for their profile",
  audit: "candidate.mentor_changed",
})
  .input(mentorshipInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { db } = context;
    const { id: candidateId } = await lockCandidate(context, visibleCandidate(context.actor, input.id));
    const [stored = { mentorId: null, recommendation: null }] = await db
      .select()
      .from(mentorships)
      .where(eq(mentorships.candidateId, candidateId));
    const { mentorId, recommendation } = mergeEdit(input, stored);
    context.about({ candidateId });
    const known = mentorId && (await db.$count(mentors, eq(mentors.id, mentorId))) > 0;
    if (!known && (mentorId || recommendation))
      throw invalid("mentorId", "Please choose a mentor, or clear their words too.");
    if (stored.recommendation && !recommendation) await refuseIfHeld(context, { candidateId });
    await db.delete(mentorships).where(eq(mentorships.candidateId, candidateId));
    if (mentorId)
      await db.insert(mentorships).values({ candidateId, mentorId, recommendation: recommendation || null });
    return DONE;
  });
