import { and, eq, gt, inArray, lt, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { organizations } from "~/features/accounts/server/tables";
import { openInterviews } from "~/features/interviews/server/access";
import { lockCalendars } from "~/features/interviews/server/busy";
import { attendances, interviews } from "~/features/interviews/server/tables";
import { isHired } from "~/features/placements/server/access";
import { followUps } from "~/features/placements/server/tables";
import { readSettings } from "~/platform/server/settings";
import { formatInstant } from "~/platform/time";
import { rowsOfBoth, type Say } from "./rule";

export const overlappingInterviews: Say = async (scope, { kept, other }) => {
  // So that no booking slips in between this check and the move.
  await lockCalendars(scope, [kept.id, other.id]);
  const { db } = scope;
  const theirs = alias(attendances, "theirs");
  const overlaps = await db
    .select({ start: attendances.start })
    .from(attendances)
    .innerJoin(theirs, and(lt(theirs.start, attendances.end), gt(theirs.end, attendances.start)))
    .where(and(eq(attendances.personId, kept.id), eq(theirs.personId, other.id)))
    .orderBy(attendances.start);
  const { timeZone } = await readSettings(db);
  return overlaps.map(
    ({ start }) => `Both have an interview on ${formatInstant(start, timeZone)}. One of them has to be moved first.`,
  );
};

export const twiceInvited: Say = async ({ db, now }, { kept, other }) => {
  const companies = await db
    .select({ name: organizations.name })
    .from(interviews)
    .innerJoin(organizations, eq(organizations.id, interviews.organizationId))
    .where(and(inArray(interviews.candidateId, [kept.id, other.id]), openInterviews(now)))
    .groupBy(organizations.id)
    .having(sql`count(distinct ${interviews.candidateId}) = 2`)
    .orderBy(organizations.name);
  return companies.map(({ name }) => `${name} has an open interview with each record. Both stay open.`);
};

export const twiceHired: Say = async (scope, { kept, other }) =>
  (await isHired(scope, kept.id)) && (await isHired(scope, other.id))
    ? ["Both have accepted a job offer. One of the two hires has to be ended first."]
    : [];

/** Where both records had the same follow-up, an answer outranks silence, and otherwise the kept record's stands. */
export const keepAnsweredFollowUps: Say = async (scope, pair) => {
  const [own, theirs] = await rowsOfBoth(scope, followUps, pair);
  const spare = theirs.flatMap((row) => {
    const twin = own.find(({ cohortId, day }) => cohortId === row.cohortId && day === row.day);
    return twin ? (row.answer && !twin.answer ? twin.id : row.id) : [];
  });
  await scope.db.delete(followUps).where(inArray(followUps.id, spare));
  return [];
};
