import type { SQL } from "drizzle-orm";
import { journeyWithin } from "~/features/accounts/server/reach";
import type { Actor } from "~/platform/server/context";
import { admissionCases } from "./tables";

export function visibleCases(actor: Actor): SQL {
  return journeyWithin(actor, admissionCases.candidateId, admissionCases.programmeId);
}
