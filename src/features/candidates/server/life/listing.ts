import { holdPeople } from "~/features/candidates/server/locks";
import { isListingStep, listingRefusal, standingOf } from "~/features/candidates/standing";
import { candidateIdsOf, perCandidate } from "~/platform/grouping";
import type { TransactionScope } from "~/platform/server/context";
import { conflict } from "~/platform/server/errors";
import { noteChange } from "./changes";
import type { StoredLife } from "./lives";
import { readLives } from "./lives";
import type { Cause, StageStep } from "./stages";
import { appendSteps, undoStages } from "./stages";

export type ListingChange = Pick<StageStep, "candidateId" | "causeId" | "at"> & { listed: boolean };

/** Each cause that takes somebody off the list is noted, so that undoing one does not overrule another. */
function isNews(life: StoredLife, { listed, causeId = null }: ListingChange): boolean {
  if (listed) return !standingOf(life).listed;
  const earlier = life.steps.filter(isListingStep);
  const last = earlier.at(-1);
  return (
    earlier.some(({ stage }) => stage === "available") && (last?.stage === "available" || last?.causeId !== causeId)
  );
}

/** Puts people on the employers' list, or takes them off it. It refuses to list anybody who has left. */
export async function setListed(scope: TransactionScope, changes: ListingChange[], field?: string): Promise<void> {
  await holdPeople(scope, candidateIdsOf(changes));
  const wanted = perCandidate(changes);
  const steps = (await readLives(scope, candidateIdsOf(changes))).flatMap((life) => {
    const change = wanted(life.id).at(-1);
    if (!change || !isNews(life, change)) return [];
    const standing = standingOf(life);
    const refused = change.listed && listingRefusal(standing);
    if (refused) throw conflict(refused, field);
    return [
      { ...change, programmeId: standing.programmeId, stage: change.listed ? "available" : "unavailable" } as const,
    ];
  });
  await appendSteps(scope, steps);
  await noteChange(scope, "listing", candidateIdsOf(steps));
}

/** Takes back what these causes did to the listing. Whatever was decided on it since still stands. */
export function undoListing(scope: TransactionScope, causes: Cause[]): Promise<void> {
  return undoStages(scope, causes, ["available", "unavailable"]);
}
