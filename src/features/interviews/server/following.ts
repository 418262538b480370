import { inArray } from "drizzle-orm";
import { readLives } from "~/features/candidates/server/life/lives";
import { lapseStages } from "~/features/candidates/server/life/stages";
import { standingOf } from "~/features/candidates/standing";
import { isOpen, isOvertaken } from "~/features/interviews/process";
import { candidateIdsOf, idsOf } from "~/platform/grouping";
import type { TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { preparedForIds } from "~/platform/server/database/prepared";
import type { Events } from "~/platform/server/events";
import { cancelUpcoming } from "./cancellations";
import { readProcesses } from "./processes";
import { interviews } from "./tables";

const interviewedAmong = preparedForIds((db, among) =>
  db.select({ candidateId: interviews.candidateId }).from(interviews).where(among(interviews.candidateId)),
);

/** A yes that no longer stands stops being their stage, and rounds that can lead nowhere are called off. */
export async function followProcesses(scope: TransactionScope, { ids }: Events["peopleChanged"]): Promise<void> {
  const interviewed = candidateIdsOf(await interviewedAmong(scope.db, ids));
  if (interviewed.length === 0) return;
  const processes = await readProcesses(scope, isAnyOf(interviews.candidateId, interviewed));
  const lapsed = processes.flatMap(({ candidateId, rounds, acceptance, acceptanceStands }) =>
    rounds
      .filter((round) => round.verdict?.decision === "Accepted" && !(acceptanceStands && round.id === acceptance?.id))
      .map(({ id }) => ({ candidateId, causeId: id })),
  );
  await lapseStages(scope, lapsed, ["accepted"]);
  const meeting = processes.filter(({ rounds }) => rounds.some(isOpen));
  for (const { candidateId, rounds, decided } of meeting) {
    const overtaken = idsOf(rounds.filter((round) => isOpen(round) && isOvertaken(round, decided)));
    if (overtaken.length > 0) await cancelUpcoming(scope, candidateId, "employer", inArray(interviews.id, overtaken));
  }
  for (const life of await readLives(scope, candidateIdsOf(meeting))) {
    if (standingOf(life).left) await cancelUpcoming(scope, life.id, "school");
  }
}

export async function cancelOnWithdrawal(scope: TransactionScope, event: Events["studentsWithdrew"]): Promise<void> {
  for (const candidateId of event.candidateIds) await cancelUpcoming(scope, candidateId, "school");
}
