import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { desc, eq, getTableColumns } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { findCandidate, visibleCandidate } from "~/features/candidates/server/access";
import { lockCandidate } from "~/features/candidates/server/locks";
import type { CoachingRecord } from "~/features/coaching/schemas";
import { byHelp, coachingRecord, givenHelpInput } from "~/features/coaching/schemas";
import { byId, DONE, done } from "~/platform/fields";
import type { Scope } from "~/platform/server/context";
import { found, invalid, sentWithOtherContent } from "~/platform/server/errors";
import { refuseIfHeld } from "~/platform/server/holds";
import { procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import { addDays } from "~/platform/time";
import { absenceQuestions, helpGiven } from "./tables";

async function readCoaching({ db }: Scope, candidateId: string): Promise<CoachingRecord> {
  return {
    answers: await db
      .select()
      .from(absenceQuestions)
      .where(eq(absenceQuestions.candidateId, candidateId))
      .orderBy(desc(absenceQuestions.day)),
    help: await db
      .select({ ...getTableColumns(helpGiven), by: users.name })
      .from(helpGiven)
      .leftJoin(users, eq(users.id, helpGiven.givenById))
      .where(eq(helpGiven.candidateId, candidateId))
      .orderBy(desc(helpGiven.givenOn), helpGiven.id),
  };
}

export const getCoachingRecord = procedure({
  access: ["notes.coaching"],
  route: "GET /candidates/{id}/coaching",
  summary: "Read what a person said about their absences, and the help that they were given",
})
  .input(byId)
  .output(coachingRecord)
  .handler(async ({ input, context }) => readCoaching(context, (await findCandidate(context, input.id)).id));

export const recordHelp = procedure({
  access: ["notes.coaching"],
  route: "POST /candidates/{id}/help",
  summary: "Record help that a person was given, with its cost",
  audit: "help.recorded",
})
  .input(givenHelpInput)
  .output(byId)
  .handler(
    async ({
      input: { id: personId, requestId: id = randomUUID(), kind, costCents, barrier = null, note = null, ...input },
      context,
    }) => {
      const { db, actor } = context;
      const { id: candidateId, programmeId } = await lockCandidate(context, visibleCandidate(actor, personId));
      context.about({ candidateId, targetId: id });
      const today = await schoolToday(context);
      const row = { candidateId, kind, barrier, costCents, note, givenOn: input.givenOn ?? today };
      if (row.givenOn > addDays(today, 1)) throw invalid("givenOn", "That day has not come yet.");
      await db
        .insert(helpGiven)
        .values({ id, ...row, programmeId, givenById: actor.id })
        .onConflictDoNothing();
      const stored = found(await db.select().from(helpGiven).where(eq(helpGiven.id, id)));
      if (!isDeepStrictEqual({ ...stored, ...row }, stored)) throw sentWithOtherContent("other help");
      return { id };
    },
  );

export const deleteHelp = procedure({
  access: ["notes.coaching"],
  route: "DELETE /help/{helpId}",
  summary: "Delete help that was recorded by mistake",
  audit: "help.deleted",
})
  .input(byHelp)
  .output(done)
  .handler(async ({ input, context }) => {
    const which = eq(helpGiven.id, input.helpId);
    const { candidateId } = found(await context.db.select().from(helpGiven).where(which));
    await lockCandidate(context, visibleCandidate(context.actor, candidateId));
    await refuseIfHeld(context, { candidateId });
    context.about({ candidateId, targetId: input.helpId });
    await context.db.delete(helpGiven).where(which);
    return DONE;
  });
