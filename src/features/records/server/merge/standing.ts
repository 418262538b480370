import { and, eq, inArray, isNull } from "drizzle-orm";
import { latestDecision, refreshCase, rowsOfCase } from "~/features/admissions/server/cases";
import { recordDecision } from "~/features/admissions/server/seats";
import { refreshStage } from "~/features/candidates/server/stage-history";
import { candidates, stageEvents } from "~/features/candidates/server/tables";
import { currentStage, holdsSeat } from "~/features/candidates/stages";
import { refreshOverallGrades } from "~/features/training/server/grades";
import { enrolments, programmes } from "~/features/training/server/tables";
import type { Scope } from "~/platform/server/context";
import { type Pair, rowsOfBoth, type Say } from "./rule";

type Event = typeof stageEvents.$inferSelect;

const counting = (events: Event[], programmeId: string): Event[] =>
  events.filter((event) => event.programmeId === programmeId && !event.undoneAt);

const isAdmitted = (events: Event[]): boolean => holdsSeat(currentStage(events.map(({ stage }) => stage)));

/** Schools get rid of a duplicate by rejecting or withdrawing it, which must not end the real admission. */
function overruledBy(holder: Event[], events: Event[]): Event[] {
  return events.filter(({ stage, programmeId, at, undoneAt }) => {
    const held = counting(holder, programmeId);
    const leaves = !undoneAt && (stage === "rejected" || stage === "withdrew");
    return leaves && isAdmitted(held) && held.some((event) => event.at <= at);
  });
}

/** By date, without changing the order within either list. */
function interleave(own: Event[], theirs: Event[]): Event[] {
  const [[a, ...ownRest], [b, ...theirRest]] = [own, theirs];
  if (!a || !b) return [...own, ...theirs];
  return b.at < a.at ? [b, ...interleave(own, theirRest)] : [a, ...interleave(ownRest, theirs)];
}

/** A stage follows from events in the order of their ids, and imported ones are dated long before theirs were given. */
export const interleaveStages: Say = async (scope, pair) => {
  const { db, now } = scope;
  const rows = await rowsOfBoth(scope, stageEvents, pair);
  const [own = [], theirs = []] = rows.map((events) => events.toSorted((a, b) => a.id - b.id));
  const overruled = [...overruledBy(own, theirs), ...overruledBy(theirs, own)];
  await db.delete(stageEvents).where(inArray(stageEvents.candidateId, [pair.kept.id, pair.other.id]));
  for (const event of interleave(own, theirs)) {
    const { id: _, ...row } = event;
    await db.insert(stageEvents).values({ ...row, undoneAt: overruled.includes(event) ? now : row.undoneAt });
  }
  return overruled.length > 0
    ? ["One record was admitted, and the other turned down or withdrawn. The admission stands."]
    : [];
};

/** The latest decision stands in the queue, so an admission that one of the other record's would hide is made again. */
async function restateAdmission(
  scope: Scope,
  candidateId: string,
  programmeId: string,
  events: Event[],
): Promise<void> {
  const key = { candidateId, programmeId };
  const latest = await latestDecision(scope, key);
  if (!latest || !isAdmitted(counting(events, programmeId))) return;
  const [seat] = await scope.db
    .select()
    .from(enrolments)
    .where(and(rowsOfCase(enrolments, key), eq(enrolments.status, "enrolled")));
  if (latest.outcome === "admitted" && (!seat || seat.cohortId === latest.cohortId)) return;
  await recordDecision(
    scope,
    { ...key, outcome: "admitted", cohortId: seat?.cohortId },
    { note: "Stands after a merge." },
  );
}

/** The programme of whichever record has got somewhere. */
function currentProgramme({ kept, other }: Pair): string {
  const otherLeads = kept.stage === "new" ? other.stage !== "new" : holdsSeat(other.stage) && !holdsSeat(kept.stage);
  return (otherLeads ? other : kept).programmeId;
}

/** Works out role, stage, overall grade and the queue afresh, once every dated row has moved. */
export async function refreshStanding(scope: Scope, pair: Pair): Promise<void> {
  const { db } = scope;
  const { id } = pair.kept;
  const events = await db
    .select()
    .from(stageEvents)
    .where(and(eq(stageEvents.candidateId, id), isNull(stageEvents.undoneAt)))
    .orderBy(stageEvents.id);
  const takenOff =
    events.findLast(({ stage }) => stage === "available" || stage === "unavailable")?.stage === "unavailable";
  const available = (pair.kept.available || pair.other.available) && !takenOff;
  await db.update(candidates).set({ available }).where(eq(candidates.id, id));
  await refreshStage(scope, id, currentProgramme(pair));
  await refreshOverallGrades(scope, [id]);
  for (const programme of await db.select().from(programmes)) {
    await restateAdmission(scope, id, programme.id, events);
    await refreshCase(scope, id, programme.id);
  }
}
