import { randomUUID } from "node:crypto";
import { and, desc, isNotNull } from "drizzle-orm";
import type { MailText } from "~/features/admissions/decision-mails";
import type { Candidate, LockedCandidate } from "~/features/candidates/server/access";
import { asOneChange, noteChange } from "~/features/candidates/server/life/changes";
import { setListed } from "~/features/candidates/server/life/listing";
import { readLife } from "~/features/candidates/server/life/lives";
import { recordStages, setProgrammes } from "~/features/candidates/server/life/stages";
import { holdPeople } from "~/features/candidates/server/locks";
import { standingOf } from "~/features/candidates/standing";
import type { CohortRow } from "~/features/school/server/cohorts";
import { currentSeat } from "~/features/training/server/enrolments";
import { releaseSeats, takeSeats } from "~/features/training/server/seats";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { insertReturning } from "~/platform/server/database/rows";
import { schoolToday } from "~/platform/server/settings";
import { type CaseKey, findCase, rowsOfCase } from "./case-key";
import { mailDecision } from "./decision-mail";
import { makeOffer } from "./offers/offers";
import { applications, type Decision, decisions } from "./tables";

export interface Circumstances {
  note?: string | undefined;
  decidedBy?: string | undefined;
  /** For accepting a seat, in place of the programme's usual days. */
  lastDay?: string | null | undefined;

  /** Undefined for the school's usual text, null for no mail. */
  mail?: MailText | null | undefined;
}

export async function recordDecision(
  scope: TransactionScope,
  {
    candidateId,
    programmeId,
    outcome,
    cohortId,
  }: CaseKey & Pick<Decision, "outcome"> & { cohortId?: string | null | undefined },
  { note, decidedBy }: Circumstances,
): Promise<Decision> {
  await holdPeople(scope, [candidateId]);
  const row = { candidateId, programmeId, outcome, cohortId, note: note || null, decidedBy, decidedAt: scope.now };
  const decision = onlyRow(await insertReturning(scope.db, decisions, row));
  await noteChange(scope, "admission", [candidateId], outcome === "reserved" && cohortId ? [cohortId] : []);
  return decision;
}

/** A rejection, or the person's own no. Unless they look for work from another programme, it also ends their listing. */
export function turnAway(
  scope: TransactionScope,
  candidate: Candidate,
  ruling: { programmeId: string; outcome: "rejected" | "declined"; cohortId?: string | null },
  how: Circumstances,
): Promise<Decision> {
  return asOneChange(scope, async () => {
    const { programmeId, outcome } = ruling;
    const decision = await recordDecision(scope, { ...ruling, candidateId: candidate.id }, how);
    const cause = { candidateId: candidate.id, causeId: decision.id };
    await recordStages(scope, [{ ...cause, programmeId, stage: outcome === "rejected" ? "rejected" : "withdrew" }]);
    if (standingOf(await readLife(scope, candidate.id)).left) await setListed(scope, [{ ...cause, listed: false }]);
    return decision;
  });
}

/** Once its cohort has begun, an admission is no longer a matter for admissions. */
export async function hasBegun(scope: Scope, key: CaseKey): Promise<boolean> {
  const seat = await currentSeat(scope, key);
  return (
    seat?.status === "graduated" || (seat?.status === "enrolled" && seat.cohort.startsOn < (await schoolToday(scope)))
  );
}

/** Frees a seat that was never used, for the next on the reserve list. */
export async function releaseSeat(scope: TransactionScope, key: CaseKey, reason: string): Promise<void> {
  const seat = await currentSeat(scope, key);
  if (seat?.status === "enrolled") await releaseSeats(scope, [seat.id], reason);
}

async function seeksWork({ db }: Scope, key: CaseKey): Promise<boolean | null> {
  const [latest] = await db
    .select()
    .from(applications)
    .where(and(rowsOfCase(applications, key), isNotNull(applications.mergedAt)))
    .orderBy(desc(applications.submittedAt))
    .limit(1);
  return latest?.answers.seeksWork ? latest.answers.seeksWork === "yes" : null;
}

/** With a cohort, which must have room, this also enrols, under the id that it returns. */
export function admit(
  scope: TransactionScope,
  candidate: LockedCandidate,
  programmeId: string,
  cohort: CohortRow | undefined,
  how: Circumstances,
): Promise<string> {
  return asOneChange(scope, async () => {
    const key = { candidateId: candidate.id, programmeId };
    const [earlier, seat, id] = [await findCase(scope, key), await currentSeat(scope, key), randomUUID()];
    const decision = await recordDecision(scope, { ...key, outcome: "admitted", cohortId: cohort?.id }, how);
    if (earlier?.state !== "admitted")
      await recordStages(scope, [{ ...key, stage: "admitted", causeId: decision.id, cohortId: cohort?.id }]);
    // What they said at the enrolment that they deferred is not asked again.
    const intent = (seat?.status === "deferred" ? seat.seeksWork : null) ?? (await seeksWork(scope, key));
    if (cohort) await takeSeats(scope, [{ id, candidateId: candidate.id, cohortId: cohort.id, seeksWork: intent }]);
    else await setProgrammes(scope, [{ id: candidate.id, programmeId }]);
    if (cohort) await makeOffer(scope, key, cohort, how);
    if (how.mail !== null) await mailDecision(scope, candidate, decision, how.mail);
    return id;
  });
}
