import type { SQL } from "drizzle-orm";
import { and, eq, sql } from "drizzle-orm";
import { appliedTo } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { isLeaving } from "~/features/candidates/stages";
import type { Process, ProcessOffer } from "~/features/interviews/process";
import { processOf } from "~/features/interviews/process";
import { candidateIdsOf, groupedBy, perCandidate } from "~/platform/grouping";
import type { Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { ask } from "~/platform/server/events";
import { decidingFeedback, stateOf } from "./access";
import { feedback, interviews } from "./tables";

type Party = Record<"candidateId" | "organizationId", string>;

export type CompanyProcess = Process & Party;

declare module "~/platform/server/events" {
  interface Questions {
    /** By any company. */
    offersTo(people: { candidateIds: string[] }): (ProcessOffer & Party)[];
  }
}

const keyOf = ({ candidateId, organizationId }: Party): string => `${candidateId} ${organizationId}`;

/** `which` is a condition on `interviews` that takes all of a process's rounds or none. */
export async function readProcesses(scope: Scope, which: SQL | undefined): Promise<CompanyProcess[]> {
  const { id, candidateId, organizationId, createdAt, startsAt, requirementId, interviewerId } = interviews;
  const { status, withheld, lastSlotAt } = interviews;
  const rows = await scope.db
    .select({
      ...{
        id,
        candidateId,
        organizationId,
        createdAt,
        startsAt,
        requirementId,
        interviewerId,
        status,
        withheld,
        lastSlotAt,
      },
      person: {
        stage: candidates.stage,
        listed: sql<boolean>`(${candidates.available} or ${appliedTo(organizationId)})`,
      },
      verdict: { decision: feedback.decision, decidedAt: feedback.submittedAt, handedToId: feedback.handedToId },
    })
    .from(interviews)
    .innerJoin(candidates, eq(candidates.id, candidateId))
    .leftJoin(feedback, decidingFeedback)
    .where(which)
    .orderBy(createdAt, feedback.submittedAt, id);
  if (rows.length === 0) return [];
  const offersTo = perCandidate((await ask(scope, "offersTo", { candidateIds: candidateIdsOf(rows) })).flat());
  const roundsOf = groupedBy(rows, keyOf);
  return [...new Map(rows.map((row) => [keyOf(row), row])).values()].map((party) => {
    const all = offersTo(party.candidateId);
    const ours = (offer: Party): boolean => offer.organizationId === party.organizationId;
    // An applicant is as good as listed, for that company.
    const { stage, listed } = party.person;
    const hiredElsewhere = all.some((offer) => offer.state === "accepted" && !ours(offer));
    const process = processOf({
      rounds: roundsOf(keyOf(party)).map((row) => ({ ...row, state: stateOf(row, scope.now) })),
      offers: all.filter(ours),
      hiredElsewhere,
      gone: isLeaving(stage) || ((hiredElsewhere || stage === "hired") && !listed),
    });
    return { ...process, candidateId: party.candidateId, organizationId: party.organizationId };
  });
}

/** Looks up the process of each of these, from two queries. Where there has been no round yet, it is closed. */
export async function processesOf(scope: Scope, parties: Party[]): Promise<(party: Party) => Process> {
  const companies = parties.map(({ organizationId }) => organizationId);
  const which = and(
    isAnyOf(interviews.candidateId, candidateIdsOf(parties)),
    isAnyOf(interviews.organizationId, companies),
  );
  const known = groupedBy(await readProcesses(scope, which), keyOf);
  return (party) => known(keyOf(party))[0] ?? processOf({ rounds: [], offers: [], hiredElsewhere: false, gone: false });
}

export async function processBetween(scope: Scope, party: Party): Promise<Process> {
  return (await processesOf(scope, [party]))(party);
}
