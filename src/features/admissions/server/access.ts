import type { SQL } from "drizzle-orm";
import { and } from "drizzle-orm";
import { journeyWithin } from "~/features/accounts/server/reach";
import type { Actor, ActorScope } from "~/platform/server/context";
import { found } from "~/platform/server/errors";
import type { Case } from "./case-key";
import { admissionCases } from "./tables";

export function visibleCases(actor: Actor): SQL {
  return journeyWithin(actor, admissionCases.candidateId, admissionCases.programmeId);
}

export async function findVisibleCase({ db, actor }: ActorScope, which: SQL | undefined): Promise<Case> {
  return found(
    await db
      .select()
      .from(admissionCases)
      .where(and(which, visibleCases(actor))),
  );
}
