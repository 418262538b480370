import { and, eq, inArray, max, not } from "drizzle-orm";
import { holds, journeyWithin, OUT_OF_REACH } from "~/features/accounts/server/reach";
import { CASE_STATES, type CaseState } from "~/features/admissions/labels";
import { type DecisionInput, decisionInput, decisionResults } from "~/features/admissions/queue-schemas";
import { admissionInput } from "~/features/admissions/schemas";
import { lastDayRefusal } from "~/features/admissions/steps/offer-rules";
import { type LockedCandidate, visibleCandidate } from "~/features/candidates/server/access";
import { asOneChange } from "~/features/candidates/server/life/changes";
import { undoStages } from "~/features/candidates/server/life/stages";
import { holdPeople, lockCandidate } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import type { CohortRow } from "~/features/school/server/cohorts";
import { lockOwnCohort } from "~/features/school/server/cohorts";
import { seatRefusal } from "~/features/training/seat-rules";
import { currentSeat, enrolmentsOf, freeSeats, heldSeat } from "~/features/training/server/enrolments";
import { byId } from "~/platform/fields";
import { candidateIdsOf } from "~/platform/grouping";
import { fullName } from "~/platform/names";
import { writeAudit } from "~/platform/server/audit";
import type { TransactionScope } from "~/platform/server/context";
import { inTransaction, type Scope } from "~/platform/server/context";
import { forbidden, found, invalid, notFound } from "~/platform/server/errors";
import { demand, procedure } from "~/platform/server/procedure";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { visibleCases } from "./access";
import { asShown } from "./blind";
import { type Case, rowsOfCase } from "./case-key";
import { mailDecision } from "./decision-mail";
import { transfer } from "./moves";
import { keepsReserveList, seatsForNewcomers } from "./reserve-list";
import { admit, type Circumstances, hasBegun, recordDecision, releaseSeat, turnAway } from "./seats";
import { admissionCases, applications, decisionMails, decisions } from "./tables";

export const admitToCohort = procedure({
  access: ["admissions.decide"],
  route: "POST /candidates/{id}/enrolments",
  summary: "Admit a candidate and give them a seat in a cohort",
  audit: "candidate.enrolled",
})
  .input(admissionInput)
  .output(byId)
  .handler(async ({ input: { id: candidateId, cohortId }, context }) => {
    const candidate = await lockCandidate(context, visibleCandidate(context.actor, candidateId));
    const cohort = await lockOwnCohort(context, cohortId);
    if (!(await holds(context, journeyWithin(context.actor, candidateId, cohort.programmeId))))
      throw forbidden(OUT_OF_REACH);
    const held = await heldSeat(context, candidateId, cohortId);
    const id = held ?? (await admit(context, candidate, cohort.programmeId, cohort, { decidedBy: context.actor.id }));

    context.about({ candidateId, targetId: id });
    return { id };
  });

/** An admin's change of mind takes back the seat, and the stages that the standing decision brought. */
async function takeBack(scope: TransactionScope, standing: Case): Promise<void> {
  await releaseSeat(scope, standing, "The admission was changed.");
  const made = await scope.db
    .select()
    .from(decisions)
    .where(rowsOfCase(decisions, standing))
    .orderBy(decisions.position);
  const last = made.at(-1)?.outcome;
  if (last !== "admitted" && last !== "rejected") return;
  const run = made.slice(made.findLastIndex(({ outcome }) => outcome !== last) + 1);
  // A seat can be given over a rejection, which must not come back when the seat goes.
  const [application] = await scope.db
    .select({ at: max(applications.submittedAt) })
    .from(applications)
    .where(and(rowsOfCase(applications, standing), not(applications.tooEarly)));
  const overturned = made.filter(
    ({ outcome, decidedAt }) => outcome === "rejected" && +decidedAt >= +(application?.at ?? 0),
  );
  await undoStages(
    scope,
    [...new Set([...run, ...overturned])].map(({ id, candidateId }) => ({ candidateId, causeId: id })),
  );
}

async function outcomeFor(
  scope: Scope,
  standing: Case,
  wanted: DecisionInput["outcome"],
  cohort: CohortRow | undefined,
): Promise<CaseState> {
  if (wanted !== "admitted" || !cohort) return wanted;
  const alreadyThere = standing.cohortId === cohort.id;
  if (alreadyThere && standing.state === "admitted") return "admitted";
  const seats =
    alreadyThere && standing.state === "reserved"
      ? await freeSeats(scope, cohort)
      : await seatsForNewcomers(scope, cohort);
  return seats > 0 ? "admitted" : "reserved";
}

