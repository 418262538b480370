import { and, eq, isNull, min, not, type SQL } from "drizzle-orm";
import { holdsGrant } from "~/features/accounts/server/grants";
import { organizations, users } from "~/features/accounts/server/tables";
import { hasJoined, hasTwoStep } from "~/features/accounts/server/users";
import { isAssessed } from "~/features/assessments/server/versions";
import { findCandidate } from "~/features/candidates/server/access";
import { readLife } from "~/features/candidates/server/life/lives";
import { stageEvents } from "~/features/candidates/server/tables";
import { listingRefusal, standingOf } from "~/features/candidates/standing";
import { standing } from "~/features/reports/schemas";
import { examResults, NO_RESULT } from "~/features/talent/server/summaries";
import { currentSeat } from "~/features/training/server/enrolments";
import { readSheet } from "~/features/training/server/grades";
import { byId } from "~/platform/fields";
import type { Permission } from "~/platform/permissions";
import { isKeptFrom } from "~/platform/server/context";
import { procedure } from "~/platform/server/procedure";

export const getStanding = procedure({
  access: ["people.read", "student"],
  route: "GET /candidates/{id}/standing",
  summary: "Where a person stands in their current program",
})
  .input(byId)
  .output(standing)
  .handler(async ({ input, context }) => {
    const { db } = context;
    const candidate = await findCandidate(context, input.id);
    const { id, programmeId, userId, universityId } = candidate;
    const firstEvents = await db
      .select({ stage: stageEvents.stage, at: min(stageEvents.at) })
      .from(stageEvents)
      .where(
        and(eq(stageEvents.candidateId, id), eq(stageEvents.programmeId, programmeId), isNull(stageEvents.undoneAt)),
      )
      .groupBy(stageEvents.stage);
    const seat = await currentSeat(context, { candidateId: id, programmeId });
    const [overall] = await readSheet(context, id, programmeId);
    const [university] = universityId
      ? await db.select().from(organizations).where(eq(organizations.id, universityId))
      : [];
    const hides = (permission: Permission): boolean => isKeptFrom(context.actor, permission);
    const userIdIf = async (condition: SQL): Promise<string | null> =>
      userId && (await db.$count(users, and(eq(users.id, userId), condition))) > 0 ? userId : null;
    return {
      ...candidate,
      ...(hides("admissions.read") ? NO_RESULT : (await examResults(db, [id]))(candidate)),
      reached: firstEvents.flatMap(({ stage, at }) => (stage === "unavailable" || !at ? [] : [{ stage, at }])),
      cohort: seat ? { ...seat.cohort, running: seat.status === "enrolled" } : null,
      hasAssessment: await isAssessed(context, programmeId),
      mayReadAnswers: await holdsGrant(context),
      listingRefusal: listingRefusal(standingOf(await readLife(context, id))) ?? null,
      university: university?.name ?? null,
      overallOverride: hides("cohorts.read") ? null : (overall?.value ?? null),
      emailConfirmed: candidate.emailConfirmedAt !== null,
      invitedUserId: await userIdIf(not(hasJoined)),
      twoStepUserId: await userIdIf(hasTwoStep),
    };
  });
