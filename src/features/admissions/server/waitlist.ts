import type { SQL } from "drizzle-orm";
import { and, desc, eq, getTableColumns, inArray, isNull, not, sql } from "drizzle-orm";
import * as z from "zod";
import { programmeWithin } from "~/features/accounts/server/reach";
import {
  reopeningInput,
  type WaitlistEntry,
  waitlistEntry,
  waitlistInput,
  waitlistQuery,
} from "~/features/admissions/schemas";
import { handledInput } from "~/features/inbox/schemas";
import { HANDLING_COLUMNS, inState, markHandled, refuseIfSenderHeld } from "~/features/inbox/server/handling";
import { findOffered, findProgramme } from "~/features/school/server/programmes";
import { programmes } from "~/features/school/server/tables";
import { byId, DONE, done } from "~/platform/fields";
import { type List, listOf, withoutPaging } from "~/platform/lists";
import type { ActorScope } from "~/platform/server/context";
import { inTransaction, longScope } from "~/platform/server/context";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { conflict, notFound } from "~/platform/server/errors";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { enqueueEach, type Job } from "~/platform/server/jobs/job";
import { queueMail } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import { isSpam } from "~/platform/server/spam";
import { learnersLanguage } from "~/platform/speech";
import { reopenedLetter } from "./mail";
import { waitlist } from "./tables";

export const joinWaitlist = procedure({
  access: "anyone",
  route: "POST /waitlist",
  summary: "Ask to be told when a program's applications reopen",
  limit: { name: "waitlist", max: 600, minutes: 60 },
})
  .input(waitlistInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { first, last, email } = input;
    const { id: programmeId } = await findOffered(context, input.course);
    if (await isSpam(context, "waitlist", input)) return DONE;
    // Somebody who was told of an earlier reopening waits anew. Anyone can type their address, so the name stays.
    await context.db
      .insert(waitlist)
      .values({ first, last, email, programmeId, language: learnersLanguage(), createdAt: context.now })
      .onConflictDoUpdate({
        target: [waitlist.email, waitlist.programmeId],
        set: { language: learnersLanguage(), createdAt: context.now, handledAt: null, mailedAt: null },
        setWhere: sql`${waitlist.handledAt} is not null`,
      });
    return DONE;
  });

const inReach = ({ actor }: ActorScope): SQL => programmeWithin(actor, waitlist.programmeId);

async function checkEntry(scope: ActorScope, id: string): Promise<void> {
  if (await scope.db.$count(waitlist, and(eq(waitlist.id, id), not(inReach(scope))))) throw notFound();
}

function findEntries(scope: ActorScope, query: z.output<typeof waitlistQuery>): Promise<List<WaitlistEntry>> {
  const matching = and(
    inReach(scope),
    inState(scope, waitlist, query.state),
    query.course ? eq(programmes.code, query.course) : undefined,
    matchesWords([waitlist.first, waitlist.last, waitlist.email], query.q),
  );
  const select = () =>
    scope.db
      .select({ ...getTableColumns(waitlist), course: programmes.code, courseName: programmes.name })
      .from(waitlist)
      .innerJoin(programmes, eq(programmes.id, waitlist.programmeId))
      .where(matching)
      .$dynamic();
  return fetchPage(scope.db, select, [desc(waitlist.createdAt), desc(waitlist.id)], query);
}

export const listWaitlist = procedure({
  access: ["admissions.decide"],
  route: "GET /waitlist",
  summary: "List the waitlist, newest first",
})
  .input(waitlistQuery)
  .output(listOf(waitlistEntry))
  .handler(({ input, context }) => findEntries(context, input));

export const exportWaitlist = procedure({
  access: ["admissions.decide"],
  route: "GET /waitlist/export",
  summary: "Export every waitlist entry that the filters match",
  audit: "waitlist.exported",
  ...CSV_ROUTE,
})
  .input(waitlistQuery.omit(withoutPaging))
  .output(download)
  .handler(({ input, context: { services, now, actor } }) =>
    csvExport<WaitlistEntry>(
      "waitlist",
      {
        first: (row) => row.first,
        last: (row) => row.last,
        email: (row) => row.email,
        course: (row) => row.course,
        ...HANDLING_COLUMNS,
        mailed: (row) => row.mailedAt,
      },
      (paging) => findEntries({ ...longScope(services, now), actor }, { ...input, ...paging }),
    ),
  );

export const setWaitlistHandled = procedure({
  access: ["admissions.decide"],
  route: "PUT /waitlist/{id}/handled",
  summary: "Mark a waitlist entry as handled, which leaves it out of the next mailing, or not",
})
  .input(handledInput)
  .output(done)
  .handler(async ({ input, context }) => {
    await checkEntry(context, input.id);
    return markHandled(context, waitlist, input);
  });

export const deleteWaitlistEntry = procedure({
  access: ["admissions.decide"],
  route: "DELETE /waitlist/{id}",
  summary: "Take somebody off the waitlist",
  audit: "waitlist_entry.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    await checkEntry(context, id);
    await refuseIfSenderHeld(context, waitlist, id);
    await context.db.delete(waitlist).where(eq(waitlist.id, id));
    context.about({ targetId: id });
    return DONE;
  });

export const mailReopeningJob: Job = {
  name: "mail-reopening",
  label: "Mailing the waitlist",
  run: (outer, id) =>
    inTransaction(outer, async (scope) => {
      const [entry] = await scope.db
        .update(waitlist)
        .set({ mailedAt: scope.now })
        .from(programmes)
        .where(and(eq(waitlist.id, id), isNull(waitlist.mailedAt), eq(programmes.id, waitlist.programmeId)))
        .returning({
          first: waitlist.first,
          email: waitlist.email,
          language: waitlist.language,
          course: programmes.code,
          programme: programmes.name,
        });
      if (!entry) return;
      const url = `${scope.services.config.publicUrl}/future-cohorts?course=${encodeURIComponent(entry.course)}`;
      await queueMail(
        scope,
        { topic: "admissions.read", to: entry.email, language: entry.language },
        ({ schoolName }) => reopenedLetter(schoolName, { ...entry, url }),
      );
    }),
};

export const announceReopening = procedure({
  access: ["admissions.decide"],
  route: "POST /waitlist/announcements",
  summary: "Mail everyone not yet handled, of one open program or all that are open, that applications have reopened",
  audit: "waitlist.announced",
})
  .input(reopeningInput)
  .output(z.object({ mailed: z.int() }))
  .handler(async ({ input, context }) => {
    const chosen = input.course ? await findProgramme(context, input.course) : undefined;
    if (chosen && !chosen.applicationsOpen) {
      throw conflict(`Applications for ${chosen.name} are still closed. Open them first.`, "course");
    }
    const reopened = context.db
      .select({ id: programmes.id })
      .from(programmes)
      .where(and(eq(programmes.applicationsOpen, true), chosen && eq(programmes.id, chosen.id)));
    if ((await reopened).length === 0)
      throw conflict("Applications for every program are still closed. Open one first.", "course");
    const told = await context.db
      .update(waitlist)
      .set({ handledAt: context.now, mailedAt: null })
      .where(and(isNull(waitlist.handledAt), inArray(waitlist.programmeId, reopened), inReach(context)))
      .returning({ id: waitlist.id });
    await enqueueEach(
      context,
      mailReopeningJob,
      told.map(({ id }) => id),
    );
    return { mailed: told.length };
  });