/** Returns why the person was skipped, if they were. */
async function decideOn(
  scope: TransactionScope,
  candidate: LockedCandidate,
  standing: Case,
  { outcome: wanted, seenAs }: DecisionInput,
  cohort: CohortRow | undefined,
  how: Circumstances,
): Promise<string | undefined> {
  const { candidateId, programmeId } = standing;
  if (cohort && cohort.programmeId !== programmeId) return `${cohort.name} belongs to another program.`;
  const outcome = await outcomeFor(scope, standing, wanted, cohort);
  const repeated = outcome === standing.state && (!cohort || cohort.id === standing.cohortId);
  if (repeated) return undefined;
  if (seenAs && seenAs !== standing.state) return `Meanwhile they have moved to "${CASE_STATES[standing.state]}".`;
  if (await hasBegun(scope, standing)) return "Their cohort has already begun.";
  if (cohort && outcome === "reserved" && (standing.state === "admitted" || !(await keepsReserveList(scope, cohort))))
    return `${cohort.name} is full.`;
  const seat = await currentSeat(scope, standing);
  const moving = seat?.status === "enrolled" ? seat : undefined;
  const others = (await enrolmentsOf(scope, [candidateId])).filter(({ id }) => id !== moving?.id);
  // Room has been seen to above, since a full cohort takes people on its reserve list.
  const refused = cohort && seatRefusal(cohort, 1, others);
  if (refused) return refused;
  if (cohort && moving) return void (await transfer(scope, candidate, moving, cohort, how));
  if (standing.state === "rejected" || (standing.state === "admitted" && outcome !== "admitted"))
    await takeBack(scope, standing);
  if (outcome === "admitted") return void (await admit(scope, candidate, programmeId, cohort, how));
  const decision =
    outcome === "rejected"
      ? await turnAway(scope, candidate, { programmeId, outcome }, how)
      : await recordDecision(
          scope,
          { candidateId, programmeId, outcome: outcome === "reserved" ? outcome : wanted, cohortId: cohort?.id },
          how,
        );
  if (how.mail !== null) await mailDecision(scope, candidate, decision, how.mail);
  return undefined;
}

export const decide = procedure({
  access: ["admissions.decide"],
  route: "POST /admission-decisions",
  summary: "Admit, hold or reject people in the queue, in the order given; a full cohort puts them on its reserve list",
})
  .input(decisionInput)
  .output(decisionResults)
  .handler(({ input, context }) =>
    inTransaction(context, async (scope) => {
      const { db } = scope;
      const { outcome, note, mail } = input;
      if (mail && input.keepAsUsual)
        demand(scope, "admissions.setup", "Your account may not change the usual text.", "keepAsUsual");
      const caseIds = [...new Set(input.caseIds)];
      const chosen = await db
        .select()
        .from(admissionCases)
        .where(and(inArray(admissionCases.id, caseIds), visibleCases(scope.actor)));
      if (chosen.length < caseIds.length)
        throw notFound("Somebody on this list is no longer in the queue. Please load it again.");
      await holdPeople(scope, candidateIdsOf(chosen));
      const cohort = outcome === "admitted" && input.cohortId ? await lockOwnCohort(scope, input.cohortId) : undefined;
      const lastDay = cohort && input.lastDay;
      const refused = cohort && lastDay && lastDayRefusal(await schoolToday(scope), lastDay, cohort.startsOn);
      if (refused) throw invalid("lastDay", refused);
      const how = { note, lastDay, decidedBy: scope.actor.id, mail: input.silent ? null : mail };
      const settings = await readSettings(db);
      const results = [];
      for (const caseId of caseIds) {
        const read = async () => found(await db.select().from(admissionCases).where(eq(admissionCases.id, caseId)));
        const standing = await read();
        const candidate = await lockCandidate(scope, eq(candidates.id, standing.candidateId));
        const skippedBecause = await asOneChange(scope, () => decideOn(scope, candidate, standing, input, cohort, how));
        if (!skippedBecause)
          await writeAudit(scope, "admission.decided", { candidateId: candidate.id, targetId: caseId });
        const { state } = await read();
        results.push({
          caseId,
          name: fullName(asShown(settings, { ...candidate, ...standing, state })),
          state,
          skippedBecause,
        });
      }
      if (mail && input.keepAsUsual)
        await db
          .insert(decisionMails)
          .values({ outcome, ...mail })
          .onConflictDoUpdate({ target: decisionMails.outcome, set: mail });
      return { results };
    }),
  );
