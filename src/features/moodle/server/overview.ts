import { and, eq, isNotNull, not, sql } from "drizzle-orm";
import * as z from "zod";
import { candidates } from "~/features/candidates/server/tables";
import { type MoodleOverview, moodleOverview, type ProgrammeLink } from "~/features/moodle/schemas";
import { measuresOf } from "~/features/school/server/programmes";
import { programmes } from "~/features/school/server/tables";
import { LIMITS } from "~/platform/limits";
import { fullName } from "~/platform/names";
import type { Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { dueAnAccount } from "./claims";
import { measuresFedByMoodle } from "./items";
import { madeFor } from "./own-password";
import { moodlePullJob } from "./pull";
import { knownToMoodle, moodleSyncJob } from "./sync";
import { moodleAccounts, moodleEnrolments, moodleItems, moodlePulls } from "./tables";

async function countJobs({ db }: Scope, name: string): Promise<{ queued: number; failed: number }> {
  const { rows } = await db.execute<{ queued: number; failed: number }>(sql`
    select count(*) filter (where attempts = 0 or locked_at is not null)::int as queued,
      count(*) filter (where attempts > 0 and locked_at is null)::int as failed
    from graphile_worker.jobs where task_identifier = ${name}`);
  return onlyRow(rows);
}

async function countAccounts(scope: Scope): Promise<MoodleOverview["accounts"]> {
  const { db } = scope;
  const lacking = async (only: "withSeat" | "withoutSeat") =>
    db.$count(candidates, and(not(knownToMoodle), await dueAnAccount(scope, only)));
  const jobs = await countJobs(scope, moodleSyncJob.name);
  const [linked, lackingWithSeat, lackingWithoutSeat] = await Promise.all([
    db.$count(moodleAccounts, isNotNull(moodleAccounts.moodleUserId)),
    lacking("withSeat"),
    lacking("withoutSeat"),
  ]);
  return { ...jobs, linked, lackingWithSeat, lackingWithoutSeat };
}

async function findStuck({ db }: Scope): Promise<MoodleOverview["stuck"]> {
  const { first, last, erasedAt } = candidates;
  const rows = await db
    .select({
      id: moodleAccounts.id,
      candidateId: candidates.id,
      first,
      last,
      erasedAt,
      failure: sql<string>`${moodleAccounts.failure}`,
    })
    .from(moodleAccounts)
    .innerJoin(candidates, eq(candidates.id, moodleAccounts.candidateId))
    .where(isNotNull(moodleAccounts.failure))
    .orderBy(candidates.sortName, moodleAccounts.id)
    .limit(LIMITS.pageSize);
  return rows.map((row) => ({ ...row, name: row.erasedAt ? null : fullName(row) }));
}

async function describeProgramme(scope: Scope, programme: typeof programmes.$inferSelect): Promise<ProgrammeLink> {
  const { db } = scope;
  const { id, code: course, name, moodleCourseId: courseId } = programme;
  const fed = await measuresFedByMoodle(scope, { programmeId: id });
  const sheet = await measuresOf(scope, id);
  const [pull = null] = await db.select().from(moodlePulls).where(eq(moodlePulls.programmeId, id));
  return {
    ...{ course, name, courseId, pull },
    measures: sheet.map((measure) => ({
      ...measure,
      fed: fed.includes(measure.id),
      isOverall: measure.kind === "overall",
    })),
    items: await db
      .select()
      .from(moodleItems)
      .where(eq(moodleItems.programmeId, id))
      .orderBy(moodleItems.position, moodleItems.itemId),
  };
}

export const getMoodle = procedure({
  access: ["school.manage"],
  route: "GET /moodle",
  summary: "Read the state of the Moodle connection: accounts, the mapping of grades and the last pull",
})
  .output(moodleOverview)
  .handler(async ({ context }) => {
    const { db, services } = context;
    // Counted first: a page that is told that nothing is under way must also get what the work left behind.
    const pulling = (await countJobs(context, moodlePullJob.name)).queued > 0;
    const accounts = await countAccounts(context);
    const links = [];
    for (const programme of await db.select().from(programmes).orderBy(programmes.position)) {
      links.push(await describeProgramme(context, programme));
    }
    return {
      ...{ pulling, accounts, programmes: links },
      url: services.config.moodle?.url ?? null,
      roleId: (await readSettings(db)).moodleRoleId,
      stuck: await findStuck(context),
    };
  });

export const getMoodleLink = procedure({
  access: ["student", "staff"],
  route: "GET /moodle/link",
  summary: "Get the address of one's Moodle course, or else of the site; null without Moodle",
})
  .output(z.object({ moodleUrl: z.string().nullable(), maySetPassword: z.literal(true).optional() }))
  .handler(async ({ context: { db, services, actor } }) => {
    const site = services.config.moodle?.url ?? null;
    if (!site || !actor.candidateId) return { moodleUrl: site };
    const [current] = await db
      .select({ courseId: moodleEnrolments.courseId })
      .from(candidates)
      .innerJoin(programmes, eq(programmes.id, candidates.programmeId))
      .innerJoin(moodleAccounts, eq(moodleAccounts.candidateId, candidates.id))
      .innerJoin(
        moodleEnrolments,
        and(
          eq(moodleEnrolments.accountId, moodleAccounts.id),
          eq(moodleEnrolments.courseId, programmes.moodleCourseId),
        ),
      )
      .where(and(eq(candidates.id, actor.candidateId), eq(moodleEnrolments.suspended, false)));
    const isOurs = (await db.$count(moodleAccounts, madeFor(actor.candidateId))) > 0;
    return {
      moodleUrl: current ? `${site}/course/view.php?id=${current.courseId}` : site,
      maySetPassword: isOurs || undefined,
    };
  });
