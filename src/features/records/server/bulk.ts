import { call } from "@orpc/server";
import { and, eq, not } from "drizzle-orm";
import { holdOffLeavings } from "~/features/accounts/server/deactivation";
import { users } from "~/features/accounts/server/tables";
import { isActive } from "~/features/accounts/server/users";
import { admitToCohort } from "~/features/admissions/server/decisions";
import { readWantedCampus } from "~/features/admissions/server/wanted-campus";
import { type LockedCandidate, visibleCandidate } from "~/features/candidates/server/access";
import { setUniversity } from "~/features/candidates/server/life/consents";
import { lockCandidate } from "~/features/candidates/server/locks";
import { mailStudentInvitation } from "~/features/candidates/server/student-invitation";
import { setAvailability } from "~/features/candidates/server/visibility";
import { setOwner } from "~/features/desk/server/owners";
import { eraseCandidate } from "~/features/privacy/server/erasure";
import type { BulkAction } from "~/features/records/labels";
import { BULK_NEEDS } from "~/features/records/labels";
import { type BulkInput, type BulkResults, bulkInput, bulkResults } from "~/features/records/schemas";
import { chosenCohort } from "~/features/school/server/cohorts";
import { currentSeat, heldSeat } from "~/features/training/server/enrolments";
import { fullName } from "~/platform/names";
import { writeAudit } from "~/platform/server/audit";
import type { TransactionScope } from "~/platform/server/context";
import { type Actor, inTransaction, type RequestScope } from "~/platform/server/context";
import { conflict, describeProblem } from "~/platform/server/errors";
import { demand, procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import { findSuggestions, findUniversity } from "./universities";

type StaffScope = RequestScope & { actor: Actor };

/** Acts on one locked person. A refusal skips them; what it returns is said about somebody who was not skipped. */
type Step = (scope: StaffScope & TransactionScope, candidate: LockedCandidate) => Promise<string | undefined>;

const makeAvailable: Step = async (context, { id, available, sharedWithEmployers, emailConfirmedAt }) => {
  if (available) throw conflict("Already available.");

  await call(setAvailability, { id, available: true }, { context });
  if (!sharedWithEmployers) return "Employers see them only once they consent.";
  return emailConfirmedAt ? undefined : "Employers see them only once they confirm their address.";
};

const takeOffList: Step = async (context, { id, available }) => {
  if (!available) throw conflict("They were not on the list.");
  return void (await call(setAvailability, { id, available: false }, { context }));
};

const invite: Step = async (scope, candidate) => {
  const { id, userId } = candidate;
  if (userId && (await scope.db.$count(users, and(eq(users.id, userId), not(isActive))))) {
    throw conflict("Their account is deactivated.");
  }
  if (!(await mailStudentInvitation(scope, candidate))) {
    throw conflict(userId ? "They already have a password." : "Their address belongs to a staff or partner account.");
  }
  return void (await writeAudit(scope, "invitation.sent", { candidateId: id }));
};

async function seatIn(outer: StaffScope, { cohortId }: BulkInput): Promise<Step> {
  const cohort = await chosenCohort(outer, cohortId);
  const today = await schoolToday(outer);
  return async (context, { id, programmeId }) => {
    if (programmeId !== cohort.programmeId) throw conflict(`${cohort.name} belongs to another program.`);
    if (await heldSeat(context, id, cohort.id)) throw conflict(`Already in ${cohort.name}.`);
    const key = { candidateId: id, programmeId };
    const seat = await currentSeat(context, key);
    if (seat?.status === "graduated")
      throw conflict("Already a graduate. To repeat the program, give the seat on their record.");
    // Somebody enrolled is refused below, for the better reason.
    const wanted = seat?.status !== "enrolled" && (await readWantedCampus(context, key, today));
    if (wanted && wanted !== cohort.campusId)
      throw conflict("They asked for another campus. To seat them here, give the seat on their record.");
    return void (await call(admitToCohort, { id, cohortId: cohort.id }, { context }));
  };
}

async function linkTo(outer: StaffScope, input: BulkInput): Promise<Step> {
  const chosen = input.universityId === "suggested" ? undefined : await findUniversity(outer, input.universityId);
  return async (scope, { id, universityId: linked, sharedWithUniversity }) => {
    if (linked) {
      const another = chosen && chosen.id !== linked;
      throw conflict(another ? "Linked to another university. Edit their record to change that." : "Already linked.");
    }
    const universityId =
      chosen?.id ?? (await findSuggestions(scope, { candidateId: id, page: 1, pageSize: 2 })).items[0]?.universityId;
    if (!universityId) throw conflict("Their education names no partner university.");
    await setUniversity(scope, id, universityId);
    await writeAudit(scope, "candidate.university_linked", { candidateId: id, targetId: universityId });
    return sharedWithUniversity ? undefined : "The university sees them only once they consent.";
  };
}

const STEPS: Record<BulkAction, (scope: StaffScope, input: BulkInput) => Step | Promise<Step>> = {
  owner:
    (_, { ownerId }) =>
    async (context, { id }) =>
      void (await call(setOwner, { id, ownerId }, { context })),
  available: () => makeAvailable,
  unavailable: () => takeOffList,
  seat: seatIn,
  university: linkTo,
  invite: () => invite,
  erase:
    () =>
    async (context, { id }) =>
      void (await call(eraseCandidate, { id }, { context })),
};

/** Each person has a transaction of their own, so that one refusal costs the others nothing. */
async function actOn(outer: StaffScope, id: string, step: Step): Promise<BulkResults["results"][number]> {
  let name = "A deleted record";
  try {
    const note = await inTransaction(outer, async (scope) => {
      await holdOffLeavings(scope);
      const candidate = await lockCandidate(scope, visibleCandidate(scope.actor, id));
      name = fullName(candidate);
      return step(scope, candidate);
    });
    return { id, name, done: true, note };
  } catch (error) {
    const { status, problem } = describeProblem(error);
    if (status >= 500) outer.services.log.error({ error }, "bulk action failed for one candidate");
    return { id, name, done: false, note: status === 404 ? "It no longer exists." : problem.message };
  }
}

export const actOnCandidates = procedure({
  access: ["people.read"],
  route: "POST /candidate-actions",
  summary: "Do one thing to several candidates, in the order given, and learn who was skipped and why",
})
  .input(bulkInput)
  .output(bulkResults)
  .handler(async ({ input, context }) => {
    demand(context, BULK_NEEDS[input.action]);
    const step = await STEPS[input.action](context, input);
    const results = [];
    for (const id of new Set(input.ids)) results.push(await actOn(context, id, step));
    return { action: input.action, results };
  });
