import { undoListing } from "~/features/candidates/server/life/listing";
import type { StoredLife } from "~/features/candidates/server/life/lives";
import { readLife } from "~/features/candidates/server/life/lives";
import { isInGoodStanding, leftSeatAt, standingOf, wasAdmittedBy } from "~/features/candidates/standing";
import { chosenCohort } from "~/features/school/server/cohorts";
import { fillsSeat } from "~/features/training/seat-rules";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { publish } from "~/platform/server/events";
import type { Say, Twin } from "~/platform/server/merging";
import { clashes, rowsOfBoth } from "~/platform/server/merging";
import type { Enrolment } from "./enrolments";
import { currentSeat, enrolmentsOf } from "./enrolments";
import { annotateSeats, releaseSeats } from "./seats";
import { enrolments } from "./tables";

declare module "~/platform/server/events" {
  interface Events {
    /** A merge has released `from`, and the person keeps `to`. */
    seatsJoined: { from: string; to: string };
  }
}

async function cohortOf(scope: Scope, { cohortId }: Enrolment): Promise<string> {
  return (await chosenCohort(scope, cohortId)).name;
}

/** Which cohort a person attends, and how it ended for them, is not for a merge to guess. */
export const rivalSeats: Say = async (scope, pair) => {
  const rows = await rowsOfBoth(scope, enrolments, pair);
  const obstacles = [];
  for (const [own, theirs] of clashes(
    rows,
    (a, b) => a.programmeId === b.programmeId && fillsSeat(a) && fillsSeat(b),
  )) {
    const [here, there] = [await cohortOf(scope, own), await cohortOf(scope, theirs)];
    if (own.cohortId === theirs.cohortId && own.status !== theirs.status) {
      obstacles.push(`Both are in ${here}, with different outcomes. Make them agree first.`);
    } else if (own.cohortId !== theirs.cohortId && own.status === "enrolled" && theirs.status === "enrolled") {
      obstacles.push(
        `One is enrolled in ${here} and the other in ${there}, of the same program. Move or withdraw one of them first.`,
      );
    }
  }
  return obstacles;
};

/** Schools get rid of a duplicate by withdrawing it, which must not end the real admission. */
async function overruleWithdrawals(scope: TransactionScope, life: StoredLife, twin: Twin): Promise<string[]> {
  const notes = [];
  for (const seat of await enrolmentsOf(scope, [twin.id])) {
    const held = await currentSeat(scope, { ...seat, candidateId: life.id });
    const sameCohort = held?.cohortId === seat.cohortId;
    const overruled = seat.status === "withdrawn" && wasAdmittedBy(life, seat.programmeId, leftSeatAt(seat));
    if (
      !overruled &&
      !(sameCohort && held && fillsSeat(held) && !fillsSeat(seat) && held.enrolledAt <= leftSeatAt(seat))
    )
      continue;
    if (standingOf(life).listed) await undoListing(scope, [{ candidateId: twin.id, causeId: seat.id }]);
    // A seat in good standing outranks it anyway, and in another cohort it may have been a real second try.
    if (sameCohort || !isInGoodStanding(held))
      await releaseSeats(scope, [seat.id], "Left by a second record of the same person.");
    notes.push(`One record left ${await cohortOf(scope, seat)} while the other was admitted. The admission stands.`);
  }
  return notes;
}

/** One person counts once in a cohort. */
export const settleSeats: Say = async (scope, pair) => {
  const [kept, other] = [await readLife(scope, pair.kept.id), await readLife(scope, pair.other.id)];
  const notes = [
    ...(await overruleWithdrawals(scope, kept, pair.other)),
    ...(await overruleWithdrawals(scope, other, pair.kept)),
  ];
  const rows = await rowsOfBoth(scope, enrolments, pair);
  for (const [own, theirs] of clashes(
    rows,
    (a, b) => a.cohortId === b.cohortId && a.status === b.status && a.status !== "released",
  )) {
    await releaseSeats(scope, [theirs.id], "A second seat of the same person, freed by a merge.");
    await annotateSeats(scope, [{ id: own.id, seeksWork: own.seeksWork ?? theirs.seeksWork }]);
    await publish(scope, "seatsJoined", { from: theirs.id, to: own.id });
    notes.push(`Both are in ${await cohortOf(scope, own)}. One seat stays and the other is freed.`);
  }
  return notes;
};
