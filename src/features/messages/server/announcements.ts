import { createHmac } from "node:crypto";
import type { SQL } from "drizzle-orm";
import { and, desc, eq, getTableColumns, gt, inArray, isNotNull, isNull, ne, or, sql } from "drizzle-orm";
import { z } from "zod";
import { personWithin } from "~/features/accounts/server/reach";
import { users } from "~/features/accounts/server/tables";
import { findUser } from "~/features/accounts/server/users";
import { holdPeople } from "~/features/candidates/server/locks";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { MAX_RECIPIENTS, MAX_TEXT_LENGTH } from "~/features/messages/labels";
import type { Announcement, AnnouncementInput, AnnouncementPreview } from "~/features/messages/schemas";
import { announcement, announcementInput, announcementPreview } from "~/features/messages/schemas";
import { cohorts } from "~/features/school/server/tables";
import { visibleCohorts } from "~/features/training/server/access";
import { DAY_MS, MINUTE_MS } from "~/platform/durations";
import { byId, DONE, done } from "~/platform/fields";
import { idsOf } from "~/platform/grouping";
import { listOf, listQuery } from "~/platform/lists";
import { fullName } from "~/platform/names";
import { may } from "~/platform/permissions";
import { formatCount } from "~/platform/ratio";
import type { ActorScope, Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { onlyRow } from "~/platform/server/database/connection";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { updateRow } from "~/platform/server/database/rows";
import { lockForEdit } from "~/platform/server/edits";
import { conflict, found, invalid } from "~/platform/server/errors";
import { enqueue } from "~/platform/server/jobs/job";
import { learnerSpeech, offeredLanguages, speaking } from "~/platform/server/language/speaking";
import { demand, procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { mail } from "~/platform/server/tables";
import { suiting } from "~/platform/speech";
import type { Audience } from "./audience";
import { chooseAudience, copyFor, reachedBy, readAddressees, WRITERS } from "./audience";
import { addressCopies, sendAnnouncementJob } from "./sending";
import { announcementCopies, announcements, textMessages } from "./tables";
import { agreedNumbers, sendsTexts } from "./text-consent";

/** The same words to the same people within this time are a repeat. */
const REPEAT_MS = 10 * MINUTE_MS;

const isNews = ({ about, viewId }: AnnouncementInput): boolean => (about ? about === "news" : Boolean(viewId));

async function examine(
  scope: ActorScope,
  input: AnnouncementInput,
): Promise<{ audience: Audience; preview: AnnouncementPreview }> {
  const [audience, settings] = [await chooseAudience(scope, input), await readSettings(scope.db)];
  const offered = offeredLanguages(scope.services, settings);
  const languages = input.translations.map(({ language }) => language);
  if (languages.some((one, place) => !offered.includes(one) || languages.indexOf(one) < place))
    throw invalid("translations", `Give each language once, and only those that are turned on: ${offered.join(", ")}.`);
  if (input.byText && !sendsTexts(scope.services)) throw invalid("byText", "Texts are not set up.");
  if (input.byText && [input, ...input.translations].some(({ text }) => text.length > MAX_TEXT_LENGTH))
    throw invalid("text", `To go as a text too, it can have at most ${formatCount(MAX_TEXT_LENGTH)} characters.`);
  const reached = await reachedBy(scope, audience);
  if ((await scope.db.$count(candidates, reached)) > MAX_RECIPIENTS)
    throw invalid(
      "viewId",
      `One message reaches at most ${formatCount(MAX_RECIPIENTS)} people. Narrow the view first.`,
    );
  const everybody = await readAddressees(scope, reached, audience);
  const people = everybody.filter(({ unsubscribed }) => !(unsubscribed && isNews(input)));
  const samples = [];
  for (const language of offered) {
    const readers = people.filter((one) => (suiting(one.language, offered)[0] ?? offered[0]) === language);
    const [one] = readers;
    const copy =
      one && speaking(await learnerSpeech(scope, settings, language), () => copyFor(input, one, settings.schoolName));
    if (one && copy) samples.push({ ...copy, language, name: fullName(one), readers: readers.length });
  }
  const texted = (await agreedNumbers(scope, input.byText ? people : [])).size;
  const named = audience.audience || everybody.map(fullName).join();
  return {
    audience,
    preview: {
      audience: named,
      mailed: people.length,
      texted,
      unsubscribed: everybody.length - people.length,
      samples,
    },
  };
}

export const previewAnnouncement = procedure({
  access: WRITERS,
  route: "POST /announcement-previews",
  summary: "See how many people a message would reach now, and how it would read. Nothing is sent",
})
  .input(announcementInput)
  .output(announcementPreview)
  .handler(async ({ input, context }) => (await examine(context, input)).preview);

export const makeAnnouncement = procedure({
  access: WRITERS,
  route: "POST /announcements",
  summary: "Write to one person, a cohort or a saved view, now or later. A repeat within ten minutes sends nothing",
  limit: { name: "announcements", max: 200, minutes: 60 },
  audit: "announcement.made",
})
  .input(announcementInput)
  .output(byId.extend({ recipients: z.int() }))
  .handler(async ({ input, context }) => {
    const { db, actor, now } = context;
    await lockForEdit(context, `announcements ${actor.id}`);
    if (input.candidateId) await holdPeople(context, [input.candidateId]);
    const {
      audience,
      preview: { mailed: recipients },
    } = await examine(context, input);
    const { expected, ...content } = input;
    const fingerprint = createHmac("sha256", context.services.secret)
      .update(JSON.stringify([actor.id, content, audience.query]))
      .digest("base64url");
    const standing = or(
      eq(announcements.state, "scheduled"),
      and(ne(announcements.state, "canceled"), gt(announcements.createdAt, new Date(+now - REPEAT_MS))),
    );
    const [earlier] = await db
      .select()
      .from(announcements)
      .where(and(eq(announcements.fingerprint, fingerprint), standing));
    if (earlier) return { id: earlier.id, recipients };

    const sendAt = input.sendAt ? new Date(input.sendAt) : now;
    if (+sendAt < +now - MINUTE_MS || +sendAt > +now + 366 * DAY_MS)
      throw invalid("sendAt", "Please choose a time within the coming year.");
    if (sendAt <= now && recipients === 0) throw conflict("This would reach nobody.");
    if (expected !== undefined && expected !== recipients)
      throw conflict(
        `It would now reach ${formatCount(recipients)}, not ${formatCount(expected)}. Please preview it again.`,
      );
    const { subject, text, translations, byText } = input;
    const values = {
      authorId: actor.id,
      subject,
      text,
      translations,
      byText,
      ...audience,
      isNews: isNews(input),
      fingerprint,
      sendAt,
      createdAt: now,
    };
    const row = onlyRow(
      await db
        .insert(announcements)
        .values({ ...values, state: "scheduled" })
        .returning(),
    );
    context.about({ targetId: row.id, candidateId: row.candidateId });
    await (sendAt > now ? enqueue(context, sendAnnouncementJob, row.id, sendAt) : addressCopies(context, row));
    return { id: row.id, recipients };
  });

/** One's own, and those to people and cohorts that one could write to. Nobody with a limit sees another's view. */
function visibleAnnouncements({ db, actor }: ActorScope): SQL | undefined {
  const writes = may(actor, "messages.send");
  return or(
    inArray(
      announcements.cohortId,
      db.select({ id: cohorts.id }).from(cohorts).where(visibleCohorts(actor, "messages.send")),
    ),
    writes ? and(isNotNull(announcements.candidateId), personWithin(actor, announcements.candidateId)) : undefined,
    and(isNull(announcements.candidateId), writes && !actor.limits ? undefined : eq(announcements.authorId, actor.id)),
  );
}

async function countFates({ db }: Scope, ids: string[]): Promise<Map<string, Announcement["fates"]>> {
  const { state, announcementId } = announcementCopies;
  const counted = (which: SQL): SQL<number> => sql`(count(*) filter (where ${which}))::int`;
  const rows = await db
    .select({
      id: announcementId,
      waiting: counted(sql`${state} = 'waiting' or ${mail.status} = 'queued'`),
      sent: counted(eq(mail.status, "sent")),
      local: counted(eq(mail.status, "local")),
      refused: counted(eq(mail.status, "refused")),
      unsubscribed: counted(eq(state, "unsubscribed")),
      texted: counted(inArray(textMessages.fate, ["sent", "delivered", "local"])),
    })
    .from(announcementCopies)
    .leftJoin(mail, eq(mail.id, announcementCopies.id))
    .leftJoin(textMessages, eq(textMessages.id, announcementCopies.id))
    .where(isAnyOf(announcementId, ids))
    .groupBy(announcementId);
  return new Map(rows.map(({ id, ...fates }) => [id, fates]));
}

export const listAnnouncements = procedure({
  access: WRITERS,
  route: "GET /announcements",
  summary: "List what was sent or is scheduled, latest first, with what became of its copies",
})
  .input(listQuery)
  .output(listOf(announcement))
  .handler(async ({ input, context }) => {
    const { db } = context;
    const select = () =>
      db
        .select({
          ...getTableColumns(announcements),
          author: users.name,
          person: sql<string | null>`${candidateName}`.as("person"),
        })
        .from(announcements)
        .innerJoin(users, eq(users.id, announcements.authorId))
        .leftJoin(candidates, eq(candidates.id, announcements.candidateId))
        .where(
          and(
            visibleAnnouncements(context),
            matchesWords([announcements.subject, announcements.audience, candidates.first, candidates.last], input.q),
          ),
        )
        .$dynamic();
    const page = await fetchPage(db, select, [desc(announcements.sendAt), desc(announcements.id)], input);
    const fates = await countFates(context, idsOf(page.items));
    const none = { waiting: 0, sent: 0, local: 0, refused: 0, unsubscribed: 0, texted: 0 };
    return {
      ...page,
      items: page.items.map((row) => ({
        ...row,
        audience: row.person ?? row.audience,
        fates: fates.get(row.id) ?? none,
      })),
    };
  });

export const cancelAnnouncement = procedure({
  access: WRITERS,
  route: "DELETE /announcements/{id}",
  summary: "Cancel a message that is scheduled",
  audit: "announcement.canceled",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    const { db, actor } = context;
    const { state, authorId } = found(
      await db
        .select()
        .from(announcements)
        .where(and(eq(announcements.id, id), visibleAnnouncements(context)))
        .for("no key update"),
    );
    context.about({ targetId: id });
    if (authorId !== actor.id) demand(context, "messages.send", "You can cancel only your own messages.");
    if (state === "canceled") return DONE;
    if (state !== "scheduled") throw conflict("It has been sent meanwhile.");
    await updateRow(db, announcements, id, {
      state: "canceled",
      canceledBecause: `By ${(await findUser(context, actor.id)).name}.`,
    });
    return DONE;
  });
